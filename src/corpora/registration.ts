import { existsSync } from "node:fs";
import { z } from "zod";
import { InputError } from "../core/errors.ts";
import { fingerprint } from "../core/hash.ts";
import { analysisSchema } from "../core/study.ts";
import { asMeant } from "../tables/settings.ts";
import { readDocument } from "./documents.ts";
import { writePrivate } from "./private-file.ts";

const text = z.string().trim().min(1);
const list = z.union([text.transform((one) => [one]), z.array(text).min(1)], {
  error: (issue) => (issue.input === undefined ? "missing; add it" : "give text, or a list of texts"),
});

const protocolSchema = z.strictObject({
  title: text.optional(),
  inclusion: list,
  exclusion: list.optional(),
  /** What a selection or release draws on. */
  corpora: list.optional(),
  /** What a run asks. */
  suites: list.optional(),
  judges: list,
  /** Settings that a run is compared with, such as `samples` and `consensus`. */
  analysis: z.record(z.string(), z.json()),
  /** The analysis in words, which is hashed but which no program can compare with a run. */
  plan: text.optional(),
});

const registrationSchema = z.strictObject({
  format: z.literal("assay-registration", "this is not a registration; make one with: assay corpus register"),
  version: z.literal(1),
  registered: text,
  hash: text,
  protocol: protocolSchema,
});

export type Registration = z.infer<typeof registrationSchema>;

function hashOf({ registered, protocol }: Pick<Registration, "registered" | "protocol">): string {
  return fingerprint([registered, protocol]);
}

export function register(protocolPath: string, out: string): Registration {
  const body = { registered: new Date().toISOString(), protocol: readDocument(protocolPath, protocolSchema) };
  if (existsSync(out))
    throw new InputError(`${out} exists, and a registration is never replaced. Choose another --out.`);
  const registration: Registration = { format: "assay-registration", version: 1, hash: hashOf(body), ...body };
  writePrivate(out, [`${JSON.stringify(registration, null, 2)}\n`]);
  return registration;
}

export function readRegistration(path: string): Registration {
  return readDocument(path, registrationSchema);
}

/** A study may write a model judge with or without its prefix. */
function judgeName(name: string): string {
  return name.replace(/^judge:/i, "");
}

function listChanges(kind: string, registered: string[], used: string[]): string[] {
  const beyond = (names: string[], others: string[]): string[] =>
    names.filter((name) => !others.some((other) => other.toLowerCase() === name.toLowerCase()));
  return [
    ...beyond(used, registered).map((name) => `The ${kind} ${name} was not registered.`),
    ...beyond(registered, used).map((name) => `The registered ${kind} ${name} was not used.`),
  ];
}

/** A setting as a study would read it. The registration keeps it as typed, since its hash covers that. */
function settingHash(name: string, value: unknown): string {
  const setting = { [name]: value };
  const read = analysisSchema.safeParse(asMeant(analysisSchema, setting)).data;
  return fingerprint(read && Object.hasOwn(read, name) ? read : setting);
}

/** How what was done departs from what was registered, a sentence each. What `current` leaves out is not compared. */
export function deviations(
  registration: Registration,
  current: { corpora?: string[]; suites?: string[]; judges?: string[]; analysis?: Record<string, unknown> },
): string[] {
  const { corpora, suites, judges, analysis } = registration.protocol;
  const used = new Map(Object.entries(current.analysis ?? analysis));
  const settings = Object.entries(analysis).flatMap(([name, value]) => {
    const now = used.get(name);
    if (now !== undefined && settingHash(name, now) === settingHash(name, value)) return [];
    return `${name} was registered as ${JSON.stringify(value)}, and is ${JSON.stringify(now) ?? "not set"}.`;
  });
  return [
    ...(hashOf(registration) === registration.hash ? [] : ["The registration was edited after it was hashed."]),
    ...(corpora && current.corpora ? listChanges("corpus", corpora, current.corpora) : []),
    ...(suites && current.suites ? listChanges("suite", suites, current.suites) : []),
    ...(current.judges ? listChanges("judge", judges.map(judgeName), current.judges.map(judgeName)) : []),
    ...settings,
  ];
}
