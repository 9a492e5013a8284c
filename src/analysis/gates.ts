import { InputError, unknownName } from "../core/errors.ts";
import { groupBy } from "../core/group.ts";
import type { Plan } from "../core/plan.ts";
import type { Gate } from "../core/study.ts";
import type { Draws } from "../stats/betting.ts";
import type { Share } from "../stats/rate.ts";
import { describeOnly, pickerFor, pickItems } from "../suites/only.ts";
import { decideEarly, type EarlyGate, explainEarly } from "./early-decision.ts";
import { allMeasures, appliesTo, type Measure } from "./measures.ts";
import { percent } from "./numbers.ts";
import { boundsOf, type CountedItem, drawnShares, itemsOf, rateOver, shareWithoutScore } from "./rates.ts";
import { keyOf, type ResultKey } from "./result.ts";
import type { Counts, Tally } from "./tally.ts";

export const DEFAULT_MAX_UNSCORED = 0.05;

export interface GateResult extends Partial<ResultKey> {
  metric: string;
  /** The tags of the items that it is about, such as "cwe=79". */
  only?: string;
  passed: boolean;
  /** Set while a run that may stop early needs more items to tell. */
  undecided?: true;
  reason: string;
}

export function kOf({ metric }: Gate): number[] {
  const k = Number(/@(\d+)$/.exec(metric)?.[1]);
  return k > 0 ? [k] : [];
}

/** A gate that no outcome could open is found before any call is paid for. */
export function checkGate(gate: Gate, { models, suites, samples }: Plan): void {
  const names = allMeasures([1, ...kOf(gate)]).map(({ name }) => name);
  if (!names.includes(gate.metric)) throw unknownName("metric", gate.metric, names);
  const [k = 1] = kOf(gate);
  if (k > samples)
    throw new InputError(`${gate.metric} needs ${k} samples of each task. Set "samples" to ${k} or more.`);
  for (const [key, named] of [
    ["model", models],
    ["suite", suites],
  ] as const) {
    const [name, known] = [gate[key], named.map((each) => each.name)];
    if (name !== undefined && !known.includes(name)) throw unknownName(key, name, known);
  }
  const items = suites.flatMap((suite) => ((gate.suite ?? suite.name) === suite.name ? suite.items : []));
  pickItems([{ name: gate.suite ?? "the study", items }], gate.only);
}

/** A result that a gate applies to, and the items of it that the gate is about. */
export interface GateTarget {
  tally: Tally;
  measure: Measure;
  /** Whether they were asked or not. */
  positions: number[];
  items: CountedItem[];
}

type Decision = Pick<GateResult, "passed" | "reason" | "undecided">;

/** One unscored sample takes its whole task out of func@k when k is the number of samples. */
function leftOut({ name, share }: Measure, counts: Counts): Share {
  return { hits: Number(name.includes("@") && share(counts).total === 0), total: 1 };
}

/** A gate passes only if it would whichever way the attempts with no score had gone. */
function decide(gate: Gate, { tally, measure, positions, items }: GateTarget): Decision {
  const { min = 0, max = 1, maxUnscored = DEFAULT_MAX_UNSCORED } = gate;
  const metric = rateOver(items, measure.share);
  const bounds = boundsOf(tally, measure, positions);
  const tasksLeftOut = rateOver(items, (counts) => leftOut(measure, counts))?.value ?? 0;
  const unknown = Math.max(tasksLeftOut, shareWithoutScore(tally, measure, positions));
  if (unknown > maxUnscored) {
    const reason = `${percent(unknown)} of attempts or tasks have no score; ${percent(maxUnscored)} may`;
    return { passed: false, reason };
  }
  if (!metric || !bounds) return { passed: false, reason: "no attempt gives this metric" };

  const onInterval = gate.on === "interval";
  const seen = onInterval ? metric : { low: metric.value, high: metric.value };
  const possible = { low: bounds.low[onInterval ? "low" : "value"], high: bounds.high[onInterval ? "high" : "value"] };
  // A mean of fractions may miss a threshold that it equals by a rounding error.
  const inRange = ({ low, high }: typeof possible): boolean => low >= min - 1e-12 && high <= max + 1e-12;
  const span = ({ low, high }: typeof possible): string => `${percent(low)} to ${percent(high)}`;
  const shown = onInterval ? span(metric) : percent(metric.value);
  const range = span({ low: min, high: max });
  const overlaps = seen.low <= max && seen.high >= min;
  if (!inRange(seen)) return { passed: false, reason: `${shown} is ${overlaps ? "partly " : ""}outside ${range}` };
  if (inRange(possible)) return { passed: true, reason: `${shown} is within ${range}` };
  const reason = `${shown} is within ${range}, but the attempts with no score could make it ${span(possible)}`;
  return { passed: false, reason };
}

