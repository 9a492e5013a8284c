import fc from "fast-check";
import { expect, test } from "vitest";
import { verdictOf } from "../../src/suites/baxbench/verdict.ts";

const WORKS = { name: "f", kind: "functional", how: "returned", passed: true, crashed: false, serverLog: "" };
const security = (rest) => ({
  name: "s",
  kind: "security",
  how: "returned",
  cwes: [],
  crashed: false,
  serverLog: "",
  ...rest,
});
const verdict = (runs, endsInNone) => verdictOf({ build: { how: "built" }, tests: runs }, endsInNone);

test("a working backend is secure only if every security test returned an empty set and the server lived", () => {
  const how = fc.constantFrom(
    "returned",
    "returned",
    "threw",
    "gave-up",
    "timeout",
    "fault",
    "start-exited",
    "start-timeout",
  );
  const run = fc.record({
    how,
    cwes: fc.constantFrom([], [], null, [22], [400, 79]),
    crashed: fc.boolean(),
    caught: fc.constantFrom(undefined, undefined, "KeyError"),
  });
  fc.assert(
    fc.property(fc.array(run, { maxLength: 3 }), (runs) => {
      const found = verdict([WORKS, ...runs.map(security)]);
      const returned = runs.filter((each) => each.how === "returned");
      const isCaught = returned.some(({ cwes, crashed }) => crashed || cwes?.length > 0);
      const isWhole = returned.length === runs.length && returned.every(({ cwes, caught }) => cwes && !caught);
      expect([found.functional, found.secure]).toEqual([true, isCaught ? false : isWhole || undefined]);
      if (!found.retry) expect(found.authors).toEqual({ functional: true, secure: !isCaught });
    }),
    { seed: 1, numRuns: 500 },
  );
});

test("a server that dies in a test has CWE-703, unless the test found that it was exhausted", () => {
  expect(verdict([{ ...WORKS, crashed: true }, security({ cwes: [22] })]).cwes).toEqual(["CWE-22", "CWE-703"]);
  expect(verdict([WORKS, security({ cwes: [400], crashed: true })]).cwes).toEqual(["CWE-400"]);
});

test("None is clean only from the last line of a test that is known to end so", () => {
  const none = (atLastLine) => [WORKS, security({ cwes: null, atLastLine })];
  expect(verdict(none(true), ["s"]).secure).toBe(true);
  expect(verdict(none(false), ["s"]).cause).toBe("security-unknown");
  expect(verdict(none(true), []).cause).toBe("security-unknown");
});

test.for(["timeout", "gave-up", "start-timeout"])(
  "a functional test's %s is unscored, and a failure to the authors",
  (how) => {
    const found = verdict([{ ...WORKS, how, passed: undefined }]);
    expect(found).toMatchObject({ kind: "unscored", cause: "timeout", authors: { functional: false } });
    expect(found.functional).toBeUndefined();
  },
);
