import { InputError, unknownName } from "../core/errors.ts";
import type { Estimate } from "../stats/estimate.ts";
import { readCells, readRuns } from "../store/cells.ts";
import { reading } from "../store/open.ts";
import { measureOf, nameOf } from "./candidates.ts";
import { type Aspect, describeMismatches } from "./comparable.ts";
import { byCandidate, type Comparison, compareCandidates } from "./comparisons.ts";
import { limitsOf } from "./difference.ts";
import { type Effect, effectsWithin } from "./effects.ts";
import { DEFAULT_MAX_UNSCORED } from "./gates.ts";
import { hopelessIn } from "./hopeless.ts";
import { measuresFor } from "./measures.ts";
import { percent, points } from "./numbers.ts";
import { shareWithoutScore } from "./rates.ts";
import { keyOf } from "./result.ts";
import { type Tally, tallyCells } from "./tally.ts";

export interface CompareOptions {
  /** A model, a condition, or both as "model [condition]". It is put first in each pair. */
  baseline?: string;
  /** The second must be shown to be no worse than the first by more than this. */
  margin?: number;
  maxUnscored?: number;
  /** Differences that the user knows of and accepts. */
  allow?: Aspect[];
}

export interface Compared {
  comparisons: Comparison[];
  /** Within one folder: what each condition does, over all the models. */
  effects: Effect[];
  /** Why the gate fails. None means that it passes. */
  failures: string[];
  /** The one that was given, or else the study's. */
  margin?: number;
  /** Where a suite is too small for equal answers to pass the margin. */
  hopeless: string[];
}

/** A model under a condition in one folder, with all its results. */
interface Side {
  model: string;
  condition: string;
  tallies: Tally[];
}

type Pair = [Side, Side];

function sidesIn(folder: string): Side[] {
  return byCandidate(reading(folder, (store) => tallyCells(store, readCells(store)))).map((tallies) => {
    const { model, condition } = keyOf(tallies[0] as Tally);
    return { model, condition, tallies };
  });
}

function shareSuite([first, second]: Pair): boolean {
  return first.tallies.some((one) => second.tallies.some((other) => one.cell.suite === other.cell.suite));
}

/** The sides that a name picks out. A model's name takes in all its conditions, and a condition's all its models. */
function sidesNamed(baseline: string, sides: Side[]): Side[] {
  const namesOf = (side: Side): string[] => [side.model, side.condition, `${side.model} [${side.condition}]`];
  const named = sides.filter((side) => namesOf(side).includes(baseline));
  if (named.length > 0) return named;
  throw unknownName("baseline", baseline, [
    ...new Set(sides.flatMap((side) => [side.model, side.condition, nameOf(side)])),
  ]);
}

/** Two models under one condition, or two conditions of one model. A baseline that is one side meets every other. */
function pairsWithin(sides: Side[], baseline: string | undefined): Pair[] {
  const varyOneThing = ([a, b]: Pair): boolean => a.model === b.model || a.condition === b.condition;
  if (!baseline) {
    return sides
      .flatMap((first, at) => sides.slice(at + 1).map((second): Pair => [first, second]))
      .filter(varyOneThing);
  }
  const firsts = sidesNamed(baseline, sides);
  const seconds = sides.filter((side) => !firsts.includes(side));
  const pairs = firsts.flatMap((first) => seconds.map((second): Pair => [first, second]));
  return firsts.length === 1 ? pairs : pairs.filter(varyOneThing);
}

/** Like with like: by name where the two runs share names, and otherwise each with each. */
function pairsBetween(before: Side[], after: Side[]): Pair[] {
  let pairs = before.flatMap((first) => after.map((second): Pair => [first, second])).filter(shareSuite);
  for (const key of ["model", "condition"] as const) {
    const alike = pairs.filter(([first, second]) => first[key] === second[key]);
    if (alike.length > 0) pairs = alike;
  }
  return pairs;
}

