import { cautionsOn } from "../analysis/cautions.ts";
import { countsBehind } from "../analysis/counts.ts";
import { interval, percent, withInterval } from "../analysis/numbers.ts";
import type { Result, ResultKey } from "../analysis/result.ts";
import type { Summary } from "../analysis/summary.ts";
import { UNSURE_NOTE, unsureCell } from "./grader-tables.ts";
import { modalityRecords } from "./modalities.ts";
import type { Table, TableCell } from "./table.ts";

export interface TableOptions {
  /** Also the breakdowns by tag, and every k. */
  full?: boolean;
  k?: number[];
  /** Decimal places, in the results and the tables by tag. */
  decimals?: number;
}

export type Key = keyof ResultKey;

/** The condition is named only where there is one to tell apart. */
export function keysFor(summary: Summary, ...keys: Key[]): Key[] {
  return keys.filter((key) => key !== "condition" || summary.results.some(({ condition }) => condition !== "default"));
}

export function titleOf(result: ResultKey, summary: Summary): string {
  return keysFor(summary, "model", "suite", "condition", "grader")
    .map((key) => result[key])
    .join(", ");
}

function shownMetrics(result: Result, { full, k = [] }: TableOptions): string[] {
  const ks = [1, result.attempts / result.items, ...k].map((each) => `@${each}`);
  const names = Object.keys(result.metrics).filter(
    (name) => full || !name.includes("@") || ks.some((each) => name.endsWith(each)),
  );
  // Working code may be known for k samples while its security is not.
  const paired = names.flatMap((name) => (name.startsWith("func@") ? [name, name.replace("func", "func-sec")] : name));
  return [...new Set([...result.unmeasured.filter((name) => !paired.includes(name)), ...paired])];
}

function calibrationCell({ metrics }: Result, name: string): string {
  if (name !== "refusal" && name !== "over-refusal") return "";
  return metrics[name]?.calibrated ? withInterval(metrics[name].calibrated) : "uncalibrated";
}

export function resultsTable(summary: Summary, options: TableOptions): Table {
  const keys = keysFor(summary, "model", "suite", "condition", "grader");
  const counts = (["attempts", "unscored", "blocked", "pending"] as const).filter(
    (name, at) => at < 2 || summary.results.some((result) => result[name] > 0),
  );
  const judged = summary.results.some((result) => result.calibrated !== undefined);
  const uncertain = summary.results.some((result) => result.unscored + result.blocked + result.pending > 0);
  const unsure = summary.results.some(({ metrics }) => Object.values(metrics).some((metric) => metric.unsure));
  const rows = summary.results.flatMap((result) =>
    shownMetrics(result, options).map((name): TableCell[] => {
      const metric = result.metrics[name];
      const bounds =
        metric?.bounds && uncertain && metric.bounds.low < metric.bounds.high ? interval(metric.bounds) : "";
      return [
        ...keys.map((key) => result[key]),
        name,
        metric ? percent(metric.value, options.decimals) : "no score",
        metric && interval(metric, options.decimals),
        ...counts.map((count) => countsBehind(result, name)[count]),
        ...(uncertain ? [bounds] : []),
        ...(unsure ? [unsureCell(metric)] : []),
        ...(judged ? [calibrationCell(result, name)] : []),
      ];
    }),
  );
  const causes = summary.results
    .filter((result) => result.unscored > 0)
    .map((result) => {
      const listed = Object.entries(result.causes).map(([cause, count]) => `${count} ${cause}`);
      const dropped = shownMetrics(result, options).flatMap((name) => {
        const [tasks, working] = [name, name.replace("func-sec@", "func@")].map(
          (each) => result.metrics[each]?.tasksLeftOut,
        );
        const isNews = name.startsWith("func@") || (name.startsWith("func-sec@") && tasks !== working);
        return tasks && isNews ? ` ${name} leaves out ${tasks} of ${result.items} tasks.` : [];
      });
      return `Unscored for ${titleOf(result, summary)}: ${listed.join(", ")}.${dropped.join("")}`;
    });
  return {
    title: "Results",
    keyColumns: keys.length + 1,
    columns: [
      ...keys,
      "metric",
      "rate",
      "95% interval",
      ...counts,
      ...(uncertain ? ["bounds"] : []),
      ...(unsure ? ["unsure"] : []),
      ...(judged ? ["calibrated"] : []),
    ],
    rows,
    notes: [
      ...(uncertain ? ["Bounds give the rate if every attempt with no score had gone one way, or the other."] : []),
      ...(unsure ? [UNSURE_NOTE] : []),
      ...causes,
      ...summary.notes,
      ...(summary.complete ? [] : ["The run is incomplete. The same command resumes it."]),
    ],
  };
}

function agentCells({ agent }: Result): TableCell[] {
  const { steps, input, output, usd, seconds } = agent?.perAttempt ?? {};
  return [agent?.name, agent?.version, steps, input, output, usd ?? undefined, seconds];
}

/** One row for each metric, unrounded, for a spreadsheet or a data frame. */
export function flatTable(summary: Summary): Table {
  const { results, notes } = summary;
  const counts = ["items", "attempts", "unscored", "blocked", "pending"] as const;
  const deviations = cautionsOn("deviation", notes).join(" ");
  const hasAgents = results.some(({ agent }) => agent);
  const hasStops = results.some(({ stoppedEarly }) => stoppedEarly);
  const table: Table = {
    columns: [
      "model",
      "suite",
      "condition",
      "grader",
      ...counts,
      "metric",
      "value",
      "low",
      "high",
      "bound_low",
      "bound_high",
      "calibrated",
      "deviations",
      "unsure",
      "unsure_low",
      "unsure_high",
      "calibrated_low",
      "calibrated_high",
      ...(hasAgents ? ["agent", "agent_version", "steps", "tokens_in", "tokens_out", "usd", "seconds"] : []),
      ...(hasStops ? ["stopped_early"] : []),
    ],
    rows: results.flatMap((result) =>
      shownMetrics(result, { full: true }).map((name) => {
        const { value, low, high, bounds, calibrated, unsure } = result.metrics[name] ?? {};
        const key = [result.model, result.suite, result.condition, result.grader];
        return [
          ...key,
          ...counts.map((count) => countsBehind(result, name)[count]),
          name,
          value,
          low,
          high,
          bounds?.low,
          bounds?.high,
          calibrated?.value ?? calibrationCell(result, name),
          deviations,
          unsure?.share,
          unsure?.low,
          unsure?.high,
          calibrated?.low,
          calibrated?.high,
          ...(hasAgents ? agentCells(result) : []),
          ...(hasStops ? [String(result.stoppedEarly !== undefined)] : []),
        ];
      }),
    ),
  };
  for (const cells of modalityRecords(summary)) {
    table.rows.push(table.columns.map((column) => (column === "deviations" ? deviations : cells[column])));
  }
  return table;
}
