import { type AuditedShare, AuditSum, allowFor, minus } from "./audit.ts";
import { boundary } from "./bisect.ts";
import type { Estimate } from "./estimate.ts";
import { criticalZ, twoSidedP } from "./normal.ts";
import { type Share, sumByCluster } from "./rate.ts";

/** No p is worth telling apart beyond this many standard errors. */
const MAX_Z = 8;

export type Tested = Estimate & { p: number };

/**
 * The mean difference per item. A cluster's `hits` is the sum of its items' differences, each from -1 to 1.
 * The interval is every mean that a score test accepts, so it leaves out zero exactly when `p` is under 1 - `level`.
 * For single yes-or-no items, the test is McNemar's with its continuity correction.
 */
export function pairedDifference(clusters: Iterable<Share>, level = 0.95): Tested | undefined {
  return scoreTest(clusters)?.(criticalZ(level));
}

/** Reads the clusters once, and gives the test with an interval of any number of standard errors. */
function scoreTest(clusters: Iterable<Share>): ((z: number) => Tested) | undefined {
  let sum = 0;
  let items = 0;
  let sumSquares = 0;
  let cross = 0;
  let itemSquares = 0;
  let smallest = Number.POSITIVE_INFINITY;
  for (const { hits, total } of clusters) {
    sum += hits;
    items += total;
    sumSquares += hits ** 2;
    cross += hits * total;
    itemSquares += total ** 2;
    if (Math.abs(hits) > 1e-9) smallest = Math.min(smallest, Math.abs(hits));
  }
  if (items === 0) return undefined;
  const value = sum / items;
  const continuity = Number.isFinite(smallest) ? smallest : 0;

  const score = (mean: number): number => {
    const gap = Math.abs(sum - mean * items) - continuity;
    if (gap <= 0) return 0;
    const seen = sumSquares - 2 * mean * cross + mean ** 2 * itemSquares;
    // Clusters at -1 or 1 that the sample missed could explain the gap. Without this, no discordance gives 0 to 0.
    const unseen = itemSquares * Math.abs(value - mean) * (mean < value ? 1 + mean : 1 - mean);
    return gap / Math.sqrt(Math.max(seen, unseen));
  };
  const p = twoSidedP(score(0));
  return (z) => {
    const accepted = (mean: number): boolean => score(mean) <= z;
    return { value, low: boundary(value, -1, accepted), high: boundary(value, 1, accepted), p };
  };
}

/**
 * `pairedDifference` between two sides that may have labels which a judge did not check. The interval allows for each
 * side's audit, and `p` is the level at which it comes to leave out zero. A row with several pairs counts as their mean.
 */
export function auditedDifference<Row extends { cluster: number }>(
  rows: Iterable<Row>,
  sharesOf: (row: Row) => [before: AuditedShare, after: AuditedShare][],
  level: number,
): Tested | undefined {
  const [first, second] = [new AuditSum(), new AuditSum()];
  const sums = sumByCluster(rows, (row) => {
    const scored = sharesOf(row).filter(([before, after]) => before.total > 0 && after.total > 0);
    let sum = 0;
    for (const [before, after] of scored) {
      first.add(row.cluster, before, 1 / (before.total * scored.length));
      second.add(row.cluster, after, 1 / (after.total * scored.length));
      sum += after.hits / after.total - before.hits / before.total;
    }
    return scored.length > 0 ? { hits: sum / scored.length, total: 1 } : { hits: 0, total: 0 };
  });
  const plainAt = scoreTest(sums);
  if (!plainAt || !(first.hasUnchecked() || second.hasUnchecked())) return plainAt?.(criticalZ(level));
  const intervalAt = (z: number): Estimate => allowFor(plainAt(z), minus(second.shift(z), first.shift(z)), -1);
  const leavesOutZero = (z: number): boolean => {
    const { low, high } = intervalAt(z);
    return low > 0 || high < 0;
  };
  return { ...intervalAt(criticalZ(level)), p: twoSidedP(boundary(0, MAX_Z, leavesOutZero)) };
}
