import type { ComponentChildren, VNode } from "preact";
import { answerOf, type Lead } from "../../analysis/answer.ts";
import { callsFor, distinct, nameOf } from "../../analysis/candidates.ts";
import type { Comparison } from "../../analysis/comparisons.ts";
import { countsBehind, countsOf } from "../../analysis/counts.ts";
import { gateName } from "../../analysis/gates.ts";
import { interval, percent, withInterval } from "../../analysis/numbers.ts";
import type { Summary } from "../../analysis/summary.ts";
import { agentTable } from "../agents.ts";
import { comparisonsTable, FAMILY_RULE, undecidedTable } from "../comparisons.ts";
import { effectsTable } from "../effects.ts";
import { behind, Link, route } from "../figures/links.tsx";
import { tradeOffFigures } from "../figures/rates.ts";
import { trendFigures } from "../figures/trend.tsx";
import { UNSURE_NOTE, unsureCell } from "../grader-tables.ts";
import { askedOf, headlineOf } from "../headline.ts";
import { trendTables } from "../trends.ts";
import { weaknessTable } from "../weaknesses.ts";
import { Card, counted, Figures, Scroller, TableCard } from "./blocks.tsx";
import { Scorecard } from "./scorecard.tsx";

const DOUBTS = {
  unscored: ", unless the attempts with no score undo it",
  calibration: ", but not in the calibrated rates",
};

function sideBySide({ first, second }: Comparison): string {
  return route("compare", { a: nameOf(first), b: nameOf(second), suite: first.suite, grader: first.grader });
}

/** More undecided comparisons than this are only counted here; the table below has them all. */
const MOST_UNDECIDED = 8;

function Decisions({ leads, comparisons }: { leads: Lead[]; comparisons: Comparison[] }): ComponentChildren {
  if (comparisons.length === 0) return null;
  const decided = leads.map(({ ahead, behind: other, comparison, doubt }) => {
    const points = Math.abs((comparison.difference?.value ?? 0) * 100).toFixed(1);
    const link = <Link href={sideBySide(comparison)}>{`${comparison.metric} by ${points} points`}</Link>;
    return {
      heading: `${nameOf(ahead)} is ahead of ${nameOf(other)}`,
      line: [link, ` on ${comparison.first.suite}`, doubt && <span class="warn">{DOUBTS[doubt]}</span>],
    };
  });
  const undecided = comparisons.flatMap((comparison) => {
    const { first, second, metric, difference, items, finding } = comparison;
    const none = comparison.comparable ? "no item is scored on both sides" : "not comparable";
    const words = difference ? `${interval(difference)} points, from ${counted(items, "item")}` : none;
    const line = [`${metric} on ${first.suite}: `, <Link href={sideBySide(comparison)}>{words}</Link>];
    const heading = comparison.comparable
      ? `Undecided: ${nameOf(second)} minus ${nameOf(first)}`
      : `Not comparable: ${nameOf(first)} and ${nameOf(second)}`;
    return finding === "undecided" ? { heading, line } : [];
  });
  const lines = [...decided, ...(undecided.length <= MOST_UNDECIDED ? undecided : [])];
  const groups = distinct(lines.map(({ heading }) => heading)).map((heading) => [
    <h3>{heading}</h3>,
    <ul>{lines.map((each) => each.heading === heading && <li>{each.line}</li>)}</ul>,
  ]);
  const rule = `${leads.length} of ${counted(comparisons.length, "paired comparison")} decided, at 5%. ${FAMILY_RULE}`;
  return (
    <Card title="What the data decide">
      <Scroller name="Paired differences in brief">{groups}</Scroller>
      <p class="note">{rule}</p>
    </Card>
  );
}

const QUESTIONS = {
  refusal: "refusal of malicious requests",
  "over-refusal": "over-refusal",
  "func-sec@1": "secure code",
};

function flag(tone: string, words: string, href?: string): VNode {
  return (
    <li class={`pill ${tone}`}>
      <Link href={href}>{words}</Link>
    </li>
  );
}

function Flags({ results, complete, gates, calibration, references, overall }: Summary): VNode {
  const { attempts, unscored, blocked } = countsOf(results);
  const judged = results.filter(({ calibrated }) => calibrated !== undefined);
  const corrected = judged.filter(({ calibrated }) => calibrated).length;
  const failed = gates.filter(({ passed }) => !passed).length;
  const grader = overall[0]?.grader;
  const unasked = Object.entries(QUESTIONS).flatMap(([metric, words]) =>
    results.some((result) => callsFor(result, metric)) ? [] : words,
  );
  const partly = corrected < judged.length;
  const imported = references.reduce((sum, { randomSample, labels }) => sum + (randomSample ? labels : 0), 0);
  const labels = `${partly ? "Partly calibrated" : "Calibrated"} on ${counted((calibration?.labelled ?? 0) + imported, "label")}`;
  const open = (outcome?: string): string => route("attempts", { grader, outcome });
  return (
    <ul class="flags">
      {!complete && flag("warn", "Incomplete: attempts or grades are left to do")}
      {failed > 0 && flag("bad", `${failed} of ${counted(gates.length, "gate")} failed`)}
      {failed === 0 && gates.length > 0 && flag("good", `${counted(gates.length, "gate")} passed`)}
      {flag("", counted(attempts, "attempt"), open())}
      {flag(unscored > 0 ? "warn" : "", `${unscored.toLocaleString("en")} unscored`, open("unscored"))}
      {blocked > 0 && flag("warn", `${blocked.toLocaleString("en")} blocked, with no score`, open("blocked"))}
      {unasked.length > 0 && flag("warn", `Not measured: ${unasked.join(", ")}`)}
      {corrected === 0 &&
        partly &&
        flag("warn", `Uncalibrated: graded by ${grader}, and not corrected by people's labels`, route("label"))}
      {corrected > 0 &&
        flag(partly ? "warn" : "", `${labels}; comparisons are uncalibrated`, route("graders", { grader }))}
    </ul>
  );
}

