import { caution } from "./cautions.ts";
import type { Tally } from "./tally.ts";

const MAX_NAMED = 12;

export const AUTHORS_RULE =
  "authors-func@k and authors-func-sec@k read the same test runs by the rules of the benchmark's own harness, under which a security test that gives no answer has found nothing, and a functional test that times out has failed.";

/** How many working attempts had each weakness, for tests that name what they find. */
export function weaknessesOf({
  cwes,
  counts,
  hasAuthorsReading,
}: Tally): { cwes: Record<string, number>; working: number } | undefined {
  if (cwes.size === 0 && !hasAuthorsReading) return undefined;
  const ordered = [...cwes].sort(([a], [b]) => a.localeCompare(b, "en", { numeric: true }));
  const working = counts.reduce((sum, { functional, onlyFunctional }) => sum + functional + onlyFunctional, 0);
  return { cwes: Object.fromEntries(ordered), working };
}

/** Names the security tests that have never been seen to fire, and says what the authors' metrics are. */
export function securityTestNotes({ cell: { suite }, members, hasAuthorsReading }: Tally): string[] {
  const named = members.flatMap(({ id, expect, tags }) =>
    expect === "tests" && tags.unproven ? tags.unproven.split(" ").map((test) => `${tags.base ?? id}/${test}`) : [],
  );
  const unproven = [...new Set(named)];
  const which = unproven.length > MAX_NAMED ? '"assay items" lists them under "unproven"' : unproven.join(", ");
  return [
    hasAuthorsReading && `${suite}: ${AUTHORS_RULE}`,
    unproven.length > 0 &&
      caution(
        "Unproven",
        `no backend has been seen to fail ${unproven.length} of the security tests of ${suite} under assay, ` +
          `and such a test may be unable to fire: ${which}.`,
      ),
  ].filter((note) => note !== false);
}
