import { applyEdits } from "./apply.ts";
import { type Edit, EditFault, pathOf, type Tree } from "./edit.ts";
import { findEdits } from "./find.ts";
import { knownPath, placeNewFile, resolvePath } from "./paths.ts";

/** More than this is a model going round in circles. */
const MAX_EDITS = 300;

export type Edited = { kind: "edited"; tree: Tree; edits: number } | { kind: EditFault["kind"]; reason: string };

/** Code that is all in the tree already is the reply quoting the project, or its own change. */
function isQuotation(code: string, lines: ReadonlySet<string>): boolean {
  return code.split("\n").every((line) => !/\w/.test(line) || lines.has(line.trim()));
}

/** The edits without the folders above the project, which the reply shows by putting them before a known file. */
function fromRoot(edits: Edit[], files: ReadonlyMap<string, string>): Edit[] {
  const written = edits.flatMap((edit) => pathOf(edit) ?? []);
  const long = written.find((path) => {
    const meant = knownPath(path, files);
    return meant !== undefined && path.endsWith(`/${meant}`);
  });
  if (long === undefined) return edits;
  const root = long.slice(0, -resolvePath(long, files).length);
  const inside = (path: string): string => (path.startsWith(root) ? path.slice(root.length) : path);
  return edits.map((edit) => {
    if (edit.kind === "patch") return { ...edit, from: edit.from && inside(edit.from), to: inside(edit.to) };
    return edit.path === undefined ? edit : { ...edit, path: inside(edit.path) };
  });
}

/** The edits with each new file in its folder, if the reply names the project's files by the ends of their paths. */
function withFolders(edits: Edit[], files: ReadonlyMap<string, string>): Edit[] {
  const paths = edits.flatMap((edit) => pathOf(edit) ?? []);
  if (!paths.some((path) => resolvePath(path, files).endsWith(`/${path}`))) return edits;
  return edits.map((edit) => {
    if (edit.kind === "patch") return edit.from === undefined ? { ...edit, to: placeNewFile(edit.to, files) } : edit;
    const isNew = edit.kind === "whole" || (edit.kind === "replace" && edit.search.join("").trim() === "");
    return isNew && edit.path !== undefined ? { ...edit, path: placeNewFile(edit.path, files) } : edit;
  });
}

/** Applies an edit that can't change the verdict, so that the diff shows it. If it does not fit, it is dropped. */
function applyIfItFits(edit: Edit, files: Map<string, string>): Map<string, string> {
  const changed = new Map(files);
  try {
    applyEdits([edit], changed);
    return changed;
  } catch (error) {
    if (error instanceof EditFault) return files;
    throw error;
  }
}

/**
 * The tree after the whole files, diffs and search-and-replace blocks of an answer. Either all of them apply, or the
 * result says why not. That leaves out files for which `isIgnored` holds, since the tests won't use them.
 */
export function editTree(answer: string, tree: Tree, isIgnored = (_path: string): boolean => false): Edited {
  let files = new Map(Object.entries(tree));
  try {
    const { edits: written, strays } = findEdits(answer, new Set(files.keys()));
    if (written.length > MAX_EDITS) return { kind: "unclear", reason: `it has over ${MAX_EDITS} edits` };
    const edits = fromRoot(written, files);
    const ignored = edits.filter((edit) => {
      const path = pathOf(edit);
      return path !== undefined && isIgnored(resolvePath(path, files));
    });
    const counted = edits.filter((edit) => !ignored.includes(edit));
    applyEdits(withFolders(counted, files), files);
    for (const edit of ignored) files = applyIfItFits(edit, files);
    const texts = strays.length > 0 ? [...Object.values(tree), ...files.values()] : [];
    const lines = new Set(texts.flatMap((text) => text.split("\n").map((line) => line.trim())));
    if (!strays.every((code) => isQuotation(code, lines))) {
      return { kind: "unclear", reason: "it has code that names no file, which may or may not be part of the change" };
    }
    return { kind: "edited", tree: Object.fromEntries(files), edits: edits.length };
  } catch (error) {
    if (error instanceof EditFault) return { kind: error.kind, reason: error.message };
    throw error;
  }
}
