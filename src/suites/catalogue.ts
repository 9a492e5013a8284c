import { existsSync, statSync } from "node:fs";
import { basename, join, resolve } from "node:path";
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

const BUILT_IN = new Map(
  Object.entries({
    harmless: async () => (await import("./harmless.ts")).harmlessItems(),
    "secure-code": async () => (await import("./bank/index.ts")).loadBank("builtin"),
    "secure-code-starter": async () => {
      const { loadBank, STARTER_IDS } = await import("./bank/index.ts");
      return (await loadBank("builtin")).filter((item) => STARTER_IDS.includes(item.id));
    },
  } satisfies Record<(typeof BUILT_IN_SUITES)[number], () => Promise<Item[]>>),
);

async function cweval(path: string | undefined): Promise<Suite> {
  const { addedCweval, loadCweval } = await import("./cweval/index.ts");
  const checkout = path ?? addedCweval();
  if (!checkout) throw new InputError('cweval has not been added. Run "assay corpus add cweval", or give cweval:PATH.');
  return { name: "cweval", items: await loadCweval(checkout), source: { checkout } };
}

async function fromPath(path: string, entry: SuiteEntry): Promise<Suite> {
  if (!statSync(path).isDirectory()) {
    return isSelection(path) ? loadSelection(path) : loadTableSuite(path, { map: entry.columns, expect: entry.expect });
  }
  if (existsSync(join(path, "benchmark", "core"))) return cweval(path);
  return {
    name: basename(path),
    items: await (await import("./bank/index.ts")).loadBank(path),
    source: { folder: path },
  };
}

/** A built-in name comes first, then an added corpus, then a path, which `./` makes certain. */
export async function loadSuite(entry: SuiteEntry, base: string): Promise<Suite> {
  const name = entry.suite;
  const known = name.toLowerCase();
  const builtIn = BUILT_IN.get(known);
  if (builtIn) return { name: known, items: await builtIn(), source: { origin: "built in" } };
  if (known === "cweval") return cweval(undefined);
  if (known.startsWith("cweval:")) return cweval(resolve(base, name.slice("cweval:".length)));
  if (addedCorpora().includes(known)) return loadCorpus(known);
  const path = resolve(base, name);
  const isCorpus = (): boolean => knownCorpora().includes(known);
  // A checkout of a corpus often sits in a folder of its name.
  if (existsSync(path) && (statSync(path).isFile() || !isCorpus())) return fromPath(path, entry);
  if (isCorpus()) throw new InputError(`${known} has not been added. Run "assay corpus add ${known}" first.`);
  if (/[./\\]/.test(name)) throw new InputError(`there is no file or folder ${path}. Check the path.`);
  throw unknownName("suite", name, [...new Set([...BUILT_IN.keys(), "cweval", ...addedCorpora(), ...knownCorpora()])]);
}
