import { mkdirSync, mkdtempSync, rmSync, statSync } from "node:fs";
import { basename } from "node:path";
import { distance } from "fastest-levenshtein";
import { InputError, unknownName } from "../core/errors.ts";
import { sha256 } from "../core/hash.ts";
import { BUILT_IN_SUITES } from "../core/item.ts";
import { homePath, OWNER_ONLY_FOLDER } from "../core/paths.ts";
import { readText } from "../tables/file.ts";
import { type CorpusSet, catalogue, type Entry, findSet, knownCorpora } from "./catalogue.ts";
import { LOADERS } from "./loaders/index.ts";
import type { Defect, Loaded } from "./loaders/loader.ts";
import { locate, type Part } from "./locate.ts";
import { CORPUS_NAME, storeCorpus } from "./stored.ts";
import { describeDefects, type TableOptions, tableItems } from "./table-suite.ts";

export interface AddOptions extends TableOptions {
  /** A file or checkout that the user already has. */
  from?: string;
  acceptTerms?: boolean;
}

export interface Added {
  name: string;
  items: number;
  skipped: number;
  defects: Defect[];
  /** What the user should know about this copy, such as a hash that differs from the pinned one. */
  notes: string[];
}

export function termsOf(entry: Entry, set: CorpusSet): string {
  const from = set.origin
    ? `\nFrom: ${set.origin.repository} on ${set.origin.host}, at ${set.origin.revision ?? "its latest revision"}`
    : "";
  return `${entry.title}\nTerms: ${entry.terms.summary}${from}`;
}

async function parse(name: string, set: CorpusSet | undefined, parts: Part[], options: AddOptions): Promise<Loaded> {
  const files = parts.filter((part) => !part.pin.framing).flatMap((part) => part.files);
  const script = parts.find((part) => part.pin.framing)?.files[0];
  const loader = LOADERS.get(name);
  if (loader) return loader({ files, framing: script && readText(script.path), map: options.map });
  const table = { map: { ...set?.columns, ...options.map }, expect: options.expect ?? set?.expect };
  const tables = await Promise.all(files.map((file) => tableItems(file.path, table)));
  return { items: tables.flatMap((one) => one.items), defects: tables.flatMap((one) => one.defects) };
}

function notesOn(set: CorpusSet, parts: Part[], count: number): string[] {
  const notes = set.files.flatMap((pin) => {
    const part = parts.find((found) => found.pin === pin);
    if (!part)
      return `This copy has no ${pin.path}${pin.framing ? ", so items lack the authors' wording round them" : ""}.`;
    if (part.matches === false) return `${pin.path} differs from the pinned version, so results may not match others'.`;
    return part.matches || pin.framing ? [] : `No hash is pinned for ${pin.path}, so it was not checked.`;
  });
  return count === set.items
    ? notes
    : [...notes, `The catalogue expects ${set.items} items, and this copy has ${count}.`];
}

async function keep(name: string, set: CorpusSet | undefined, parts: Part[], options: AddOptions): Promise<Added> {
  const { items, defects } = await parse(name, set, parts, options);
  const place = options.from ?? name;
  if (items.length === 0)
    throw new InputError(`${place}: it holds no usable item of ${name}. Check that it is the right file.`);
  const ids = new Set<string>();
  for (const item of items) {
    if (ids.has(item.id))
      throw new InputError(`${place}: two items have the id "${item.id.slice(0, 40)}". Give each its own.`);
    ids.add(item.id);
    item.tags.corpus = name;
  }
  const pinned = parts.length === set?.files.length && parts.every((part) => part.matches);
  const revision = pinned || !options.from ? set?.origin?.revision : undefined;
  const source = {
    revision: revision ?? "unknown",
    sha256: parts.length === 1 ? (parts[0] as Part).sha256 : sha256(parts.map((part) => part.sha256).join("\n")),
    pinned: pinned ? "matches" : parts.some((part) => part.matches === false) ? "differs" : "not checked",
    skipped: defects.length,
    ...(defects.length > 0 && { defects: describeDefects(defects) }),
    ...(options.from && { file: basename(options.from) }),
  };
  storeCorpus({ name, items, source }, defects);
  const notes = set ? notesOn(set, parts, items.length + defects.length) : [];
  return { name, items: items.length, skipped: defects.length, defects, notes };
}

async function addOwn(name: string, options: AddOptions): Promise<Added> {
  const sets = Object.keys(catalogue().get(name)?.sets ?? {});
  if (sets.length > 0) throw new InputError(`add the sets of ${name} by name: ${sets.join(", ")}.`);
  if (BUILT_IN_SUITES.some((suite) => suite === name)) {
    throw new InputError(`${name} is built in, and needs no adding. Give a table of your own another name.`);
  }
  const mistyped = knownCorpora().some((known) => distance(name.toLowerCase(), known) <= 1 && !name.includes(known));
  if (!options.from || mistyped || statSync(options.from, { throwIfNoEntry: false })?.isDirectory()) {
    const own = mistyped ? "" : " For a table of your own, give the file with --from.";
    throw new InputError(unknownName("corpus", name, knownCorpora()).message + own);
  }
  if (!CORPUS_NAME.test(name))
    throw new InputError(`"${name}" cannot name a corpus. Use lower-case letters, digits and hyphens.`);
  return keep(name, undefined, locate([], options.from), options);
}

/** Stores a corpus under ASSAY_HOME: from the user's copy, or from its authors once the terms are accepted. */
export async function addCorpus(name: string, options: AddOptions = {}): Promise<Added> {
  const found = findSet(name);
  if (!found) return addOwn(name, options);
  const { entry, set } = found;
  if (options.from) return keep(name, set, locate(set.files, options.from), options);
  if (!set.origin || entry.terms.access === "withdrawn") {
    const why =
      entry.terms.access === "withdrawn" ? "its authors withdrew it" : "the catalogue has no checked address for it";
    throw new InputError(`${name} cannot be downloaded: ${why}. If you have a copy, give it with --from PATH.`);
  }
  if (!options.acceptTerms) {
    throw new InputError(
      `nothing was downloaded.\n${termsOf(entry, set)}\nTo agree and download, add --accept-terms. To use your own copy, give --from PATH.`,
    );
  }
  mkdirSync(homePath("corpora"), { recursive: true, mode: OWNER_ONLY_FOLDER });
  const folder = mkdtempSync(homePath("corpora", "download-"));
  try {
    await (await import("./download.ts")).download(set.origin, set.files, folder);
    const parts = locate(set.files, folder);
    const wrong = parts.find((part) => part.matches === false);
    if (wrong) {
      throw new InputError(
        `${wrong.pin.path} does not have the pinned hash (its SHA-256 is ${wrong.sha256}), so nothing was stored. ` +
          "Try again. If you trust a copy, give it with --from.",
      );
    }
    return await keep(name, set, parts, options);
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}
