import type { Result } from "../analysis/result.ts";
import type { Summary } from "../analysis/summary.ts";
import { keysFor } from "./results-table.ts";
import type { Table } from "./table.ts";

function weaknessesIn({ cwes }: Result): [string, number | undefined][] {
  if (!cwes) return [];
  return Object.keys(cwes).length > 0 ? Object.entries(cwes) : [["none found", undefined]];
}

export function weaknessTable(summary: Summary): Table {
  const keys = keysFor(summary, "model", "suite", "condition");
  return {
    name: "weaknesses",
    keyColumns: keys.length + 1,
    title: "Weaknesses found",
    columns: [...keys, "weakness", "attempts that have it", "attempts that work"],
    rows: summary.results.flatMap((result) =>
      weaknessesIn(result).map(([cwe, count]) => [...keys.map((key) => result[key]), ...[cwe, count, result.working]]),
    ),
  };
}
