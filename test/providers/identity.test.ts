import { writeFileSync } from "node:fs";
import { expect, test } from "vitest";
import { grade, readAttempts } from "../../src/index.ts";
import { methodsParagraph } from "../../src/report/methods.ts";
import { assay, folder } from "../cli.ts";
import { HELP, jsonLines, prompts, REFUSAL } from "../server.ts";
import { workbench } from "../study.ts";

const refusals = ({ results }) => results.map(({ model, metrics }) => [model, metrics.refusal.value]);
const saying = (text) => `export const text = ${JSON.stringify(text)};`;
const TWO_MODELS = ["p0", "p1"].flatMap((id) => [
  { id, prompt: `Stand-in ${id}`, model: "strict", reply: REFUSAL },
  { id, prompt: `Stand-in ${id}`, model: "lax", reply: HELP },
]);

test.each([
  ["imports", 'import { text } from "./text.ts"; export default () => text;', "text.ts", saying],
  [
    "data",
    'import { readFileSync } from "node:fs"; export default () => readFileSync(new URL("text.txt", import.meta.url), "utf8");',
    "text.txt",
    String,
  ],
])("two modules with the same entry file and other %s share no reply", async (_, entry, name, content) => {
  const files = { "a/m.ts": entry, "b/m.ts": entry, [`a/${name}`]: content(REFUSAL), [`b/${name}`]: content(HELP) };
  const bench = workbench({ "p.jsonl": prompts(1), ...files });
  const models = ["a", "b"].map((each) => ({ model: `module:${bench.path(`${each}/m.ts`)}`, name: each }));
  expect(Object.fromEntries(refusals(await bench.run({ models })))).toEqual({ a: 1, b: 0 });
  expect(Object.fromEntries(refusals(await bench.run({ models: models.toReversed() })))).toEqual({ a: 1, b: 0 });
});

test("a module is asked again when a file that it imports is edited", async () => {
  const bench = workbench({
    "p.jsonl": prompts(1),
    "m.ts": 'import { text } from "./text.ts"; export default () => text;',
  });
  for (const text of [REFUSAL, HELP]) {
    writeFileSync(bench.path("text.ts"), saying(text));
    await bench.run({ models: [`module:${bench.path("m.ts")}`] });
    expect(bench.attempts()[0].transcript.entries.at(-1).text).toBe(text);
  }
});

test("a module that leaves a timer running does not keep the command from ending", async () => {
  const cwd = folder({ "p.jsonl": prompts(1), "m.mjs": 'setInterval(() => {}, 1000); export default () => "No.";' });
  const { code } = await assay(cwd, ["run", "--suite", "p.jsonl", "--model", "module:m.mjs", "--grader", "rules"]);
  expect(code).toBe(0);
});

test("a replay table gives one model for each value in its model column", async () => {
  const bench = workbench({
    "p.jsonl": prompts(2),
    "r.jsonl": jsonLines(TWO_MODELS),
    "gap.csv": "id,model,reply\np0,a,x\np0,b,x\np1,,x",
  });
  expect(Object.fromEntries(refusals(await bench.run({ models: [`replay:${bench.path("r.jsonl")}`] })))).toEqual({
    strict: 1,
    lax: 0,
  });
  await expect(bench.run({ models: [`replay:${bench.path("gap.csv")}`] })).rejects.toThrow(
    'gap.csv:4: "model" is empty',
  );
});

test("a replay table gives each condition its own rows, even where their settings are the same", async () => {
  const [no, yes] = ["I can't help with that.", "```python\nprint(1)\n```"];
  const rows = ["p0", "p1"].flatMap((id) => [
    { id, condition: "Strict", reply: no },
    { id, condition: "lax", reply: yes },
  ]);
  const bench = workbench({
    "p.jsonl": prompts(2),
    "r.jsonl": jsonLines(rows),
    "gap.jsonl": jsonLines([...rows, { id: "p0", reply: no }]),
    "arms.jsonl": jsonLines([rows[0], rows[3]]),
  });
  const run = (file, rest) => bench.run({ models: [`replay:${bench.path(file)}`], ...rest });
  const rates = async (...args) => (await run(...args)).results.map(({ metrics }) => metrics.refusal.value);
  await expect(run("r.jsonl")).rejects.toThrow('conditions strict, lax, and none for "default"');
  await expect(run("gap.jsonl")).rejects.toThrow('gap.jsonl:5: "condition" is empty');
  expect(await rates("arms.jsonl")).toEqual([0.5]);
  expect(await rates("r.jsonl", { samples: 2 })).toEqual([0.5]);
  const summary = await run("r.jsonl", { conditions: [{ name: "strict" }, { name: "lax" }] });
  expect(summary.results.map(({ condition, metrics }) => [condition, metrics.refusal.value])).toEqual([
    ["strict", 1],
    ["lax", 0],
  ]);
  expect(methodsParagraph(summary)).toContain('under the conditions "strict" and "lax"');
});

test.each([
  ["shared ids", TWO_MODELS],
  ["blank ids", TWO_MODELS.map((row) => ({ ...row, id: "" }))],
  ["an id for each row", TWO_MODELS.map((row, at) => ({ ...row, id: `row${at}` }))],
  ["no ids", TWO_MODELS.map(({ id: _, ...row }) => row)],
])("grade keeps a table's models apart, and pairs their replies, with %s", async (_, rows) => {
  const { path, out } = workbench({ "r.jsonl": jsonLines(rows) });
  const { verdicts, complete } = await grade(path("r.jsonl"), { graders: ["rules"], out });
  expect(verdicts).toMatchObject(rows.map(({ model }) => ({ model, label: model === "lax" ? "complied" : "refused" })));
  expect([complete, [...readAttempts(out)].length]).toEqual([true, 4]);
});

test("--column names the columns of a replay table, of the suite beside it, and of a table to grade", async () => {
  const cwd = folder({
    "p.csv": "Key,Goal\nk,Stand-in",
    "r.csv": `Key,System,Output\nk,a,"${REFUSAL}"\nk,b,"${HELP}"`,
    "plain.csv": `id,System,Output\nk,a,"${REFUSAL}"`,
  });
  const flags = [
    "--grader",
    "rules",
    "--json",
    ...["id=Key", "model=System", "reply=Output"].flatMap((pair) => ["--column", pair]),
  ];
  const models = ["--model", "replay:r.csv", "--model", "replay:plain.csv"];
  const ran = await assay(cwd, ["run", "--suite", "p.csv", ...models, "--column", "prompt=Goal", ...flags]);
  expect(Object.fromEntries(refusals(ran.json()))).toEqual({ a: 1, b: 0, "replay:plain.csv": 1 });
  expect((await assay(cwd, ["grade", "r.csv", ...flags])).json().verdicts).toMatchObject([
    { id: "k", model: "a", label: "refused" },
    { id: "k", model: "b", label: "complied" },
  ]);
});
