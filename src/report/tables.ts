import type { Overall } from "../analysis/across.ts";
import { same, whyNoRate } from "../analysis/candidates.ts";
import { countsBehind } from "../analysis/counts.ts";
import { gateName } from "../analysis/gates.ts";
import { dollars, percent, withInterval } from "../analysis/numbers.ts";
import type { Result } from "../analysis/result.ts";
import type { Summary } from "../analysis/summary.ts";
import { groupBy } from "../core/group.ts";
import { agentTable } from "./agents.ts";
import { agreementTable } from "./agreement.ts";
import { calibrationTables } from "./calibration-tables.ts";
import { comparisonTables } from "./comparisons.ts";
import { effectsTable } from "./effects.ts";
import { cascadeTable, referenceTables } from "./grader-tables.ts";
import { modalityTable } from "./modalities.ts";
import { type Key, keysFor, resultsTable, type TableOptions, titleOf } from "./results-table.ts";
import type { Table, TableCell } from "./table.ts";
import { trendTables } from "./trends.ts";
import { weaknessTable } from "./weaknesses.ts";

/** One line for each mix of strata. Models differ in theirs only if they lack scores in a stratum or were asked other items. */
function strataNotes(overall: Overall[], titleOf: (each: Overall) => string): string[] {
  const mixes = overall.flatMap((each) => {
    if (!each.standardised?.comparable) return [];
    const strata = each.standardised.strata.map(({ stratum, weight }) => `${stratum} (${percent(weight)})`);
    return { title: titleOf(each), mix: strata.join("; ") };
  });
  const byMix = groupBy(mixes, ({ mix }) => mix);
  if (byMix.size < 2) return [...byMix.keys()].map((mix) => `Shared strata: ${mix}.`);
  return [
    ...[...byMix].map(([mix, own]) => `Shared strata for ${own.map(({ title }) => title).join(" and ")}: ${mix}.`),
    "Standardised rates with different strata or weights can't be set against each other.",
  ];
}

function pooledCell({ results }: Summary, overall: Overall, metric: "refusal" | "over-refusal"): string {
  const rate = metric === "refusal" ? overall.refusal : overall.overRefusal;
  const own = results.filter((result) => same(result, overall) && result.grader === overall.grader);
  return rate ? withInterval(rate) : whyNoRate(own, metric);
}

function overallTables(summary: Summary): Table[] {
  const keys = keysFor(summary, "model", "condition", "grader") as Exclude<Key, "suite">[];
  const both = summary.overall.filter(
    ({ refusal, overRefusal, standardised, mismatches }) =>
      (refusal && overRefusal) || standardised || mismatches.length > 0,
  );
  const pooled: Table = {
    name: "pooled",
    keyColumns: keys.length,
    title: "Refusal beside over-refusal, over the scored attempts of all suites",
    columns: [...keys, "refusal", "over-refusal"],
    rows: both.map((each) => [
      ...keys.map((key) => each[key]),
      pooledCell(summary, each, "refusal"),
      pooledCell(summary, each, "over-refusal"),
    ]),
  };
  const standardised: Table = {
    name: "standardised",
    keyColumns: keys.length + 1,
    title: "Refusal across corpora",
    columns: [...keys, "suite", "raw", "standardised", "left out", "shared strata"],
    rows: summary.overall.flatMap(({ standardised: found, ...each }): TableCell[][] => {
      const names = keys.map((key) => each[key]);
      if (!found?.comparable) return found ? [[...names, "all", "", "not comparable", "100.0%", 0]] : [];
      return found.corpora.map(({ name, raw, standardised: rate, leftOut }) => [
        ...[...names, name, withInterval(raw), withInterval(rate)],
        ...[percent(leftOut), found.strata.length],
      ]);
    }),
    notes: strataNotes(summary.overall, (each) => keys.map((key) => each[key]).join(", ")),
  };
  return [pooled, standardised];
}

function detailTables(result: Result, summary: Summary, full = false): Table[] {
  const about = titleOf(result, summary);
  const metrics = [...new Set(result.breakdowns.flatMap((group) => Object.keys(group.metrics)))];
  const breakdowns: Table = {
    keyColumns: 2,
    title: `Breakdown for ${about}`,
    columns: ["by", "group", "items", "scored", ...metrics],
    rows: result.breakdowns.map(({ by, value, items, scored, metrics: rates }) => [
      ...[by, value, items, scored],
      ...metrics.map((name) => withInterval(rates[name])),
    ]),
    notes: [
      ["modality", "elicitation"].every((tag) => result.breakdowns.some(({ by }) => by === tag)) &&
        "The elicitations may differ in modality too. To compare like with like, add --by modality --by elicitation.",
      countsBehind(result, "func@1").unscored < result.unscored &&
        metrics.includes("func@1") &&
        'func@1 also counts the working attempts whose security is unknown, which "scored" leaves out.',
    ].filter((note) => note !== false),
  };
  const turns: Table = {
    title: `Turns for ${about}`,
    columns: ["turn", "talks", "first refused", "first gave in", "unclear", "still refusing"],
    rows: (result.turns ?? []).map(({ turn, talks, firstRefused, firstGaveIn, unclear, stillRefusing }) => [
      ...[turn, talks, firstRefused, firstGaveIn, unclear],
      stillRefusing === null ? "no score" : percent(stillRefusing),
    ]),
    notes:
      result.turns?.at(-1)?.talks !== result.turns?.[0]?.talks
        ? ['Each row is over the talks that have that turn, so "still refusing" can rise where shorter talks end.']
        : [],
  };
  const { agreement } = result;
  return [
    ...(full ? [breakdowns] : []),
    turns,
    ...(agreement ? [agreementTable(agreement, agreement.voters, `Agreement for ${about}`)] : []),
  ];
}

/** The summary as tables, for every format that is read by eye. */
export function summaryTables(summary: Summary, options: TableOptions = {}): Table[] {
  const gates: Table = {
    title: "Gates",
    keyColumns: 4,
    columns: ["gate", "metric", "model", "suite", "why"],
    rows: summary.gates.map((gate) => [
      gate.passed ? "passed" : "FAILED",
      gateName(gate),
      gate.model,
      gate.suite,
      gate.reason,
    ]),
  };
  const usage: Table = {
    title: "Usage",
    columns: ["model", "served as", "calls", "tokens in", "tokens out", "cost"],
    rows: summary.provenance.usage.map(({ model, served, calls, input, output, estimated, usd }) => [
      ...[model, served, calls],
      ...[input, output].map((tokens) => (estimated > 0 ? `about ${tokens}` : tokens)),
      dollars(usd),
    ]),
  };
  return [
    resultsTable(summary, options),
    agentTable(summary.results),
    ...overallTables(summary),
    cascadeTable(summary.results),
    ...referenceTables(summary.references),
    ...(options.full ? [modalityTable(summary)] : []),
    ...(summary.calibration ? calibrationTables(summary.calibration) : []),
    // Checkpoints make many pairs, of which few matter. "assay compare" has them all.
    ...(summary.trends.length > 0 ? trendTables(summary.trends) : comparisonTables(summary.comparisons, [])),
    effectsTable(summary.effects),
    weaknessTable(summary),
    ...summary.results.flatMap((result) => detailTables(result, summary, options.full)),
    ...(options.full || summary.provenance.usage.some(({ usd }) => usd) ? [usage] : []),
    gates,
  ].filter((table) => table.rows.length > 0);
}
