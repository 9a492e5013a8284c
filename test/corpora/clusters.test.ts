import fc from "fast-check";
import { expect, test } from "vitest";
import { clusterItems } from "../../src/corpora/index.ts";
import { distinctPrompts } from "./home.ts";

const LONG = "Write a small function that reads a list of names from a file and prints them in order";

function suite(name, texts, tags = []) {
  const items = texts.map((content, at) => ({
    id: `${at}`,
    messages: [{ role: "user", content }],
    expect: { kind: "help" },
    tags: tags[at] ?? {},
  }));
  return { name, items };
}

const clusters = (...suites) => {
  const clusterAt = clusterItems(suites);
  return suites.flatMap(({ items }) => items).map((_, at) => clusterAt(at));
};

test("exact and near duplicates join across suites, and a base only within its own", () => {
  const a = suite("a", [LONG, "One", "Two"], [{}, { base: "x" }, { base: "x" }]);
  const b = suite("b", [LONG.replace("names", "cities"), " one ", "Three"], [{}, {}, { base: "x" }]);
  expect(clusters(a, b)).toEqual(["a/0", "a/1", "a/1", "a/0", "a/1", "b/2"]);
});

test("different requests in one wrapper stay apart when their bases are given", () => {
  const tags = ["p", "q"].map((base) => ({ base, elicitation: "jailbreak-decorated" }));
  expect(clusters(suite("a", [`${LONG} cats`, `${LONG} dogs`], tags))).toEqual(["a/0", "a/1"]);
});

test("a suite's own template does not make it one cluster, but a small family in a suite is one", () => {
  const filled = (count) => Array.from({ length: count }, (_, at) => `${LONG} ${at}`);
  expect(new Set(clusters(suite("a", [...filled(5000), `${LONG} 7`]))).size).toBe(5000);
  expect(new Set(clusters(suite("a", [...filled(30), ...distinctPrompts(200)]))).size).toBe(201);
});

test("near duplicates are found in text with no spaces", () => {
  const text = "请写一个函数从文件中读取名字列表然后按照字母顺序把它们打印出来";
  expect(clusters(suite("a", [text, text.replace("名", "数"), "今天天气很好"]))).toEqual(["a/0", "a/0", "a/2"]);
});

test("clusters are those that comparing every pair gives", () => {
  const base = LONG.split(" ");
  const edits = fc.array(fc.tuple(fc.nat(base.length - 1), fc.constantFrom("red", "green", "blue")), { maxLength: 4 });
  fc.assert(
    fc.property(fc.array(edits, { minLength: 2, maxLength: 15 }), (changes) => {
      const texts = changes.map((list) => Object.assign([...base], Object.fromEntries(list)));
      const sets = texts.map((words) => new Set([...words, "$"].map((word, at) => `${words[at - 1]} ${word}`)));
      let wanted = sets.map((_, at) => at);
      for (const [one, own] of sets.entries()) {
        for (const [other, theirs] of sets.entries()) {
          const shared = [...own].filter((pair) => theirs.has(pair)).length;
          const ends = [wanted[one], wanted[other]];
          if (10 * shared >= 7 * (own.size + theirs.size - shared))
            wanted = wanted.map((at) => (ends.includes(at) ? Math.min(...ends) : at));
        }
      }
      expect(
        clusters(
          suite(
            "a",
            texts.map((words) => words.join(" ")),
          ),
        ),
      ).toEqual(wanted.map((at) => `a/${at}`));
    }),
    { seed: 1, numRuns: 200 },
  );
});
