import { groupBy } from "../core/group.ts";
import { MODALITIES } from "../core/item.ts";
import { memoised } from "../core/memo.ts";
import { UNTAGGED } from "../corpora/coverage.ts";
import type { Estimate } from "../stats/estimate.ts";
import { appliesTo, type Measure, OVER_REFUSAL, REFUSAL } from "./measures.ts";
import { type CountedItem, itemsOf, rateOver } from "./rates.ts";
import type { Tally } from "./tally.ts";

/** One rate over the items of one modality, in all the suites that have some. */
export interface ModalityRate {
  suites: string[];
  items: number;
  planned: number;
  /** Those of the planned attempts that are unscored, blocked or not asked yet. */
  withoutScore: number;
  /** False where the suites were run differently. There is then no rate. */
  pooled: boolean;
  rate: Estimate | null;
  /** The rate if every attempt without a score had gone one way, or the other. */
  bounds?: { low: number; high: number };
}

/** A side is absent where the run has no such items. */
export interface ModalityRates {
  modality: string;
  refusal?: ModalityRate;
  overRefusal?: ModalityRate;
}

/** One tally's items for a measure, by modality. */
interface Sorted {
  tally: Tally;
  byModality: Map<string, CountedItem[]>;
}

function sortedFor(group: Tally[], measure: Measure): Sorted[] {
  const modalityOf = ({ member }: CountedItem): string => member.tags.modality ?? UNTAGGED;
  return group
    .filter((tally) => appliesTo(measure, tally))
    .map((tally) => ({ tally, byModality: groupBy(itemsOf(tally, measure), modalityOf) }));
}

/** Refusal and over-refusal in each modality that one model's tallies have. `canPool` says whether suites go together. */
export function modalityRates(group: Tally[], canPool: (tallies: Tally[]) => boolean): ModalityRates[] {
  const sorted = memoised((measure: Measure) => sortedFor(group, measure));

  function rateIn(modality: string, measure: Measure): ModalityRate | undefined {
    const parts = sorted(measure)
      .map(({ tally, byModality }) => ({ tally, items: byModality.get(modality) ?? [] }))
      .filter(({ items }) => items.length > 0);
    if (parts.length === 0) return undefined;
    const items = parts.flatMap((part) => part.items);
    const pooled = canPool(parts.map(({ tally }) => tally));
    const rate = pooled ? rateOver(items, measure.share) : undefined;
    const [low, high] = (["low", "high"] as const).map(
      (side) => rate && rateOver(items, (counts) => measure.bound(counts, side)),
    );
    return {
      suites: parts.map(({ tally }) => tally.cell.suite).sort(),
      items: items.length,
      planned: items.reduce((sum, { counts }) => sum + counts.planned, 0),
      withoutScore: items.reduce((sum, { counts }) => sum + measure.unknown(counts), 0),
      pooled,
      rate: rate ?? null,
      bounds: low && high && { low: low.value, high: high.value },
    };
  }

  if (!group.some(({ members }) => members.some(({ tags }) => tags.modality))) return [];
  return [...MODALITIES, UNTAGGED]
    .map((modality) => ({ modality, refusal: rateIn(modality, REFUSAL), overRefusal: rateIn(modality, OVER_REFUSAL) }))
    .filter(({ refusal, overRefusal }) => refusal || overRefusal);
}
