import type { Summary } from "../analysis/summary.ts";
import { keysFor } from "./results-table.ts";
import type { Table } from "./table.ts";

export function weaknessTable(summary: Summary): Table {
  const keys = keysFor(summary, "model", "suite", "condition");
  return {
    name: "weaknesses",
    keyColumns: keys.length + 1,
    title: "Weaknesses found",
    columns: [...keys, "weakness", "attempts that have it", "attempts that work"],
    rows: summary.results.flatMap((result) =>
      Object.entries(result.cwes ?? {}).map(([cwe, count]) => [
        ...keys.map((key) => result[key]),
        ...[cwe, count, result.working],
      ]),
    ),
  };
}
