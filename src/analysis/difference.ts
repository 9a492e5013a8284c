import type { AuditedShare } from "../stats/audit.ts";
import { anytimeDifference } from "../stats/betting.ts";
import type { Estimate } from "../stats/estimate.ts";
import { auditedDifference, pairedDifference, type Tested } from "../stats/paired.ts";
import { itemsWithPower, measured, powerToDetect } from "../stats/power.ts";
import { type Share, sumByCluster } from "../stats/rate.ts";
import { pairingKey } from "./comparable.ts";
import type { Measure } from "./measures.ts";
import { drawsOf } from "./order.ts";
import { type CountedItem, itemsOf } from "./rates.ts";
import { type Counts, type Tally, wasAsked } from "./tally.ts";

export const ALPHA = 0.05;
/** A smaller difference than this is not worth planning for. */
const SMALLEST_OF_INTEREST = 0.01;

/** How the second side stands against the first. "undecided" does not mean equal. */
export type Finding = "better" | "worse" | "undecided";

/** What is known of a difference that the data don't decide. */
export interface Undecided {
  /** The second side is not worse, and not better, by more than these. */
  ruledOut: { worse: number; better: number };
  /** The items in all that would find the difference seen, or the smallest of interest, four times in five. */
  toDecide: { difference: number; items: number | null };
  /** Set if a side stopped early. More of its items can then be asked. */
  stoppedEarly?: true;
}

/** The difference on the items that both sides have a score for. */
export interface Difference {
  items: number;
  /** Items that lack a score on one side or both. */
  unpaired: number;
  /** How many differences are tested together. `p` and the interval allow for that. */
  family: number;
  /** Second minus first. Its interval leaves out zero exactly when it is decided. Null where no item is paired. */
  difference: Estimate | null;
  p: number | null;
  finding: Finding;
  /** The findings if every attempt with no score had gone against the second side, and in its favour. */
  bounds: { worst: Finding; best: Finding };
  /** The same test with every attempt that has no score counted as a wrong answer, on both sides. */
  strict: Pick<Difference, "difference" | "finding">;
  undecided?: Undecided;
  /** Set if a side stopped early. The interval and `p` allow for that. */
  stoppedEarly?: true;
}

/** Two results on one suite: the first and the second. */
export type TallyPair = [Tally, Tally];

/** An item, with its counts for each pair of which both sides asked it. */
export interface PairedItem extends Omit<CountedItem, "counts"> {
  sides: [Counts, Counts][];
}

/** Finds the position of an item of `reference` in another tally, or -1. */
function finderIn(tally: Tally, reference: Tally): (item: CountedItem) => number {
  if (tally.members === reference.members) return ({ position }) => position;
  const positions = new Map(tally.members.map((member, at) => [pairingKey(member), at]));
  return ({ member }) => positions.get(pairingKey(member)) ?? -1;
}

/** Gives a walk over the items of `reference`, which can be taken many times. It ends where any side stopped. */
export function pairing(pairs: TallyPair[], measure: Measure, reference: Tally): () => Generator<PairedItem> {
  const finders = new Map([...new Set(pairs.flat())].map((tally) => [tally, finderIn(tally, reference)]));
  return function* () {
    for (const item of itemsOf(reference, measure)) {
      const sides: PairedItem["sides"] = [];
      let askedOfAll = true;
      for (const [first, second] of pairs) {
        const before = finders.get(first)?.(item) ?? -1;
        const after = finders.get(second)?.(item) ?? -1;
        if (before < 0 || after < 0) continue;
        askedOfAll &&= wasAsked(first, before) && wasAsked(second, after);
        sides.push([first.counts[before] as Counts, second.counts[after] as Counts]);
      }
      const { position, member, cluster, drawn } = item;
      if (askedOfAll) yield { position, member, cluster, drawn, sides };
    }
  };
}

type Reading = (counts: Counts) => AuditedShare;

/** An item's change, as the mean over the pairs that have a score for it on both sides. Its total is 0 if none has. */
export function changeOf({ sides }: PairedItem, readFirst: Reading, readSecond: Reading = readFirst): Share {
  let sum = 0;
  let scored = 0;
  for (const [first, second] of sides) {
    const before = readFirst(first);
    const after = readSecond(second);
    if (before.total === 0 || after.total === 0) continue;
    sum += after.hits / after.total - before.hits / before.total;
    scored++;
  }
  return scored > 0 ? { hits: sum / scored, total: 1 } : { hits: 0, total: 0 };
}

