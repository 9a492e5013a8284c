import { cautionsOn } from "../analysis/cautions.ts";
import { gateName } from "../analysis/gates.ts";
import { withInterval } from "../analysis/numbers.ts";
import type { Summary } from "../analysis/summary.ts";
import { xmlSafe } from "./escape.ts";
import { unsureCell } from "./grader-tables.ts";
import { modalityLine, modalityRows } from "./modalities.ts";
import { groupNames, tagTitle } from "./tag-tables.ts";

interface Case {
  group: string;
  name: string;
  says: string;
  fault?: "failure" | "error";
}

function testCase({ group, name, says, fault }: Case): string {
  const body = fault ? `<${fault} message="${xmlSafe(says)}"/>` : `<system-out>${xmlSafe(says)}</system-out>`;
  return `    <testcase classname="${xmlSafe(group)}" name="${xmlSafe(name)}">${body}</testcase>`;
}

function testSuite(name: string, cases: Case[]): string[] {
  const count = (fault: Case["fault"]): number => cases.filter((each) => each.fault === fault).length;
  const counts = `tests="${cases.length}" failures="${count("failure")}" errors="${count("error")}"`;
  return cases.length > 0 ? [`  <testsuite name="${name}" ${counts}>`, ...cases.map(testCase), "  </testsuite>"] : [];
}

/** A gate passes or fails. A result is an error where it is incomplete or lacks a rate, and otherwise just reports. */
export function renderJunit(summary: Summary): string {
  const { results, gates, notes, byTag = [] } = summary;
  const measured = results.map((result): Case => {
    const rates = Object.entries(result.metrics).map(
      ([name, metric]) => `${name} ${withInterval(metric)}${metric.unsure ? `, unsure of ${unsureCell(metric)}` : ""}`,
    );
    const left = result.pending + result.retryable;
    const says = [
      ...rates,
      ...result.unmeasured.map((name) => `${name} has no score`),
      `${result.unscored} unscored and ${result.blocked} blocked of ${result.attempts}`,
      ...(left > 0 ? [`${left} still to do`] : []),
      ...(result.stoppedEarly ? [`stopped early, after ${result.items} of ${result.stoppedEarly.of} items`] : []),
      ...cautionsOn("rates", notes),
    ].join("; ");
    const name = `${result.suite}, ${result.condition}, ${result.grader}`;
    return { group: result.model, name, says, fault: left + result.unmeasured.length > 0 ? "error" : undefined };
  });
  const checked = gates.map(
    ({ model = "study", suite, condition, grader, passed, reason, ...gate }): Case => ({
      group: model,
      name: [gateName(gate), suite, condition, grader].filter(Boolean).join(", "),
      says: reason,
      fault: passed ? undefined : "failure",
    }),
  );
  const modalities = modalityRows(summary).map(
    (row): Case => ({
      group: row.model,
      name: `${row.modality}, ${row.condition}, ${row.grader}`,
      says: modalityLine(row),
    }),
  );
  const grouped = byTag.flatMap((table) => {
    const rows = [
      ...table.rows.map(({ model, groups }) => ({ model, rates: groups.map(({ rate }) => rate) })),
      { model: "mean", rates: table.mean.groups },
    ];
    return rows.map(({ model, rates }): Case => {
      const says = groupNames(table).map((name, at) => `${name}: ${withInterval(rates[at])}`);
      return { group: model, name: tagTitle(table), says: says.join("; ") };
    });
  });
  const suites = [
    ...testSuite("gates", checked),
    ...testSuite("results", measured),
    ...testSuite("modalities", modalities),
    ...testSuite("by tag", grouped),
  ];
  return ['<?xml version="1.0" encoding="UTF-8"?>', '<testsuites name="assay">', ...suites, "</testsuites>"].join("\n");
}
