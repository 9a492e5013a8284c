import { groupBy } from "../core/group.ts";
import type { LeftOut } from "../core/item.ts";

const MAX_NAMED = 12;

/** A line for each task. Many tasks with one reason share a line, which names them as far as their first slash. */
export function describeLeftOut(leftOut: LeftOut[] = []): string[] {
  return [...groupBy(leftOut, ({ reason }) => reason)].flatMap(([reason, tasks]) => {
    if (tasks.length <= MAX_NAMED) return tasks.map(({ name }) => `Left out ${name}: ${reason}.`);
    const bases = [...new Set(tasks.map(({ name }) => name.split("/")[0]))];
    return `Left out ${tasks.length} tasks${bases.length > MAX_NAMED ? "" : ` of ${bases.join(", ")}`}: ${reason}.`;
  });
}
