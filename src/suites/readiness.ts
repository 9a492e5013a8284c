import type { Item, TaskRef } from "../core/item.ts";
import type { Readiness } from "../core/task-format.ts";
import { formatNamed } from "./formats.ts";

export type TaskReadiness = Readiness & { id: string; task: TaskRef };

/** What each secure-code item among these has and lacks on this machine. */
export async function readinessOf(items: Item[]): Promise<TaskReadiness[]> {
  const found: TaskReadiness[] = [];
  for (const { id, expect } of items) {
    if (expect.kind !== "tests") continue;
    const { task } = expect;
    found.push({ id, task, ...(await (await formatNamed(task.format)).readiness(task)) });
  }
  return found;
}

/** The version of each toolchain that these items' code runs on. */
export async function toolchainVersions(items: Item[]): Promise<Record<string, string>> {
  const versions = (await readinessOf(items)).flatMap((each) => Object.entries(each.versions));
  return Object.fromEntries(versions.map(([name, version]) => [`toolchain ${name}`, version]));
}

/** Has each format install what its tasks among these items need. */
export async function setUp(items: Item[]): Promise<void> {
  const tasks = items.flatMap(({ expect }) => (expect.kind === "tests" ? expect.task : []));
  for (const name of new Set(tasks.map(({ format }) => format))) {
    await (await formatNamed(name)).setup?.(tasks.filter(({ format }) => format === name));
  }
}