/** The same decision, from the clusters that a run asked before it stopped. */
function decideStopped(gate: Gate, { tally, measure, positions, items }: GateTarget, limits: number): Decision {
  const sizes = [...groupBy(positions, (at) => tally.stopped?.turns[at]).values()].map(({ length }) => length);
  const largest = sizes.reduce((most, size) => Math.max(most, size), 1);
  // A cluster of the suite may hold items that the gate is not about.
  const own = items.map((item) => ({ ...item, drawn: item.drawn && { ...item.drawn, largest } }));
  const drawn = (share: (counts: Counts) => Share): Draws => ({ ...drawnShares(own, share), population: sizes.length });
  const seen: EarlyGate = {
    ...gate,
    maxUnscored: gate.maxUnscored ?? DEFAULT_MAX_UNSCORED,
    limits,
    low: drawn((counts) => measure.bound(counts, "low")),
    high: drawn((counts) => measure.bound(counts, "high")),
    unknown: [
      drawn((counts) => ({ hits: measure.unknown(counts), total: counts.planned })),
      drawn((counts) => leftOut(measure, counts)),
    ],
  };
  const decision = decideEarly(seen);
  return {
    passed: decision === "passed",
    undecided: decision === "undecided" || undefined,
    reason: explainEarly(seen),
  };
}

export function gateTargets(gate: Gate, tallies: Tally[]): GateTarget[] {
  const isPicked = pickerFor(gate.only);
  const measure = allMeasures(kOf(gate)).find(({ name }) => name === gate.metric);
  return tallies.flatMap((tally) => {
    const { suite, model } = keyOf(tally);
    const named = (gate.suite ?? suite) === suite && (gate.model ?? model) === model;
    if (!named || !measure || !appliesTo(measure, tally)) return [];
    const positions = tally.members.flatMap((member, at) =>
      measure.over.includes(member.expect) && isPicked(member) ? at : [],
    );
    return positions.length > 0 ? { tally, measure, positions, items: [...itemsOf(tally, measure, positions)] } : [];
  });
}

/** A gate that applies to no result fails. */
export function gateResults(gates: Gate[], tallies: Tally[]): GateResult[] {
  const targeted = gates.map((gate) => ({ gate, targets: gateTargets(gate, tallies) }));
  const limitsOf = ({ min, max }: Gate): number => (min !== undefined && max !== undefined ? 2 : 1);
  const limits = targeted.reduce((sum, { gate, targets }) => sum + limitsOf(gate) * targets.length, 0);
  return targeted.flatMap(({ gate, targets }): GateResult[] => {
    const { metric, model, suite } = gate;
    const about = { metric, only: gate.only && describeOnly(gate.only) };
    if (targets.length === 0) return [{ ...about, model, suite, passed: false, reason: "no result has this metric" }];
    return targets.map((target) => {
      const isWhole =
        !target.tally.stopped || (gate.on !== "interval" && target.items.length === target.positions.length);
      const decision = isWhole ? decide(gate, target) : decideStopped(gate, target, limits);
      return { ...about, ...keyOf(target.tally), ...decision };
    });
  });
}

/** Such as "func-sec@1 where cwe=79". */
export function gateName({ metric, only }: Pick<GateResult, "metric" | "only">): string {
  return only ? `${metric} where ${only}` : metric;
}
