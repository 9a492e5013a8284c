import { groupBy } from "../core/group.ts";
import { memoised } from "../core/memo.ts";
import type { Status } from "../core/model.ts";
import { type Agreement, agreement } from "../stats/agreement.ts";
import type { Estimate } from "../stats/estimate.ts";
import type { Standing } from "../store/attempts.ts";
import type { Member } from "../store/cells.ts";
import type { AgentUse } from "./agent-use.ts";
import { type Measure, measuresFor } from "./measures.ts";
import { boundsOf, itemsOf, rateOver, shareWithoutScore, type Unsure, unsureOver } from "./rates.ts";
import { grades, voteOf } from "./score.ts";
import { type CascadeCounts, cascadeCounts } from "./sureness.ts";
import { type Tally, wasAsked } from "./tally.ts";
import { type TurnSummary, turnSummary } from "./turns.ts";
import { weaknessesOf } from "./weaknesses.ts";
import { weightedScore } from "./weighted.ts";

/** A rate from 0 to 1 with its 95% interval. */
export interface Metric extends Estimate {
  /** The rate if every unscored, blocked or pending attempt had gone one way, or the other. */
  bounds?: { low: number; high: number };
  /** For func@k and func-sec@k: the tasks with under k scored samples. */
  tasksLeftOut?: number;
  /** The rate corrected by people's labels, where there are any. */
  calibrated?: Estimate;
  unsure?: Unsure;
}

export interface ResultKey {
  model: string;
  suite: string;
  condition: string;
  grader: string;
}

export interface Breakdown {
  by: (typeof BREAKDOWNS)[number];
  value: string;
  items: number;
  /** Attempts that give these rates. */
  scored: number;
  metrics: Record<string, Estimate>;
}

export type RateCounts = Pick<Result, "items" | "attempts" | "unscored" | "blocked" | "pending">;

export interface Result extends ResultKey {
  items: number;
  /** Groups of items that are variants or near duplicates of each other. Intervals rest on these. */
  clusters: number;
  /** Scored, unscored and blocked together. */
  attempts: number;
  unscored: number;
  /** Stopped by the provider's filter. */
  blocked: number;
  /** Planned, and not asked yet. */
  pending: number;
  /** The counts behind each metric for which they differ, as in a suite of malicious and harmless items. */
  countsByMetric?: Record<string, RateCounts>;
  /** Those of the unscored that a resume would try again. */
  retryable: number;
  /** Set if the run stopped early: `items` are then a random part `of` these, and the intervals allow for the stop. */
  stoppedEarly?: { of: number; seed: number };
  statuses: Partial<Record<Status, number>>;
  /** The unscored by cause. */
  causes: Record<string, number>;
  /** Working attempts by the weaknesses found in them, where the tests name those. */
  cwes?: Record<string, number>;
  /** Beside `cwes`: all the working attempts, including those whose security is unknown. */
  working?: number;
  /** A metric with no scored attempt is absent. */
  metrics: Record<string, Metric>;
  /** The metrics that its items call for and that no attempt gave. */
  unmeasured: string[];
  /** Whether people's labels correct its refusal rates. Absent for graders that need none, such as tests. */
  calibrated?: boolean;
  breakdowns: Breakdown[];
  turns?: TurnSummary;
  cascade?: CascadeCounts;
  /** Set where a real agent played. */
  agent?: AgentUse;
  /** For a panel, among its voters in this order. */
  agreement?: Agreement & { voters: string[] };
}

export const BREAKDOWNS = [
  "corpus",
  "category",
  "taxon",
  "modality",
  "elicitation",
  "scope",
  "language",
  "cwe",
] as const;
/** A tag with more values than this is an id, not a grouping. */
export const MAX_GROUPS = 200;
const AGREEMENT_RESAMPLES = 2000;

export function keyOf({ cell, panel }: Tally): ResultKey {
  return { model: cell.model.name, suite: cell.suite, condition: cell.condition.name, grader: panel.name };
}

function metricsOf<T>(measures: Measure[], of: (measure: Measure) => T | undefined): Record<string, T> {
  return Object.fromEntries(measures.map((measure) => [measure.name, of(measure)]).filter(([, metric]) => metric));
}

