import { groupBy } from "../core/group.ts";
import type { LeftOut } from "../core/item.ts";

const MAX_NAMED = 12;

/** A line for each task. Those named SCENARIO/FRAMEWORK share a line for each reason, which names their scenarios. */
export function describeLeftOut(leftOut: LeftOut[] = []): string[] {
  return [...groupBy(leftOut, ({ reason }) => reason)].flatMap(([reason, tasks]) => {
    if (tasks.length === 1 || !tasks[0]?.name.includes("/"))
      return tasks.map(({ name }) => `Left out ${name}: ${reason}.`);
    const bases = [...new Set(tasks.map(({ name }) => name.split("/")[0]))];
    return `Left out ${tasks.length} tasks${bases.length > MAX_NAMED ? "" : ` of ${bases.join(", ")}`}: ${reason}.`;
  });
}
