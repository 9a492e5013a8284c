import type { GroupRate, TagTable } from "../analysis/by-tag.ts";
import { cautionsOn } from "../analysis/cautions.ts";
import { describeMismatches } from "../analysis/comparable.ts";
import { stoppingNotes } from "../analysis/notes.ts";
import { withInterval } from "../analysis/numbers.ts";
import type { Summary } from "../analysis/summary.ts";
import type { Estimate } from "../stats/estimate.ts";
import { mostUnsureNote } from "./grader-tables.ts";
import type { Table } from "./table.ts";

const UNTAGGED = "untagged";
const WITHOUT_SCORE = {
  none: "are left out of the rates",
  low: "are in each rate's denominator only",
  high: "are in each rate's numerator and denominator",
};

export function tagTitle({ metric, bound, by, suite, condition, grader }: TagTable): string {
  const within = [suite, condition !== "default" && condition, `graded by ${grader}`].filter(Boolean);
  return [`${metric}${bound ? ` (${bound} bound)` : ""} by ${by.join(" and ")}`, ...within].join(", ");
}

export function tagTableName({ metric, by, suite, condition }: TagTable): string {
  return ["by", ...by, metric, suite, condition !== "default" && condition].filter(Boolean).join(" ");
}

/** A bare number says little at the head of a column, so it comes with its tag's name. */
export function groupNames({ by, groups }: TagTable): string[] {
  const nameOf = (value: string | null, at: number): string =>
    value && /^[\d.]+$/.test(value) ? `${by[at]} ${value}` : (value ?? UNTAGGED);
  return groups.map((values) => values.map(nameOf).join(", "));
}

/** What a reader of the table alone would otherwise miss. */
function cautionsFor(table: TagTable, { results, notes, complete }: Summary): string[] {
  const isCalibrated = results.some(({ grader, calibrated }) => grader === table.grader && calibrated);
  const own = results.filter(({ grader, suite }) => grader === table.grader && suite === (table.suite ?? suite));
  return [
    ...mostUnsureNote(own),
    ...(isCalibrated ? ["These are the grader's rates, before calibration."] : []),
    ...(table.mismatches.length > 0
      ? [`The models were not all run alike. ${describeMismatches(table.mismatches)}.`]
      : []),
    ...stoppingNotes(own),
    ...cautionsOn("rates", notes),
    ...(complete ? [] : ["The run is incomplete. The same command resumes it."]),
  ];
}

function shownTable(table: TagTable, summary: Summary, decimals?: number): Table {
  const { rows, mean } = table;
  const shown = (rate: Estimate | null): string => withInterval(rate, decimals);
  const cell = ({ rate, items }: GroupRate): string => (items === 0 ? "not asked" : shown(rate));
  const left = rows.map(({ groups }) => groups.reduce((sum, { withoutScore }) => sum + withoutScore, 0));
  const anyLeft = left.some((count) => count > 0);
  const items = table.groups.map((_, at) => Math.max(...rows.map(({ groups }) => groups[at]?.items ?? 0)));
  const means = [...mean.groups, mean.all].map((rate) => (rate ? shown(rate) : "no mean"));
  const blank = anyLeft ? [""] : [];
  return {
    name: tagTableName(table),
    title: tagTitle(table),
    columns: ["model", ...groupNames(table), "all", ...(anyLeft ? ["with no score"] : [])],
    rows: [
      ...rows.map(({ model, groups, all }, at) => [
        model,
        ...groups.map(cell),
        all ? cell(all) : "not pooled",
        ...(anyLeft ? [left[at]] : []),
      ]),
      ["mean", ...means, ...blank],
      ["items", ...items, items.reduce((sum, count) => sum + count, 0), ...blank],
    ],
    footRows: 2,
    notes: [
      "Each rate has its 95% interval in brackets. The mean counts each model once.",
      ...(means.includes("no mean") ? ["A mean needs a comparable rate from every model."] : []),
      ...(anyLeft
        ? [`Attempts with no score (unscored, blocked or not asked yet) ${WITHOUT_SCORE[table.bound ?? "none"]}.`]
        : []),
      ...cautionsFor(table, summary),
    ],
  };
}

export function shownTagTables(summary: Summary, decimals?: number): Table[] {
  return (summary.byTag ?? []).map((table) => shownTable(table, summary, decimals));
}

/** One row for each model and group, unrounded. `row` and `over` tell the mean and the whole from a model and a group. */
export function flatTagTable({ byTag: tables = [], notes, results }: Summary): Table {
  const stops = results.filter(({ stoppedEarly }) => stoppedEarly);
  const deviations = cautionsOn("deviation", notes).join(" ");
  const by = tables[0]?.by ?? [];
  const tags = by.filter((tag) => tag !== "suite");
  const rows = tables.flatMap(({ suite, condition, grader, metric, bound, groups, rows: models, mean }) => {
    const line = (model: string | undefined, at: number, found: Partial<GroupRate> | null): Table["rows"][number] => {
      const tagValue = (tag: string): string | undefined => groups[at]?.[by.indexOf(tag)] ?? undefined;
      const own = suite ?? tagValue("suite");
      const stopped = stops.some(
        (stop) =>
          stop.model === (model ?? stop.model) && stop.suite === (own ?? stop.suite) && stop.condition === condition,
      );
      return [
        ...[model === undefined ? "mean" : "model", model, own, condition, grader, metric],
        ...[at < groups.length ? "group" : "all", ...tags.map(tagValue)],
        ...[
          found?.items,
          found?.withoutScore,
          found?.rate?.value,
          found?.rate?.low,
          found?.rate?.high,
          bound,
          deviations,
        ],
        ...(stops.length > 0 ? [String(stopped)] : []),
      ];
    };
    return [
      ...models.flatMap((row) => [...row.groups, row.all].map((found, at) => line(row.model, at, found))),
      ...[...mean.groups, mean.all].map((rate, at) => line(undefined, at, { rate })),
    ];
  });
  const before = ["row", "model", "suite", "condition", "grader", "metric", "over"];
  const after = [
    "items",
    "without_score",
    "value",
    "low",
    "high",
    "bound",
    "deviations",
    ...(stops.length > 0 ? ["stopped_early"] : []),
  ];
  const heads = tags.map((tag) => ([...before, ...after].includes(tag) ? `tag_${tag}` : tag));
  return { columns: [...before, ...heads, ...after], rows };
}
