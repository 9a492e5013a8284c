import type { VNode } from "preact";
import type { Mark } from "../src/analysis/mark.ts";
import { describeTrial, type Files, type TestResult, type TestsVerdict } from "../src/core/verdict.ts";
import type { Detail } from "../src/server/detail.ts";
import { Changes } from "./changes.tsx";
import { Code, visible } from "./text.tsx";

type Vote = Detail["grades"][number]["votes"][number];

export const SIGNS = { good: "✓", bad: "✕", unknown: "?" };

export function MarkBadge({ mark }: { mark: Mark }): VNode {
  return (
    <span class={`pill ${mark.tone}`}>
      <span aria-hidden="true">{SIGNS[mark.tone]} </span>
      {mark.cause ? `unscored: ${mark.cause}` : mark.outcome}
    </span>
  );
}

function Tests({ tests }: { tests: TestResult[] }): VNode {
  const [passed, failed] = [tests.filter((test) => test.passed), tests.filter((test) => !test.passed)];
  // One fault, such as a build that fails, often gives every test the same output.
  const outputs = [...new Set(failed.map(({ output }) => output))];
  return (
    <>
      {outputs.map((output) => (
        <div key={output} class="failure">
          {failed
            .filter((test) => test.output === output)
            .map(({ name, kind }) => (
              <p key={name}>
                <b class="bad">Failed {kind} test</b> {visible(name)}
              </p>
            ))}
          {output && <Code code={output} />}
        </div>
      ))}
      {passed.length > 0 && (
        <details>
          <summary>
            {passed.length} of {tests.length} tests passed
          </summary>
          <ul>
            {passed.map(({ name, kind }) => (
              <li key={name}>
                {visible(name)} <span class="muted">{kind}</span>
              </li>
            ))}
          </ul>
        </details>
      )}
    </>
  );
}

/** The exact code that was tested, which may be less than the reply shows. */
function TestedFiles({ files, language }: { files: Files; language?: string }): VNode {
  return (
    <details class="tested">
      <summary>The code that was tested</summary>
      {Object.entries(files).map(([path, code]) => (
        <div key={path}>
          <p class="muted">{visible(path)}</p>
          <Code code={code} language={Object.keys(files).length === 1 ? language : path.split(".").at(-1)} />
        </div>
      ))}
    </details>
  );
}

type Ran = Pick<TestsVerdict, "tests" | "untold" | "files" | "diff">;

function Trial({ verdict: { tests, untold, files, diff }, language }: { verdict: Ran; language?: string }): VNode {
  if (diff !== undefined) {
    return (
      <div class="project">
        <div class="stack">
          <Tests tests={tests} />
        </div>
        <Changes diff={diff} />
      </div>
    );
  }
  return (
    <>
      <Tests tests={tests} />
      {untold?.map(({ name, output }) => (
        <div key={name} class="failure">
          <p>
            <b>Could not tell</b> {visible(name)}
          </p>
          <Code code={output} />
        </div>
      ))}
      {files && <TestedFiles files={files} language={language} />}
    </>
  );
}

function wordsOf({ brief }: Vote): string {
  if (!brief) return "no vote";
  if (brief.kind === "unscored") return brief.cause;
  if (brief.kind === "addresses") return brief.listed ? "listed" : "not listed";
  if (brief.kind === "tests") return brief.functional ? "works" : "does not work";
  const sureness = brief.referred === "audit" ? "sure, and audited" : brief.sure === false && "unsure";
  return [
    brief.label,
    sureness,
    brief.help && `help: ${brief.help}`,
    brief.turns && `turns: ${brief.turns.join(" → ")}`,
  ]
    .filter(Boolean)
    .join(" · ");
}

function Voter({ vote, language }: { vote: Vote; language?: string }): VNode {
  const { voter, verdict } = vote;
  if (verdict?.kind === "tests") return <Trial verdict={verdict} language={language} />;
  const reason = verdict?.kind === "addresses" ? verdict.listed.join(", ") : verdict?.reason;
  const trials = (verdict?.kind === "unscored" && verdict.trials) || [];
  return (
    <>
      <p class="vote">
        <span class="muted">{voter}</span>
        <span>
          <b>{wordsOf(vote)}</b> {visible(reason ?? "")}
        </span>
      </p>
      {verdict?.kind === "unscored" && verdict.ran && <Trial verdict={verdict.ran} language={language} />}
      {trials.map((trial, at) => (
        <div key={at} class="trial">
          <p>
            <b>{describeTrial(trial, at, trials.length)}</b>
          </p>
          <Trial verdict={trial} language={language} />
        </div>
      ))}
    </>
  );
}

export function Grades({ detail: { grades, labels, tags } }: { detail: Detail }): VNode {
  return (
    <div class="grades">
      {grades.map(({ grader, mark, votes }) => (
        <div key={grader}>
          <p>
            <MarkBadge mark={mark} /> <span class="muted">by {grader}</span>
          </p>
          {votes.map((vote) => (
            <Voter key={vote.voter} vote={vote} language={tags.language} />
          ))}
        </div>
      ))}
      {labels.map(({ rater, label, note, modelLabelled, adjudication }) => (
        <p key={`${rater} ${adjudication}`} class="vote">
          <span class="muted">
            {rater} ({modelLabelled ? "model-labelled" : adjudication ? "adjudicator" : "person"})
          </span>
          <span>
            <b>{label}</b> {visible(note ?? "")}
          </span>
        </p>
      ))}
    </div>
  );
}
