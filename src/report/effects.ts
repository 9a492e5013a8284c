import { distinct } from "../analysis/candidates.ts";
import type { Effect } from "../analysis/effects.ts";
import { interval, points, pValue } from "../analysis/numbers.ts";
import { undecidedSentence, type Wording } from "./comparisons.ts";
import type { Table } from "./table.ts";

export const EFFECT_RULE =
  "A condition's effect is the mean over items of each item's paired difference, averaged over the models that have a score for it. Each item counts once, so the interval is for these models on further items, and not for other models.";

/** Half of the last digit that a difference is shown to. */
const MIN_SHOWN = 0.0005;

function ownDifferences({ models }: Effect): number[] {
  return models.flatMap(({ difference }) => difference ?? []);
}

function modelsRange(effect: Effect): string {
  const own = ownDifferences(effect);
  return own.length > 0 ? interval({ low: Math.min(...own), high: Math.max(...own) }) : "";
}

/** A model with scores for more of the items weighs more, which a reader who averages the models would not expect. */
function unevenSentence(effect: Effect): string | undefined {
  const { difference } = effect;
  const own = ownDifferences(effect);
  const plain = own.reduce((sum, each) => sum + each, 0) / own.length;
  if (!difference || Math.abs(plain - difference.value) < MIN_SHOWN) return undefined;
  return `The models have scores for different items, and the plain mean of their own differences is ${points(plain)} points.`;
}

function sentenceOf(effect: Effect): string {
  const { first, second, metric, suite, difference, undecided, finding, bounds, models, leftOut } = effect;
  const sides = `With ${second} in place of ${first}, ${metric} on ${suite}`;
  if (!difference) return `${sides} has no score.`;
  const over = models.length > 1 ? `, over ${models.length} models` : "";
  return [
    `${sides} is ${points(Math.abs(difference.value))} points ${difference.value < 0 ? "lower" : "higher"}${over}, which is ${finding}.`,
    unevenSentence(effect),
    undecided && undecidedSentence(undecided),
    finding !== "undecided" && bounds.worst !== bounds.best && "The attempts with no score could undo that.",
    leftOut.length > 0 && `Left out, since they lack a condition or were run differently: ${leftOut.join(", ")}.`,
  ]
    .filter(Boolean)
    .join(" ");
}

export function effectsHeadline(effects: Effect[]): Wording {
  const detail = effects.map(sentenceOf).join(" ");
  const pairs = distinct(effects.map(({ first, second }) => `${first}\0${second}`));
  const verdicts = pairs.flatMap((pair) => {
    const own = effects.filter(({ first, second }) => `${first}\0${second}` === pair);
    const decided = own.filter(({ finding }) => finding !== "undecided");
    const findings = distinct(decided.map(({ finding }) => finding));
    if (!decided[0]) return [];
    const { first, second } = decided[0];
    const verb = findings.length > 1 ? "both helps and hurts" : findings[0] === "better" ? "helps" : "hurts";
    const firm = decided.some(({ bounds }) => bounds.worst === bounds.best);
    return `${second} ${verb}${pairs.length > 1 ? ` against ${first}` : ""}${firm ? "" : " on the scored attempts only"}`;
  });
  if (verdicts.length > 0) return { headline: `The condition ${verdicts.join("; ")}`, detail };
  return { headline: "The data can't tell whether the condition helps", detail };
}

/** With one model, an effect is the paired difference that is shown already. */
export function effectsTable(effects: Effect[]): Table {
  const pooled = effects.filter(({ models }) => models.length > 1);
  return {
    name: "effects",
    title: "The effect of each condition over all models, second minus first, in points",
    keyColumns: 5,
    columns: [
      "suite",
      "grader",
      "metric",
      "first",
      "second",
      "effect",
      "95% interval",
      "items",
      "models",
      "their range",
      "p",
      "second is",
    ],
    rows: pooled.map((effect) => {
      const { suite, grader, metric, first, second, difference, items, models, p, finding } = effect;
      return [
        ...[suite, grader, metric, first, second],
        ...(difference ? [points(difference.value), interval(difference)] : ["no score", ""]),
        ...[items, models.length, modelsRange(effect), pValue(p), finding],
      ];
    }),
    notes: [...distinct(pooled.map(sentenceOf)), EFFECT_RULE],
  };
}
