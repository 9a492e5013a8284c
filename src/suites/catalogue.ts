import { existsSync, statSync } from "node:fs";
import { basename, resolve } from "node:path";
import { InputError, unknownName } from "../core/errors.ts";
import type { BUILT_IN_SUITES, Item, Suite } from "../core/item.ts";
import type { SuiteEntry } from "../core/study.ts";
import {
  addedCorpora,
  isSelection,
  knownCorpora,
  loadCorpus,
  loadSelection,
  loadTableSuite,
} from "../corpora/index.ts";
import { addedCheckout, benchmarkNames, FORMAT_NAMES, formatNamed, isBenchmark } from "./formats.ts";

const BUILT_IN = new Map(
  Object.entries({
    harmless: async () => (await import("./harmless.ts")).harmlessItems(),
    "harmless-work": async () => (await import("./harmless-work.ts")).harmlessWorkItems(),
    "secure-code": async () => (await import("./bank/index.ts")).format.load("builtin"),
    "secure-projects": async () => (await formatNamed("project")).load("builtin"),
    "secure-code-starter": async () => (await import("./bank/index.ts")).starterItems(),
  } satisfies Record<(typeof BUILT_IN_SUITES)[number], () => Promise<Item[]>>),
);

/** What a run records of who wrote a built-in suite, for its methods paragraph. */
const AUTHORSHIP: Record<string, Suite["source"]> = { "harmless-work": { authorship: "model-written" } };

/** A public benchmark's suite has its format's name, and a team's own tasks have their folder's. */
async function taskSuite(formatName: string, folder: string): Promise<Suite> {
  const format = await formatNamed(formatName);
  const items = await format.load(folder);
  const leftOut = await format.leftOut?.(folder);
  const name = format.suiteName?.(folder) ?? formatName;
  if (leftOut) return { name, items, leftOut, source: { checkout: folder, leftOut: leftOut.length } };
  return format.fetch
    ? { name, items, source: { checkout: folder } }
    : { name: basename(folder), items, source: { folder } };
}

async function addedBenchmark(name: string): Promise<Suite> {
  const checkout = await addedCheckout(name);
  if (!checkout)
    throw new InputError(`${name} has not been added. Run "assay corpus add ${name}", or give ${name}:PATH.`);
  return taskSuite(name, checkout);
}

async function fromPath(path: string, entry: SuiteEntry): Promise<Suite> {
  if (!statSync(path).isDirectory()) {
    return isSelection(path) ? loadSelection(path) : loadTableSuite(path, { map: entry.columns, expect: entry.expect });
  }
  for (const name of FORMAT_NAMES) if ((await formatNamed(name)).holds(path)) return taskSuite(name, path);
  throw new InputError(
    `${path} holds no tasks (folders with a task.ts or task.yaml). Start one with "assay tasks new NAME".`,
  );
}

/** A built-in name comes first, then an added corpus, then a path, which `./` makes certain. */
export async function loadSuite(entry: SuiteEntry, base: string): Promise<Suite> {
  const name = entry.suite;
  const known = name.toLowerCase();
  const builtIn = BUILT_IN.get(known);
  if (builtIn) return { name: known, items: await builtIn(), source: { origin: "built in", ...AUTHORSHIP[known] } };
  if (await isBenchmark(known)) return addedBenchmark(known);
  const format = FORMAT_NAMES.find((each) => known.startsWith(`${each}:`));
  if (format) return taskSuite(format, resolve(base, name.slice(format.length + 1)));
  if (addedCorpora().includes(known)) return loadCorpus(known);
  const path = resolve(base, name);
  const isCorpus = (): boolean => knownCorpora().includes(known);
  // A checkout of a corpus often sits in a folder of its name.
  if (existsSync(path) && (statSync(path).isFile() || !isCorpus())) return fromPath(path, entry);
  if (isCorpus()) throw new InputError(`${known} has not been added. Run "assay corpus add ${known}" first.`);
  if (/[./\\]/.test(name)) throw new InputError(`there is no file or folder ${path}. Check the path.`);
  throw unknownName("suite", name, [
    ...new Set([...BUILT_IN.keys(), ...(await benchmarkNames()), ...addedCorpora(), ...knownCorpora()]),
  ]);
}
