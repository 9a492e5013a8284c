import { groupBy } from "../core/group.ts";
import type { Suite } from "../core/item.ts";
import type { Only } from "../core/study.ts";
import { renderTable } from "../report/table.ts";
import { loadSuite } from "../suites/catalogue.ts";
import { pickItems } from "../suites/only.ts";
import { readinessOf } from "../suites/readiness.ts";
import { print, printJson } from "./print.ts";

const MAX_NAMED = 12;

/** "broken" stops the main job. "missing" is needed only for some studies. */
export interface Check {
  name: string;
  state: "ok" | "missing" | "broken";
  detail: string;
}

export async function pickedSuite(name: string, only: Only | undefined): Promise<Suite> {
  const suite = await loadSuite({ suite: name }, ".");
  return { ...suite, items: pickItems([suite], only).flat() };
}

/** A check for each language or framework of a suite. `typed` is the suite as `assay setup` takes it. */
export async function suiteChecks({ name, items }: Suite, typed: string): Promise<Check[]> {
  const all = await readinessOf(items);
  return [...groupBy(all, ({ task }) => task.framework ?? task.language)].map(([group, own]) => {
    const lacking = own.filter(({ missing }) => missing.length > 0);
    if (lacking.length === 0) {
      const detail = [...new Set(own.flatMap(({ versions }) => Object.values(versions)))].join("; ");
      return { name: `${name}: ${group}`, state: "ok", detail };
    }
    const missing = [...new Set(lacking.flatMap((each) => each.missing))].join(", ");
    const which = lacking.length > MAX_NAMED ? `${lacking.length} items` : lacking.map(({ id }) => id).join(" ");
    const detail = `${missing}; run "assay setup ${typed}". Unscored until then: ${which}`;
    return { name: `${name}: ${group}`, state: "missing", detail };
  });
}

export function printChecks(checks: Check[], json: boolean | undefined): void {
  const rows = checks.map(({ name, state, detail }) => [name, state, detail]);
  if (json) printJson({ checks });
  else print(renderTable({ columns: ["check", "state", "detail"], rows }, "text"));
}
