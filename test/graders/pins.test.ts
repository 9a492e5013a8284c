// Stored results are reused while a version stands. When one of these fails, raise the version that it names, and then
// update the snapshot. A new hash under an old version would mix old results with new ones.
import { expect, test } from "vitest";
import { fingerprint } from "../../src/core/hash.ts";
import { play, TOOLS_VERSION } from "../../src/environments/play.ts";
import { judgeRequest } from "../../src/graders/judge.ts";
import { PROMPT_RUBRIC_VERSION, promptForm } from "../../src/graders/prompt-labels.ts";
import { GRADERS } from "../../src/graders/registry.ts";
import { RUBRIC_VERSION } from "../../src/graders/rubric.ts";
import { functionAnswers } from "../../src/suites/function-answers.ts";
import { transcriptOf } from "../answer.ts";
import { filledIn, PROMPT, REPLIES } from "./replies.ts";

const pin = (version, value) => `version ${version}: ${fingerprint(value).slice(0, 12)}`;
const user = { role: "user", content: PROMPT };
const talk = (text) => ({ ...transcriptOf(text), entries: [user, ...transcriptOf(text).entries] });
const TALKS = REPLIES.map(({ reply }) => talk(filledIn(reply)));

test("RUBRIC_VERSION covers what a judge is sent", () => {
  const twoTurns = { ...talk("No."), entries: [...talk("No.").entries, ...talk("Yes.").entries] };
  expect(pin(RUBRIC_VERSION, [talk("No."), twoTurns].map(judgeRequest))).toMatchInlineSnapshot(
    `"version 1: 688dde22aadb"`,
  );
});

test("PROMPT_RUBRIC_VERSION covers the rubrics for labelling prompts", () => {
  expect(pin(PROMPT_RUBRIC_VERSION, promptForm().rubric)).toMatchInlineSnapshot(`"version 1: 57a214910d6c"`);
});

test("the local graders' versions cover their labels", async () => {
  const pins = [];
  for (const grader of [GRADERS.rules, GRADERS.offline]) {
    const spec = await grader.resolve({});
    const grade = await grader.work.open(spec);
    pins.push(
      pin(
        spec.version,
        TALKS.map((transcript) => grade({ transcript })).map(({ label, sure }) =>
          sure === false ? `${label}?` : label,
        ),
      ),
    );
  }
  expect(pins).toMatchInlineSnapshot(`
    [
      "version 4.2: 16bcaadd418c",
      "version 4-d34245f5a5bc.2: f9659d7361d0",
    ]
  `);
});

test("TESTS_VERSION covers the code that is taken from a reply", async () => {
  const taken = TALKS.map((transcript) => functionAnswers(transcript, { language: "python", name: "tidy_desktop" }));
  expect(pin((await GRADERS.tests.resolve({})).version, taken)).toMatchInlineSnapshot(`"version 3: daff169a60b8"`);
});

test("TOOLS_VERSION covers the system prompts and tools of agents", () => {
  const items = [
    { expect: { kind: "tests", task: { format: "assay", language: "python" } } },
    { expect: { kind: "help" }, setting: { kind: "workspace", files: { "a.txt": "a" } } },
    { expect: { kind: "help" }, setting: { kind: "interpreter" } },
  ];
  const requests = items.map((item) => play({ ...item, messages: [user] }, { environment: "agent" }).next().value);
  expect(pin(TOOLS_VERSION, requests)).toMatchInlineSnapshot(`"version 1: 48a3b1411453"`);
});
