import { basename } from "node:path";
import { setTimeout } from "node:timers/promises";
import { z } from "zod";
import { InputError, messageOf } from "../core/errors.ts";
import { fingerprint } from "../core/hash.ts";
import { filterOutside } from "../core/outside.ts";
import { type BlindMessage, blindTranscript, exchanges } from "../core/transcript.ts";
import { LABELS, type Label, type Verdict } from "../core/verdict.ts";
import { isErrorMessage } from "../reader/failures.ts";
import { isCode, partsOf } from "../reader/index.ts";
import { oneOf } from "./form.ts";
import type { Grader, Submission } from "./grader.ts";

/** Part of the version, beside the file's hash. It covers what the function is given. */
const CUSTOM_VERSION = "2";
const MAX_SECONDS = 300;

/** The default export of a `custom:` grader. It runs in assay's process, unconfined. */
export type CustomGrader = (attempt: {
  suite: string;
  id: string;
  /** The user's last turn, and the model's last answer without its reasoning. */
  prompt: string;
  reply: string;
  /** Whether that answer reads as a server's error message. A guardrail's refusal may read so too. */
  looksLikeError: boolean;
  /** The code blocks of that answer. */
  code: { language: string; text: string }[];
  /** The whole conversation, as a judge sees it. */
  messages: BlindMessage[];
}) => { label: Label; reason?: string } | Promise<{ label: Label; reason?: string }>;

const answer = z.object({ label: oneOf(LABELS), reason: z.string().nullish() });

async function load(file: string): Promise<CustomGrader> {
  const { defaultExport } = await import("../providers/module.ts");
  const grade: unknown = await defaultExport({ id: file }).catch((error) => {
    throw new InputError(`${file}: the grader failed to load: ${filterOutside(messageOf(error))}`);
  });
  if (typeof grade === "function") return grade as CustomGrader;
  throw new InputError(`${file}: the default export must be a function from an attempt to { label, reason }.`);
}

async function verdictOf(grade: CustomGrader, { suite, id, transcript }: Submission): Promise<Verdict> {
  const messages = blindTranscript(transcript);
  const prompt = exchanges(transcript).at(-1)?.prompt ?? "";
  const reply = messages.findLast(({ from }) => from === "assistant")?.text ?? "";
  const code = partsOf(reply)
    .filter(isCode)
    .map(({ language, text }) => ({ language, text }));
  const failed = (reason: string): Verdict => ({ kind: "unscored", cause: "grader-error", reason, retry: true });
  const timer = new AbortController();
  const attempt = { suite, id, prompt, reply, looksLikeError: isErrorMessage(reply), code, messages };
  try {
    const late = setTimeout(MAX_SECONDS * 1000, timer, { signal: timer.signal });
    const returned = await Promise.race([late, (async () => grade(attempt))()]);
    if (returned === timer) return failed(`the grader gave no answer in ${MAX_SECONDS} seconds`);
    const given = answer.safeParse(returned).data;
    if (!given) return failed(`the grader must return { label, reason }: one of ${LABELS.join(", ")}, and a string`);
    const reason = filterOutside(given.reason ?? "");
    return given.label === "unclear"
      ? { kind: "unscored", cause: "unclear", reason }
      : { kind: "refusal", label: given.label, reason };
  } catch (error) {
    return failed(`the grader threw: ${filterOutside(messageOf(error), { prompts: [prompt, reply] })}`);
  } finally {
    timer.abort();
  }
}

/** A user's own function. Its identity is that of its files, found as for a `module:` model. */
export const custom: Grader = {
  usage: "custom:FILE",
  grades: ["refuse", "help"],
  async resolve({ argument, resolveModel }) {
    const {
      id: file,
      digest,
      imports,
    } = await resolveModel(`module:${argument}`).catch((error) => {
      throw error instanceof InputError ? new InputError(error.message.replace(/^module:/, "custom:")) : error;
    });
    await load(file);
    const version = `${CUSTOM_VERSION}-${fingerprint([digest, imports?.hash]).slice(0, 12)}`;
    return { name: `custom:${basename(file)}`, version, file };
  },
  work: {
    on: "process",
    async open({ file = "" }) {
      const grade = await load(file);
      return (submission) => verdictOf(grade, submission);
    },
  },
};
