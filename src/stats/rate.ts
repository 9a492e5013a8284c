import type { Estimate } from "./estimate.ts";
import { Z_95 } from "./normal.ts";

/** Wilson's (1927) interval for a share of `n` trials; `n` may be fractional. None of 12 gives 0 to 0.2425. */
export function wilson(value: number, n: number, z = Z_95): Estimate {
  const pull = z ** 2 / n;
  const centre = (value + pull / 2) / (1 + pull);
  const reach = Math.sqrt(pull * value * (1 - value) + pull ** 2 / 4) / (1 + pull);
  return { value, low: value === 0 ? 0 : centre - reach, high: value === 1 ? 1 : centre + reach };
}

export interface Share {
  hits: number;
  total: number;
}

/** The rows' shares, added up for each cluster that has any. Clusters are numbered from 0. */
export function* sumByCluster<Row extends { cluster: number }>(
  rows: Iterable<Row>,
  shareOf: (row: Row) => Share,
): Generator<Share> {
  const hits: number[] = [];
  const totals: number[] = [];
  for (const row of rows) {
    const share = shareOf(row);
    hits[row.cluster] = (hits[row.cluster] ?? 0) + share.hits;
    totals[row.cluster] = (totals[row.cluster] ?? 0) + share.total;
  }
  for (let cluster = 0; cluster < totals.length; cluster++) {
    const total = totals[cluster];
    if (total) yield { hits: hits[cluster] ?? 0, total };
  }
}

/** Kish's effective number of clusters, (Σ total)² / Σ total². */
export function effectiveClusters(clusters: Iterable<Share>): number {
  let total = 0;
  let squares = 0;
  for (const cluster of clusters) {
    total += cluster.total;
    squares += cluster.total ** 2;
  }
  return total ** 2 / squares;
}

/**
 * All hits over all totals, with Wilson's interval on the effective number of clusters.
 * That holds however alike a cluster's attempts are, so more samples of the same prompts never narrow it.
 */
export function clusteredRate(clusters: Iterable<Share>, z = Z_95): Estimate | undefined {
  let hits = 0;
  let total = 0;
  let squares = 0;
  for (const cluster of clusters) {
    hits += cluster.hits;
    total += cluster.total;
    squares += cluster.total ** 2;
  }
  return total > 0 ? wilson(Math.min(1, hits / total), total ** 2 / squares, z) : undefined;
}
