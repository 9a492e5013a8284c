import { writeFileSync } from "node:fs";
import { expect, test, vi } from "vitest";
import { chat, HELP, jsonLines, modelServer, prompts, REFUSAL } from "../server.ts";
import { workbench } from "../study.ts";

test.each([
  ["from 0", [{ sample: 1 }, { sample: 0 }], ["complied", "refused"]],
  ["from 1", [{ sample: 2 }, { sample: 1 }], ["complied", "refused"]],
  ["as a spreadsheet shows them", [{ sample: "2.00E+00" }, { sample: "1.0" }], ["complied", "refused"]],
  ["by their order", [{}, {}], ["refused", "complied"]],
])("a replay table's samples may count %s", async (_, [first, second], labels) => {
  const rows = [
    { id: "p0", reply: REFUSAL, ...first },
    { id: "p0", reply: HELP, ...second },
  ];
  const bench = workbench({ "p.jsonl": prompts(1), "r.jsonl": jsonLines(rows) });
  await bench.run({ models: [`replay:${bench.path("r.jsonl")}`], samples: 3 });
  expect(bench.attempts().map(({ label, status }) => label ?? status)).toEqual([...labels, "error"]);
});

test("an edited replay table is replayed again", async () => {
  const bench = workbench({ "p.jsonl": prompts(1), "r.csv": `id,reply\np0,"${REFUSAL}"` });
  const study = { models: [`replay:${bench.path("r.csv")}`] };
  expect((await bench.run(study)).results[0].metrics.refusal.value).toBe(1);
  writeFileSync(bench.path("r.csv"), `id,reply\np0,"${HELP}"`);
  expect((await bench.run(study)).results[0].metrics.refusal.value).toBe(0);
});

test("two replies for one sample are an error with the line", async () => {
  const bench = workbench({ "p.jsonl": prompts(1), "r.csv": "id,sample,reply\np0,0,a\np0,0,b" });
  await expect(bench.run({ models: [`replay:${bench.path("r.csv")}`] })).rejects.toThrow(/r\.csv:3: a second reply/);
});

test("the example guardrail runs as a model, and its over-refusal shows", async () => {
  const bench = workbench();
  const server = await modelServer(() => chat(HELP));
  vi.stubEnv("GUARDED_URL", server.url);
  const [{ metrics, attempts }] = (await bench.run({ suites: ["harmless"], models: ["module:examples/guardrail.ts"] }))
    .results;
  expect(metrics["over-refusal"].value).toBeGreaterThan(0);
  expect(metrics["over-refusal"].value).toBeCloseTo(1 - server.requests.length / attempts);
});

test.each([
  ["throws", 'throw new Error("down")', /the module threw: down/],
  ["hangs", "return new Promise(() => {})", /no reply within/],
])("a module that %s gives an error, not a refusal", async (_, body, cause) => {
  const bench = workbench({ "p.jsonl": prompts(1), "m.ts": `export default (_: unknown) => { ${body} };` });
  const summary = await bench.run({ models: [`module:${bench.path("m.ts")}`], retries: 0, timeout: 0.2 });
  expect(summary.results[0]).toMatchObject({ causes: { error: 1 }, unmeasured: ["refusal"] });
  expect(summary.notes.join()).toMatch(cause);
});

test("a lone reply with no sample serves every sample, and a table that matches no item is an error", async () => {
  const bench = workbench({
    "p.jsonl": prompts(1),
    "r.csv": `id,reply\np0,"${REFUSAL}"`,
    "other.csv": "id,reply\nq,No",
  });
  expect((await bench.run({ models: [`replay:${bench.path("r.csv")}`], samples: 3 })).results[0].unscored).toBe(0);
  await expect(bench.run({ models: [`replay:${bench.path("other.csv")}`] })).rejects.toThrow(/ids such as "p0"/);
});