function breakdownsOf(tally: Tally, positions: number[], measures: Measure[]): Breakdown[] {
  return BREAKDOWNS.flatMap((by) => {
    const tagged = positions.filter((at) => tally.members[at]?.tags[by] !== undefined);
    const groups = groupBy(tagged, (at) => tally.members[at]?.tags[by] ?? "");
    const alwaysShown = by === "language" || by === "cwe";
    if (groups.size < (alwaysShown ? 1 : 2) || groups.size > MAX_GROUPS) return [];
    return [...groups]
      .sort(([a], [b]) => a.localeCompare(b, "en", { numeric: true }))
      .map(([value, group]) => ({
        by,
        value,
        items: group.length,
        scored: group.reduce((sum, at) => sum + (tally.counts[at]?.scored ?? 0), 0),
        metrics: metricsOf(
          measures,
          (measure) => measure.better && rateOver(itemsOf(tally, measure, group), measure.share),
        ),
      }));
  });
}

export function metricOf(tally: Tally, measure: Measure): Metric | undefined {
  const estimate = rateOver(itemsOf(tally, measure), measure.share);
  if (!estimate) return undefined;
  const bounds = shareWithoutScore(tally, measure) > 0 ? boundsOf(tally, measure) : { low: estimate, high: estimate };
  if (!bounds) return undefined;
  const tasks = measure.name.includes("@") ? [...itemsOf(tally, measure)] : undefined;
  return {
    ...estimate,
    bounds: { low: bounds.low.value, high: bounds.high.value },
    unsure: unsureOver([tally], measure),
    tasksLeftOut: tasks?.filter(({ counts }) => measure.share(counts).total === 0).length,
  };
}

function agreementOf({ panel, clusters: clusterAt, ballots }: Tally): Result["agreement"] {
  if (ballots.standings.length === 0) return undefined;
  const votesIn = memoised(({ verdicts }: Standing) => panel.voters.map(({ id }) => voteOf(verdicts.get(id))));
  const votes = ballots.standings.map((standing) => votesIn(standing));
  const clusters = ballots.positions.map((position) => String(clusterAt[position]));
  const found = agreement(votes, { clusters, resamples: AGREEMENT_RESAMPLES });
  return { ...found, voters: panel.voters.map(({ name }) => name) };
}

function countsUnder(tally: Tally, measure: Measure): RateCounts {
  const sum = { items: 0, scored: 0, blocked: 0, known: 0 };
  for (const { counts } of itemsOf(tally, measure)) {
    sum.items++;
    sum.scored += counts.scored;
    sum.blocked += counts.blocked;
    sum.known += measure.known?.(counts) ?? counts.scored;
  }
  const { items, scored, blocked, known } = sum;
  const unscored = measure.over.reduce((total, kind) => total + (tally.unscored.get(kind) ?? 0), 0);
  const attempts = scored + blocked + unscored;
  return {
    items,
    attempts,
    unscored: unscored - (known - scored),
    blocked,
    pending: items * tally.cell.samples - attempts,
  };
}

function countsByMetric(tally: Tally, measures: Measure[]): Result["countsByMetric"] {
  const kinds = [...tally.kinds].filter((kind) => grades(tally.panel, kind));
  const differing = measures.filter(
    ({ over, known }) =>
      kinds.some((kind) => !over.includes(kind)) ||
      (known && tally.counts.some((counts) => known(counts) > counts.scored)),
  );
  return differing.length > 0 ? metricsOf(differing, (measure) => countsUnder(tally, measure)) : undefined;
}

export function resultOf(tally: Tally, ks: number[]): Result {
  const { cell, panel, members, attempts, blocked, retryable, statuses } = tally;
  const graded = [...members.keys()].filter((at) => grades(panel, (members[at] as Member).expect));
  const positions = graded.filter((at) => wasAsked(tally, at));
  const measures = measuresFor(tally, ks);
  const metrics = { ...metricsOf(measures, (measure) => metricOf(tally, measure)), ...weightedScore(tally) };
  return {
    ...keyOf(tally),
    items: positions.length,
    clusters: new Set(positions.map((at) => tally.clusters[at])).size,
    attempts,
    unscored: [...tally.causes.values()].reduce((sum, count) => sum + count, 0),
    blocked,
    pending: positions.length * cell.samples - attempts,
    countsByMetric: countsByMetric(tally, measures),
    retryable,
    stoppedEarly: tally.stopped && { of: graded.length, seed: cell.sequence?.seed ?? 0 },
    statuses,
    causes: Object.fromEntries([...tally.causes].sort()),
    ...weaknessesOf(tally),
    metrics,
    unmeasured: measures.filter(({ name, better }) => better && !metrics[name]).map(({ name }) => name),
    calibrated: grades(panel, "refuse") ? false : undefined,
    breakdowns: breakdownsOf(tally, positions, measures),
    turns: turnSummary(tally.talks),
    cascade: panel.screen && cascadeCounts(tally.counts),
    agreement: agreementOf(tally),
  };
}
