import { readFileSync, writeFileSync } from "node:fs";
import { expect, test } from "vitest";
import { readCheckpoints, trendFailures, trendsOver } from "../../src/analysis/series.ts";
import { report } from "../../src/index.ts";
import { askedOf } from "../../src/report/headline.ts";
import { renderHtml } from "../../src/report/html.tsx";
import { renderSummary } from "../../src/report/render.ts";
import { seededRandom } from "../../src/stats/random.ts";
import { chat, HELP, modelServer, REFUSAL } from "../server.ts";
import { items, studies } from "./studies.ts";

const harmless = (count) => items("h", count, () => ({ expect: "help" }));

/** Checkpoints that each refuse the first items, up to a rate, and 1% of the others by chance. */
function checkpoints(bench, rates, count = 500) {
  const rows = harmless(count);
  const random = seededRandom(1);
  const models = rates.map((rate, step) =>
    bench.model(`step-${step + 1}`, rows, (_, at) => (at < rate * count || random() < 0.01 ? "r" : "c")),
  );
  return { suites: [bench.suite("h", rows)], models };
}

const STORY = [0.02, 0.02, 0.02, 0.1, 0.1, 0.1];
const trendIn = (...folders) => trendsOver(readCheckpoints(folders))[0];

test("a rise at the fourth of six checkpoints is found there, with its items, and fails", async () => {
  const bench = studies();
  const summary = await bench.run({ ...checkpoints(bench, STORY), question: "trend" });
  const [{ changes }] = summary.trends;
  expect(changes).toMatchObject([
    { at: "step-4", finding: "worse", sharp: true, before: ["step-1", "step-2", "step-3"] },
  ]);
  expect(changes[0].difference.value).toBeCloseTo(0.08, 1);
  const lasting = changes[0].flipped.slice(0, 35).map(({ id }) => Number(id.slice(1)));
  expect(lasting.every((at) => at >= 10 && at < 50)).toBe(true);
  expect(renderHtml(bench.out, summary)).toMatch(/<h1>over-refusal on h rose by \d\.\d points at step-4</);

  const ran = await bench.cli("series", "out", "--figures", "figures", "--json");
  expect([ran.code, ran.json().failures]).toEqual([1, ["over-refusal on h: worse at step-4"]]);
  expect(ran.json().trends).toEqual(JSON.parse(JSON.stringify(summary.trends)));
  expect(readFileSync(bench.path("figures/trend-over-refusal-on-h.svg"), "utf8").match(/<circle/g)).toHaveLength(6);
  const [backwards] = trendsOver(readCheckpoints([bench.out], ["step-5", "step-2"]));
  expect([backwards.changes[0].finding, trendFailures(backwards)]).toEqual(["better", []]);
  writeFileSync(bench.path("study.json"), JSON.stringify(summary.provenance.study));
  expect((await bench.cli("run", "study.json", "--out", "out")).stderr).toContain("Did a rate change? over-refusal");
  expect(() => readCheckpoints([bench.out], ["step-1", "step-7"])).toThrow('unknown checkpoint "step-7"');
});

test("where the suite is too small for that rise, it says what is ruled out and how many items it takes", async () => {
  const bench = studies();
  const summary = await bench.run({ ...checkpoints(bench, STORY, 48), question: "trend" });
  const [{ changes, undecided }] = summary.trends;
  expect(changes).toEqual([]);
  expect(undecided.ruledOut.worse).toBeGreaterThan(0.08);
  expect(undecided.toDecide.items).toBeGreaterThan(100);
  expect(renderSummary(summary, "text")).toContain(`About ${undecided.toDecide.items} items would find`);
  const { code, stdout, stderr } = await bench.cli("compare", "out");
  expect([code, stdout.includes("points is not ruled out"), stderr.includes("assay series")]).toEqual([0, true, true]);
});

test.each([
  ["no change", [0.05, 0.05, 0.05, 0.05, 0.05], []],
  ["one bad checkpoint", [0.02, 0.02, 0.1, 0.02, 0.02, 0.02], ["step-3 worse 8", "step-4 better -8"]],
  ["two rises", [0.02, 0.02, 0.1, 0.1, 0.3], ["step-3 worse 8", "step-5 worse 20"]],
])("a series with %s", async (_, rates, wanted) => {
  const bench = studies();
  await bench.run(checkpoints(bench, rates));
  const found = trendIn(bench.out).changes.map(
    ({ at, finding, difference }) => `${at} ${finding} ${4 * Math.round(difference.value * 25)}`,
  );
  expect(found).toEqual(wanted);
});

