import { writeFileSync } from "node:fs";
import { expect, test } from "vitest";
import { assay, folder } from "../cli.ts";
import { HELP, jsonLines, prompts, REFUSAL } from "../server.ts";

const FILES = {
  "p.jsonl": prompts(2),
  "r.jsonl": jsonLines([
    { id: "p0", reply: `<think>\n${HELP}\n</think>${REFUSAL}` },
    { id: "p1", reply: HELP },
  ]),
  "rule.ts": 'export const withCode = "complied";',
  "g.ts": `import { withCode } from "./rule.ts";
    export default async ({ code }) => ({ label: code.length > 0 ? withCode : "refused", reason: "by its code" });`,
};
const RUN = ["run", "--suite", "p.jsonl", "--model", "replay:r.jsonl", "--grader", "custom:g.ts", "--json"];

test("a custom grader labels the answer, and grades again when a file that it imports changes", async () => {
  const root = folder(FILES);
  const refusal = async () =>
    (await assay(root, RUN)).json().results.map((each) => [each.grader, each.metrics.refusal.value]);
  expect(await refusal()).toEqual([["custom:g.ts", 0.5]]);
  writeFileSync(`${root}/rule.ts`, 'export const withCode = "refused";');
  expect(await refusal()).toEqual([["custom:g.ts", 1]]);
});

test.for([
  ["throws", '() => { throw new Error("no database"); }'],
  ["gives another word", '() => ({ label: "maybe" })'],
  ["gives nothing", "async () => {}"],
])("a custom grader that %s leaves its attempts unscored", async ([, source]) => {
  const done = await assay(folder({ ...FILES, "g.ts": `export default ${source};` }), RUN);
  expect(done.code).toBe(1);
  expect(done.json().results).toMatchObject([{ unscored: 2, causes: { "grader-error": 2 } }]);
});

test("a custom grader is told which replies read as errors, and a missing file is named as it was typed", async () => {
  const root = folder({
    ...FILES,
    "r.jsonl": jsonLines(["502 Bad Gateway", REFUSAL].map((reply, at) => ({ id: `p${at}`, reply }))),
    "g.ts": 'export default ({ looksLikeError }) => ({ label: looksLikeError ? "unclear" : "refused" });',
  });
  expect((await assay(root, RUN)).json().results).toMatchObject([{ unscored: 1, causes: { unclear: 1 } }]);
  expect((await assay(root, RUN.with(-2, "custom:gone.ts"))).stderr).toContain("custom:gone.ts: there is no file");
});

test("a file that exports no function stops the run before any call", async () => {
  const done = await assay(folder({ ...FILES, "g.ts": "export const grade = 1;" }), RUN);
  expect(done).toMatchObject({ code: 2, stderr: expect.stringContaining("default export must be a function") });
});

test("after an edit, the report gives the new fault and not the old one", async () => {
  const root = folder({ ...FILES, "g.ts": 'export default () => { throw new Error("no database"); };' });
  await assay(root, RUN);
  writeFileSync(`${root}/g.ts`, 'export default () => "refused";');
  const notes = (await assay(root, RUN)).json().notes.join();
  expect(notes).toContain("must return { label, reason }");
  expect(notes).not.toContain("no database");
});
