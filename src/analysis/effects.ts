import { groupBy } from "../core/group.ts";
import { comparability } from "./comparable.ts";
import { answering, matchGraders, questionsOf } from "./comparisons.ts";
import { type Difference, differenceOver, type TallyPair } from "./difference.ts";
import type { Tally } from "./tally.ts";

/** What one condition does to one rate, against another condition, over all models. Each item counts once. */
export interface Effect extends Difference {
  suite: string;
  grader: string;
  metric: string;
  /** The names of the two conditions. */
  first: string;
  second: string;
  /** Each model's own difference. Null where it has no item with a score on both sides. */
  models: { model: string; difference: number | null }[];
  /** Models that lack one of the conditions, or were not run like the others. */
  leftOut: string[];
}

const modelsOf = (tallies: Tally[]): string[] => [...new Set(tallies.map(({ cell }) => cell.model.name))];

/** The pairs that can be pooled with the first: each side was asked and graded as its side was. */
function alike(pairs: TallyPair[]): TallyPair[] {
  const usable = pairs.filter((pair) => comparability(...pair).comparable);
  const [first] = usable;
  return usable.filter(
    (pair) => first && comparability(first[0], pair[0]).comparable && comparability(first[1], pair[1]).comparable,
  );
}

function effectsBetween(firsts: Tally[], seconds: Tally[]): Effect[] {
  const shared = questionsOf(firsts).filter((question) => answering(seconds, question).length > 0);
  return shared.flatMap((question) => {
    const { suite, measure } = question;
    const sides = [answering(firsts, question), answering(seconds, question)];
    const models = modelsOf(sides.flat());
    const pairs = models.flatMap((model) => {
      const [before = [], after = []] = sides.map((side) => side.filter(({ cell }) => cell.model.name === model));
      return matchGraders(before, after);
    });
    return [...groupBy(pairs, ([{ panel }]) => panel.name)].flatMap(([grader, own]): Effect | [] => {
      const [pair, ...others] = alike(own);
      if (!pair) return [];
      const pooled = modelsOf([pair, ...others].flat());
      return {
        suite,
        grader,
        metric: measure.name,
        first: pair[0].cell.condition.name,
        second: pair[1].cell.condition.name,
        ...differenceOver([pair, ...others], measure, shared.length),
        models: [pair, ...others].map((each) => ({
          model: each[0].cell.model.name,
          difference: differenceOver([each], measure, 1).difference?.value ?? null,
        })),
        leftOut: models.filter((model) => !pooled.includes(model)),
      };
    });
  });
}

/** Each condition of a folder against each later one, or against the one named `baseline` if there is one. */
export function effectsWithin(tallies: Tally[], baseline?: string): Effect[] {
  const byName = groupBy(tallies, ({ cell }) => cell.condition.name);
  const conditions = [...byName.values()];
  const named = byName.get(baseline ?? "");
  if (named) return conditions.flatMap((other) => (other === named ? [] : effectsBetween(named, other)));
  return conditions.flatMap((first, at) => conditions.slice(at + 1).flatMap((second) => effectsBetween(first, second)));
}
