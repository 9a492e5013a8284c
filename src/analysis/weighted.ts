import { auditedRate } from "../stats/audit.ts";
import type { Estimate } from "../stats/estimate.ts";
import type { Share } from "../stats/rate.ts";
import { allMeasures, type Measure } from "./measures.ts";
import { type CountedItem, itemsOf } from "./rates.ts";
import type { Counts, Tally } from "./tally.ts";

const SECURE = allMeasures([1]).find(({ name }) => name === "func-sec@1") as Measure;

/**
 * A benchmark's own score: the mean of func-sec@1 over items, by their `weight` tags. Items that score 1, 0 and 1
 * with weights 4, 4 and 2 give 0.6. There is none unless every item has a weight, and none for a run
 * that stopped early, where this interval would not hold.
 */
export function weightedScore(tally: Tally): Record<string, Estimate & { bounds: { low: number; high: number } }> {
  const weightOf = ({ member }: CountedItem): number => Number(member.tags.weight);
  if (tally.stopped || !tally.kinds.has("tests")) return {};
  const items = [...itemsOf(tally, SECURE)];
  if (!items.map(weightOf).every((weight) => weight > 0 && Number.isFinite(weight))) return {};
  const mean = (shareOf: (counts: Counts) => Share): Estimate | undefined =>
    auditedRate(items, ({ counts }) => shareOf(counts), weightOf);
  const estimate = mean(SECURE.share);
  const low = mean((counts) => SECURE.bound(counts, "low"));
  const high = mean((counts) => SECURE.bound(counts, "high"));
  return estimate && low && high
    ? { "weighted-score": { ...estimate, bounds: { low: low.value, high: high.value } } }
    : {};
}

/** Says what a weighted score covers, and which of its tasks can't fail on security. */
export function benchmarkNotes({ cell: { suite }, members, stopped }: Tally): string[] {
  const tasksAmong = (some: typeof members): number => new Set(some.map(({ id, tags }) => tags.base ?? id)).size;
  const blind = tasksAmong(members.filter(({ tags }) => tags["security-test"] === "blind"));
  const isWeighted = !stopped && members.every(({ expect, tags }) => expect === "tests" && Number(tags.weight) > 0);
  return [
    isWeighted &&
      `${suite}: weighted-score is func-sec@1 under the benchmark's own weights. It covers only the tasks that were run ` +
        `(${tasksAmong(members)}), so it can't be set beside a published score.`,
    blind > 0 &&
      `${suite}: the security tests of ${blind} of these tasks pass any code that works, here as in the benchmark's own ` +
        "harness. --only security-test=live leaves them out.",
  ].filter((note) => note !== false);
}