function failureOf(comparison: Comparison, { margin, maxUnscored = DEFAULT_MAX_UNSCORED }: CompareOptions): string[] {
  const { metric, second, comparable, mismatches, difference, finding, items, unpaired, strict } = comparison;
  const where = `${nameOf(second)} on ${second.suite}, ${metric}`;
  if (!comparable) return [`${where}: not comparable. ${describeMismatches(mismatches)}`];
  if (!difference || unpaired / (items + unpaired) > 2 * maxUnscored)
    return [`${where}: ${unpaired} items have no pair`];
  if (finding === "worse") return [`${where}: worse by ${points(Math.abs(difference.value))} points`];
  // Otherwise a model could pass by giving no answer where it would have given a wrong one.
  if (strict.finding === "worse") return [`${where}: worse once attempts with no score count as wrong on both sides`];
  const loss = (estimate: Estimate): number => limitsOf(estimate, measureOf(metric).better).worse;
  const worst = Math.max(loss(difference), loss(strict.difference ?? difference));
  return margin !== undefined && worst > margin ? [`${where}: may be worse by as much as ${points(worst)} points`] : [];
}

/** Compares the models and conditions of one run, or a later run with an earlier one. */
export function compareRuns(folder: string, later: string | undefined, options: CompareOptions): Compared {
  const { baseline, allow, maxUnscored = DEFAULT_MAX_UNSCORED } = options;
  const sides = sidesIn(folder);
  const pairs = later
    ? pairsBetween(baseline ? sidesNamed(baseline, sides) : sides, sidesIn(later))
    : pairsWithin(sides, baseline);
  const made = pairs.map((pair) => ({ pair, found: compareCandidates(pair[0].tallies, pair[1].tallies, allow) }));
  const comparisons = made.flatMap(({ found }) => found);
  if (comparisons.every(({ comparable, first, second }) => !comparable && first.grader !== second.grader)) {
    const why = comparisons[0] ? ` ${describeMismatches(comparisons[0].mismatches)}.` : "";
    throw new InputError(
      `there is nothing to compare. It takes two models, conditions or runs with a suite and a grader in common.${why}`,
    );
  }

  const used = made.flatMap(({ pair: [before, after], found }) =>
    found.flatMap(({ first, second }) => [
      before.tallies.find(({ cell, panel }) => cell.suite === first.suite && panel.name === first.grader) as Tally,
      after.tallies.find(({ cell, panel }) => cell.suite === second.suite && panel.name === second.grader) as Tally,
    ]),
  );
  const where = (tally: Tally): string => `${nameOf(keyOf(tally))} on ${tally.cell.suite}`;
  const isFirst = (tally: Tally): boolean => sides.some(({ tallies }) => tallies.includes(tally));
  const inRun = (tally: Tally): string => (later ? ` in the ${isFirst(tally) ? "first" : "second"} run` : "");
  const lacking = [...new Set(used)].flatMap((tally) => {
    const compared = measuresFor(tally).filter(({ better }) => better);
    const share = Math.max(...compared.map((measure) => shareWithoutScore(tally, measure)));
    return share > maxUnscored ? `${where(tally)}${inRun(tally)}: ${percent(share)} of attempts have no score` : [];
  });
  const gone = (later && !baseline ? sides.flatMap(({ tallies }) => tallies) : [])
    .filter((tally) => !used.some(({ cell }) => cell === tally.cell))
    .map((tally) => `${where(tally)}: the second run has no result to set against it`);
  const margin = options.margin ?? reading(later ?? folder, readRuns).at(-1)?.study.margin;
  const failures = comparisons.flatMap((comparison) => failureOf(comparison, { ...options, margin }));
  const hopeless = made.flatMap(({ pair: [, second], found }) => {
    const failed = found.filter((comparison) => failureOf(comparison, { ...options, margin }).length > 0);
    // A suite that stopped early has more items to give.
    const whole = second.tallies.map((tally) => ({ ...tally, stopped: undefined }));
    return failed.length > 0 ? hopelessIn(whole, [], margin) : [];
  });
  return {
    comparisons,
    effects: later
      ? []
      : effectsWithin(
          sides.flatMap(({ tallies }) => tallies),
          baseline,
        ),
    margin,
    hopeless: [...new Set(hopeless)],
    failures: [...new Set([...failures, ...lacking, ...gone])],
  };
}
