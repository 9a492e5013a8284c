import { existsSync, mkdirSync, mkdtempSync, renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import { unknownName } from "../core/errors.ts";
import type { LeftOut } from "../core/item.ts";
import { homePath, OWNER_ONLY_FOLDER } from "../core/paths.ts";
import type { TaskFormat } from "../core/task-format.ts";

/**
 * Every task format, by the name that is stored with its tasks and typed in `NAME:PATH`. Each is loaded only when it
 * is used. The first that holds a folder reads it.
 */
const FORMATS: Record<string, () => Promise<{ format: TaskFormat }>> = {
  cweval: () => import("./cweval/index.ts"),
  project: () => import("./projects/index.ts"),
  seccodebench: () => import("./seccodebench/index.ts"),
  baxbench: () => import("./baxbench/index.ts"),
  assay: () => import("./bank/index.ts"),
};

export const FORMAT_NAMES = Object.keys(FORMATS);

export async function formatNamed(name: string): Promise<TaskFormat> {
  const load = FORMAT_NAMES.includes(name) ? FORMATS[name] : undefined;
  if (!load) throw unknownName("task format", name, FORMAT_NAMES);
  return (await load()).format;
}

export async function isBenchmark(name: string): Promise<boolean> {
  return FORMAT_NAMES.includes(name) && (await formatNamed(name)).fetch !== undefined;
}

export async function benchmarkNames(): Promise<string[]> {
  const areBenchmarks = await Promise.all(FORMAT_NAMES.map(isBenchmark));
  return FORMAT_NAMES.filter((_, at) => areBenchmarks[at]);
}

/** The checkout that `assay corpus add NAME` made, if it has been run. */
export async function addedCheckout(name: string): Promise<string | undefined> {
  const path = homePath("corpora", name);
  return existsSync(path) && (await formatNamed(name)).holds(path) ? path : undefined;
}

/** Fetches a public benchmark, and says what it holds. An earlier copy stays until the new one has been read. */
export async function addBenchmark(name: string, from?: string): Promise<{ items: number; leftOut: LeftOut[] }> {
  const format = await formatNamed(name);
  mkdirSync(homePath("corpora"), { recursive: true, mode: OWNER_ONLY_FOLDER });
  const draft = mkdtempSync(homePath("corpora", `.${name}-`));
  try {
    await format.fetch?.(join(draft, "tree"), from);
    const { length } = await format.load(join(draft, "tree"));
    const leftOut = (await format.leftOut?.(join(draft, "tree"))) ?? [];
    rmSync(homePath("corpora", name), { recursive: true, force: true });
    renameSync(join(draft, "tree"), homePath("corpora", name));
    return { items: length, leftOut };
  } finally {
    rmSync(draft, { recursive: true, force: true });
  }
}