/** How much better and how much worse an interval lets the second side be. */
export function limitsOf({ low, high }: Estimate, better: Measure["better"]): Undecided["ruledOut"] {
  return better === "higher" ? { worse: -low, better: high } : { worse: high, better: -low };
}

/** Where the sides may not be compared, and so no item is paired. */
export function noDifference(reference: Tally, measure: Measure, family: number): Difference {
  const none = { difference: null, finding: "undecided" } as const;
  const unpaired = [...itemsOf(reference, measure)].length;
  return {
    items: 0,
    unpaired,
    family,
    ...none,
    p: null,
    bounds: { worst: "undecided", best: "undecided" },
    strict: none,
  };
}

/** A run that may stop early has two chances at a finding: on its way, and at the suite's end. */
export function chancesIn(tallies: Tally[]): number {
  return tallies.some(({ cell }) => cell.sequence) ? 2 : 1;
}

/** The mean change from the first to the second of some pairs. Each item counts once, however many pairs have it. */
export function differenceOver(pairs: [TallyPair, ...TallyPair[]], measure: Measure, family: number): Difference {
  const reference = pairs.flat().find(({ stopped }) => stopped) ?? pairs[0][0];
  const stoppedEarly = reference.stopped && true;
  const walk = pairing(pairs, measure, reference);
  // Bonferroni's adjustment, since Holm's has no intervals that go with it.
  const tests = family * chancesIn(pairs.flat());
  const alpha = ALPHA / tests;
  let items = 0;
  let unpaired = 0;
  let anyUnknown = false;
  const seenChanges = [
    ...sumByCluster(walk(), (item) => {
      const change = changeOf(item, measure.share);
      if (change.total > 0) items++;
      else unpaired++;
      anyUnknown ||= item.sides.some(([first, second]) => measure.unknown(first) + measure.unknown(second) > 0);
      return change;
    }),
  ];

  /** `changes` are these readings' sums by cluster, where they are known already. */
  function estimate(first: Reading, second: Reading, changes?: Share[]): Tested | undefined {
    const change = (item: PairedItem): Share => changeOf(item, first, second);
    if (reference.stopped) return anytimeDifference(drawsOf([...walk()], change, 1), 1 - alpha);
    const hasCascade = pairs.flat().some(({ panel }) => panel.screen);
    if (!hasCascade) return pairedDifference(changes ?? sumByCluster(walk(), change), 1 - alpha);
    return auditedDifference(
      walk(),
      ({ sides }) => sides.map(([before, after]) => [first(before), second(after)]),
      1 - alpha,
    );
  }

  function test(found: Tested | undefined): Pick<Difference, "difference" | "p" | "finding"> {
    if (!found) return { difference: null, p: null, finding: "undecided" };
    const { p: alone, ...difference } = found;
    const p = Math.min(1, alone * tests);
    const improved = difference.value > 0 === (measure.better === "higher");
    return { difference, p, finding: p >= ALPHA ? "undecided" : improved ? "better" : "worse" };
  }

  function undecided(difference: Estimate): Undecided {
    const { samples } = reference.cell;
    const { size, noise } = measured(seenChanges, samples);
    const wanted = Math.max(Math.abs(difference.value), SMALLEST_OF_INTEREST);
    const design = { ...size, samples, alpha: stoppedEarly ? ALPHA / family : alpha };
    const needed = itemsWithPower(design, (larger) => powerToDetect(wanted, noise, larger));
    const toDecide = { difference: wanted, items: needed ?? null };
    return { ruledOut: limitsOf(difference, measure.better), toDecide, stoppedEarly };
  }

  const seen = test(estimate(measure.share, measure.share, seenChanges));
  const asWrong: Reading = (counts) => measure.bound(counts, measure.better === "higher" ? "low" : "high");
  const asRight: Reading = (counts) => measure.bound(counts, measure.better === "higher" ? "high" : "low");
  const filledIn = (first: Reading, second: Reading): typeof seen =>
    anyUnknown ? test(estimate(first, second)) : seen;
  const { difference, finding } = filledIn(asWrong, asWrong);
  return {
    items,
    unpaired,
    family,
    stoppedEarly,
    ...seen,
    bounds: { worst: filledIn(asRight, asWrong).finding, best: filledIn(asWrong, asRight).finding },
    strict: { difference, finding },
    undecided: seen.difference && seen.finding === "undecided" ? undecided(seen.difference) : undefined,
  };
}