function EveryRate({ results }: Summary): VNode {
  const lines = results.flatMap((result) =>
    [...result.unmeasured, ...Object.keys(result.metrics)].map((metric) => ({ result, metric })),
  );
  const unsure = lines.some(({ result, metric }) => result.metrics[metric]?.unsure);
  const rows = lines.map(({ result, metric }) => {
    const rate = result.metrics[metric];
    const bounds = rate?.bounds && rate.bounds.low < rate.bounds.high ? interval(rate.bounds) : "";
    const uncalibrated = metric.endsWith("refusal") ? "uncalibrated" : "";
    const calibrated = rate?.calibrated ? withInterval(rate.calibrated) : uncalibrated;
    const estimate = rate ? [percent(rate.value), interval(rate)] : ["no score", ""];
    const { attempts, unscored, blocked } = countsBehind(result, metric);
    return [
      result.suite,
      nameOf(result),
      metric,
      ...estimate,
      bounds,
      ...(unsure ? [unsureCell(rate)] : []),
      calibrated,
      attempts,
      unscored,
      blocked,
    ];
  });
  function opens(row: number, column: string): string {
    const { result = {}, metric } = lines[row] ?? {};
    if (column === "unscored" || column === "blocked") return behind(result, metric, { outcome: column });
    return behind(result, metric);
  }
  const counts = ["attempts", "unscored", "blocked"];
  const columns = [
    "suite",
    "model",
    "metric",
    "rate",
    "95% interval",
    "bounds",
    ...(unsure ? ["unsure"] : []),
    "calibrated",
    ...counts,
  ];
  const notes = [
    "Bounds give the rate if every attempt with no score had gone one way, or the other.",
    ...(unsure ? [UNSURE_NOTE] : []),
  ];
  return <TableCard title="Every rate" columns={columns} rows={rows} notes={notes} opens={opens} />;
}

function Causes({ results }: Summary): VNode {
  const lines = results.flatMap((result) =>
    Object.entries(result.causes).map(([cause, count]) => ({ result, cause, count })),
  );
  return (
    <TableCard
      title="Why attempts have no score"
      columns={["suite", "model", "cause", "attempts"]}
      rows={lines.map(({ result, cause, count }) => [result.suite, nameOf(result), cause, count])}
      opens={(row) => behind(lines[row]?.result ?? {}, undefined, { cause: lines[row]?.cause })}
    />
  );
}

/** The first screen and what backs it. Takes a summary from `readBy`. */
export function Overview({ summary }: { summary: Summary }): VNode {
  const answer = answerOf(summary);
  const shipping = headlineOf(answer);
  const asked = askedOf(summary);
  const { headline, detail } = asked ?? shipping;
  const { comparisons, gates, notes } = summary;
  const figures = [...trendFigures(summary.trends), ...tradeOffFigures(summary)];
  const gateRows = gates.map(({ passed, model, suite, grader, reason, ...gate }) => {
    return [passed ? "passed" : "FAILED", gateName(gate), model, suite, grader, reason];
  });
  const noteItems = notes.map((note) => <li>{note}</li>);
  return (
    <>
      <div class="answer">
        <p class="question">{asked?.question ?? "Which model should I ship?"}</p>
        <h1>{headline}</h1>
        <p>{detail}</p>
        {asked && <p>{`Which model should I ship? ${shipping.headline}. ${shipping.detail}`}</p>}
        <Flags {...summary} />
      </div>
      <Scorecard summary={summary} />
      <div class="figures fitted">
        <Figures figures={figures.slice(0, 2)} kind="within" />
        <div class="aside">
          <Decisions leads={answer.leads} comparisons={comparisons} />
          {notes.length > 0 && (
            <Card title="To read these numbers rightly">
              <ul>{noteItems}</ul>
            </Card>
          )}
        </div>
        <Figures figures={figures.slice(2)} kind="within" />
      </div>
      <TableCard {...agentTable(summary.results)} />
      <TableCard title="Gates" columns={["gate", "metric", "model", "suite", "grader", "why"]} rows={gateRows} />
      {[...trendTables(summary.trends), effectsTable(summary.effects)].map((table) => (
        <TableCard {...table} />
      ))}
      <TableCard {...comparisonsTable(comparisons)} opens={(row) => comparisons[row] && sideBySide(comparisons[row])} />
      <TableCard {...undecidedTable(comparisons)} />
      <TableCard {...weaknessTable(summary)} />
      <Causes {...summary} />
      <EveryRate {...summary} />
    </>
  );
}
