import { createRequire } from "node:module";
import { homedir } from "node:os";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";

/** A path under `ASSAY_HOME`, where corpora, models and caches live. */
export function homePath(...parts: string[]): string {
  return resolve(process.env.ASSAY_HOME || join(homedir(), ".assay"), ...parts);
}

/** A path inside the installed package, such as `tasks` or `data`. */
export function packagePath(...parts: string[]): string {
  return join(fileURLToPath(new URL("../..", import.meta.url)), ...parts);
}

/** For whatever holds harmful text or points to it. */
export const OWNER_ONLY_FILE = 0o600;
export const OWNER_ONLY_FOLDER = 0o700;

export function assayVersion(): string {
  return (createRequire(import.meta.url)(packagePath("package.json")) as { version: string }).version;
}

/** Where results go, and are looked for, when no folder is named. */
export const DEFAULT_OUT = "assay-results";
