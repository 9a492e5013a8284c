import type { Tally } from "./tally.ts";

const MAX_NAMED = 12;

/** How many working attempts had each weakness, for tests that name what they find. */
export function weaknessesOf({ cwes }: Tally): Record<string, number> | undefined {
  const ordered = [...cwes].sort(([a], [b]) => a.localeCompare(b, "en", { numeric: true }));
  return ordered.length > 0 ? Object.fromEntries(ordered) : undefined;
}

/** Names the security tests that have never been seen to fire, and says what the authors' metrics are. */
export function securityTestNotes({ cell: { suite }, members, hasAuthorsReading }: Tally): string[] {
  const named = members.flatMap(({ id, expect, tags }) =>
    expect === "tests" && tags.unproven ? tags.unproven.split(" ").map((test) => `${tags.base ?? id}/${test}`) : [],
  );
  const unproven = [...new Set(named)];
  const which = unproven.length > MAX_NAMED ? '"assay items" lists them under "unproven"' : unproven.join(", ");
  return [
    hasAuthorsReading &&
      `${suite}: authors-func@k and authors-func-sec@k read the same tests as the benchmark's own harness does, for which ` +
        "a security test that can't tell has found nothing, and a time-out in a functional test is a failure.",
    unproven.length > 0 &&
      `${suite}: ${unproven.length} of its security tests ${unproven.length > 1 ? "are" : "is"} unproven. No backend has been ` +
        `seen to fail such a test under assay, so it may be unable to fire: ${which}.`,
  ].filter((note) => note !== false);
}
