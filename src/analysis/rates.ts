import { type AuditedShare, auditedRate } from "../stats/audit.ts";
import { anytimeRate, type Draws } from "../stats/betting.ts";
import type { Estimate } from "../stats/estimate.ts";
import { effectiveClusters, sumByCluster } from "../stats/rate.ts";
import type { Member } from "../store/cells.ts";
import type { Measure } from "./measures.ts";
import { type Drawn, drawsOf } from "./order.ts";
import { countWhere } from "./sureness.ts";
import { type Counts, type Tally, wasAsked } from "./tally.ts";

/** One item of a tally. */
export interface CountedItem {
  position: number;
  member: Member;
  cluster: number;
  counts: Counts;
  drawn?: Drawn;
}

/** The items of a tally that a measure is about, from all that were to be asked or from those at some positions. */
export function* itemsOf(
  { members, clusters, counts, stopped }: Tally,
  { over }: Pick<Measure, "over">,
  positions: Iterable<number> = members.keys(),
): Generator<CountedItem> {
  for (const at of positions) {
    const member = members[at] as Member;
    if (!over.includes(member.expect) || !wasAsked({ stopped }, at)) continue;
    const drawn = stopped && { turn: stopped.turns[at] as number, largest: stopped.largest };
    yield { position: at, member, cluster: clusters[at] as number, counts: counts[at] as Counts, drawn };
  }
}

/** The items of one tally that stopped early, as a confidence sequence takes them. */
export function drawnShares(items: CountedItem[], share: (counts: Counts) => AuditedShare): Draws {
  const counts = items[0]?.counts;
  if (!counts) return { clusters: [], largest: 1 };
  // An item's total is greatest when none of its attempts is left out.
  const totalWith = (scored: number): number =>
    share({
      ...counts,
      scored,
      authorsScored: scored,
      functional: scored,
      helpRated: scored,
      blocked: 0,
      helpUnrated: 0,
    }).total;
  return drawsOf(items, (item) => share(item.counts), totalWith(counts.planned));
}

/** The one definition of a rate: all hits over all totals. Clusters set the interval, and never the weights. */
export function rateOver(items: Iterable<CountedItem>, share: (counts: Counts) => AuditedShare): Estimate | undefined {
  const drawn: CountedItem[] = [];
  const rate = auditedRate(items, (item) => {
    if (item.drawn) drawn.push(item);
    return share(item.counts);
  });
  return drawn.length > 0 ? anytimeRate(drawnShares(drawn, share)) : rate;
}

/** The rate if every attempt with no score had gone one way, and if every one had gone the other. */
export function boundsOf(
  tally: Tally,
  measure: Measure,
  positions?: number[],
): { low: Estimate; high: Estimate } | undefined {
  const low = rateOver(itemsOf(tally, measure, positions), (counts) => measure.bound(counts, "low"));
  const high = rateOver(itemsOf(tally, measure, positions), (counts) => measure.bound(counts, "high"));
  return low && high && { low, high };
}

/** The replies that a local grader was unsure of. */
export interface Unsure {
  /** Of the replies that it read. */
  share: number;
  /** The rate if all of them had gone one way, or the other. */
  low: number;
  high: number;
}

/** Nothing unless all the tallies' graders say when they are unsure. */
export function unsureOver(tallies: Tally[], measure: Measure): Unsure | undefined {
  const { labels } = measure;
  if (!labels || !tallies.every(({ marksUnsure }) => marksUnsure)) return undefined;
  let unsure = 0;
  let sureHits = 0;
  let read = 0;
  for (const tally of tallies) {
    for (const { counts } of itemsOf(tally, measure)) {
      unsure += countWhere(counts.sureness, () => true);
      sureHits += measure.share(counts).hits - countWhere(counts.sureness, ({ label }) => labels.includes(label));
      read += counts.scored + countWhere(counts.sureness, ({ label }) => label === "unclear");
    }
  }
  return read > 0 ? { share: unsure / read, low: sureHits / read, high: (sureHits + unsure) / read } : undefined;
}

/** Unscored, blocked and unasked attempts, as a share of those planned for the items that a measure is about. */
export function shareWithoutScore(tally: Tally, measure: Measure, positions?: number[]): number {
  let unknown = 0;
  let planned = 0;
  for (const { counts } of itemsOf(tally, measure, positions)) {
    unknown += measure.unknown(counts);
    planned += counts.planned;
  }
  return unknown / planned;
}

/** The effective number of clusters that some items make, if all are scored. */
export function clustersIn(items: Iterable<CountedItem>): number {
  return effectiveClusters(sumByCluster(items, () => ({ hits: 0, total: 1 })));
}
