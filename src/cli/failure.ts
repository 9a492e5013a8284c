import { InputError, messageOf } from "../core/errors.ts";
import { note } from "./print.ts";

const BAD_PATH = new Map([
  ["ENOENT", "no such file or folder. Check the path."],
  ["EACCES", "permission denied. Check the path and its permissions."],
  ["EISDIR", "this is a folder. Give the path of a file."],
  ["ENOTDIR", "this is a file, or lies under one. Give the path of a folder."],
  ["EEXIST", "this exists already. Choose another path."],
  ["EROFS", "this disk is read-only. Choose another path."],
]);

/** The remedy for an install that ran no scripts, or that was made under another version of Node. */
export function unbuiltSqlite(error: unknown): string | undefined {
  const message = messageOf(error);
  return message.includes("better_sqlite3.node") && /bindings file|NODE_MODULE_VERSION/.test(message)
    ? 'SQLite is not built for this Node. Run "npm rebuild better-sqlite3" where assay is installed.'
    : undefined;
}

/** Prints what stopped a command and gives the exit code: 2 for bad input, 1 for anything else. */
export function explainFailure(error: unknown): number {
  const { code = "", path } = (error ?? {}) as NodeJS.ErrnoException;
  if (error instanceof InputError) {
    note(`assay: ${error.message}`);
    return 2;
  }
  if (BAD_PATH.has(code)) {
    note(`assay: ${path ?? messageOf(error)}: ${BAD_PATH.get(code)}`);
    return 2;
  }
  if (code === "ENOSPC" || code === "SQLITE_FULL") {
    note("assay: the disk is full. What was stored is safe: free some space and run the same command again.");
    return 1;
  }
  note(`assay: ${unbuiltSqlite(error) ?? (error instanceof Error ? (error.stack ?? error.message) : String(error))}`);
  return 1;
}