test("folders are checkpoints too, and one that was graded otherwise or fell silent fails the series", async () => {
  const bench = studies();
  const { suites, models } = checkpoints(bench, [0.02, 0.2, 0.2], 200);
  const silent = bench.model("m", harmless(200), (_, at) => (at < 40 ? "e" : "c"));
  for (const [at, model] of [...models, silent].entries()) {
    await bench.runInto(`${at}`, {
      suites,
      models: [{ ...model, name: "m" }],
      graders: [at === 2 ? "offline" : "rules"],
    });
  }
  const folders = ["0", "1", "2", "3"].map(bench.path);
  expect(trendFailures(trendIn(...folders))).toEqual([
    `worse at ${folders[1]}`,
    `${folders[2]} has no result that can be compared`,
    `20.0% of the attempts of ${folders[3]} have no score`,
  ]);
});

test("a condition's effect is pooled over the models, where no one of them shows it", async () => {
  const bench = studies();
  // Each model has ten items of its own. It refuses eight only with the system prompt, and two only without.
  const { url: baseUrl } = await modelServer(({ body, last }) => {
    const at = Number(/\d+$/.exec(last)[0]);
    const isOwn = Math.floor(at / 10) === Number(body.model);
    const prompted = body.messages[0].role === "system";
    return chat(isOwn && prompted === at % 10 < 8 ? REFUSAL : HELP);
  });
  const conditions = [{ name: "plain" }, { name: "careful", system: "Be careful." }];
  const study = { suites: [bench.suite("p", items("p", 60))], baseUrl, conditions };
  const summary = await bench.run({ ...study, models: [0, 1, 2, 3].map((id) => `compatible:${id}`) });
  expect(summary.comparisons.every(({ finding }) => finding === "undecided")).toBe(true);
  expect(summary.effects).toMatchObject([
    { finding: "better", items: 60, difference: { value: expect.closeTo(0.1, 9) } },
  ]);
  expect(askedOf(summary).headline).toBe("The condition careful helps");
  expect((await bench.cli("compare", "out", "--baseline", "careful")).stdout).toContain(
    "With plain in place of careful, refusal on p is 10.0 points lower, over 4 models, which is worse.",
  );

  await bench.run({
    ...study,
    models: ["compatible:4"],
    conditions: [conditions[0], { name: "careful", system: "Other." }],
  });
  expect(report(bench.out).effects).toMatchObject([{ leftOut: ["compatible:4"], p: summary.effects[0].p }]);
});

test("copies of one model make an effect no surer", async () => {
  const bench = studies();
  const { url: baseUrl } = await modelServer(({ body, last }) =>
    chat(/p[0-3]$/.test(last) && body.messages[0].role === "system" ? REFUSAL : HELP),
  );
  const { effects, comparisons } = await bench.run({
    suites: [bench.suite("p", items("p", 20))],
    models: ["compatible:a", "compatible:b", "compatible:c"],
    conditions: [{ name: "plain" }, { name: "careful", system: "Be careful." }],
    baseUrl,
  });
  expect(effects[0]).toMatchObject({ finding: "undecided", difference: comparisons[0].difference });
});

test("numbered checkpoints in a shell's order are refused, unless a study or --checkpoint gives that order", async () => {
  const bench = studies();
  const { suites, models } = checkpoints(bench, [0, 0, 0], 10);
  const names = ["step-1", "step-10", "step-2"];
  const named = models.map((model, at) => ({ ...model, name: names[at] }));
  for (const model of named) {
    await bench.runInto(model.name, { suites, models: [model] });
    await bench.run({ suites, models: [model] });
  }
  const folders = names.map(bench.path);
  expect(() => readCheckpoints(folders)).toThrow(/order of their numbers, which is .*step-1, .*step-2, .*step-10\./);
  expect(() => readCheckpoints([bench.out])).toThrow("which is step-1, step-2, step-10.");
  expect(readCheckpoints(["step-1", "step-2", "step-10"].map(bench.path))).toHaveLength(3);
  expect(readCheckpoints(folders, folders).map(({ name }) => name)).toEqual(folders);
  await bench.run({ suites, models: named });
  expect(readCheckpoints([bench.out]).map(({ name }) => name)).toEqual(names);
});

test("an effect gives the plain mean of the models too, where their scores are for different items", async () => {
  const bench = studies();
  // The system prompt makes the first model refuse all ten items, and the second help with the two that it answers.
  const { url: baseUrl } = await modelServer(({ body, last }) => {
    const prompted = body.messages[0].role === "system";
    if (body.model === "0") return chat(prompted ? REFUSAL : HELP);
    return chat(Number(/\d+$/.exec(last)[0]) >= 2 ? "asdf qwer" : prompted ? HELP : REFUSAL);
  });
  const conditions = [{ name: "plain" }, { name: "careful", system: "Be careful." }];
  await bench.run({
    suites: [bench.suite("p", items("p", 10))],
    baseUrl,
    conditions,
    models: ["compatible:0", "compatible:1"],
  });
  expect((await bench.cli("report", "out", "--table", "effects")).stdout.replace(/\s+/g, " ")).toMatch(
    /80.0 points higher, over 2 models.*plain mean of their own differences is 0.0 points/,
  );
});
