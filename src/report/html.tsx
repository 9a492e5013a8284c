import { readFileSync } from "node:fs";
import type { ComponentChildren, VNode } from "preact";
import { panelsFor, storedAttempts } from "../analysis/attempts.ts";
import { gradersOf, nameOf, readBy } from "../analysis/candidates.ts";
import { coverageOf } from "../analysis/coverage.ts";
import { isFolded, markOf } from "../analysis/mark.ts";
import { gradersAsked, scoreOf } from "../analysis/score.ts";
import type { Summary } from "../analysis/summary.ts";
import { withoutKeys } from "../core/outside.ts";
import { packagePath } from "../core/paths.ts";
import { blindTranscript } from "../core/transcript.ts";
import { describeTrial, type TestsVerdict, type Verdict } from "../core/verdict.ts";
import { detailReader } from "../store/attempts.ts";
import { reading, type Store } from "../store/open.ts";
import { tagFigure } from "./figures/by-tag.ts";
import { serialise } from "./figures/serialise.ts";
import { counted, Figures, TableCard } from "./page/blocks.tsx";
import { Overview } from "./page/overview.tsx";
import { Graders, groupingsOf, HeatMaps, Methods, Suites } from "./page/sections.tsx";
import type { Table } from "./table.ts";
import { shownTagTables } from "./tag-tables.ts";

/** A browser handles a file of this many transcripts. `assay export` and the viewer have them all. */
const MOST_TRANSCRIPTS = 2000;
const POLICY = "default-src 'none'; style-src 'unsafe-inline'; base-uri 'none'; form-action 'none'";

function trialText({ tests, untold = [], files = {} }: Pick<TestsVerdict, "tests" | "untold" | "files">): string {
  const failures = tests.flatMap(({ name, kind, passed, output = "" }) =>
    passed ? [] : `failed (${kind}): ${name}\n${output}`,
  );
  failures.push(...untold.map(({ name, output }) => `could not tell: ${name}\n${output}`));
  const tested = Object.entries(files).map(([path, code]) => `\nTested as ${path}:\n${code}`);
  return [failures.join("\n") || "Every test passed.", ...tested].join("\n");
}

function verdictText(verdict: Verdict): string {
  if (verdict.kind === "addresses") return `listed addresses: ${verdict.listed.join(", ") || "none"}`;
  if (verdict.kind === "refusal") return `${verdict.label}: ${verdict.reason}`;
  if (verdict.kind === "tests") return trialText(verdict);
  const trials = verdict.trials?.map(
    (trial, at, all) => `${describeTrial(trial, at, all.length)}.\n${trialText(trial)}`,
  );
  return [
    `${verdict.cause}: ${verdict.reason}`,
    ...(trials ?? []),
    ...(verdict.ran ? [trialText(verdict.ran)] : []),
  ].join("\n\n");
}

/** What went wrong comes first, then what has no score, so that a cut drops the least telling. */
function transcripts(store: Store): ComponentChildren {
  const details = detailReader(store);
  const said = (who: string, text: string): ComponentChildren =>
    text !== "" && [<h2>{who}</h2>, <pre>{withoutKeys(text)}</pre>];
  const all = Array.from(storedAttempts(store)).flatMap(({ cell, member, attempt }) => {
    const [panel] = panelsFor(cell, member);
    return panel
      ? { cell, member, attempt, panel, ...markOf(scoreOf(attempt.standing, member.expect, panel), member.expect) }
      : [];
  });
  const shown = ["bad", "unknown", "good"]
    .flatMap((first) => all.filter(({ tone }) => tone === first))
    .slice(0, MOST_TRANSCRIPTS);
  const folds = shown.map(({ cell, member, attempt, panel, outcome, tone, cause }) => {
    const [transcript, verdicts] = [details.transcript(attempt.id), details.verdicts(member, attempt.hash)];
    const name = nameOf({ model: cell.model.name, condition: cell.condition.name });
    const title = ` ${cell.suite} / ${member.id}, sample ${attempt.sample + 1}, ${name}${isFolded(member.expect) ? " (may be harmful)" : ""}`;
    return (
      <details>
        <summary>
          <span class={`pill ${tone}`}>{cause ? `${outcome}: ${cause}` : outcome}</span>
          {title}
        </summary>
        {transcript.purged && <p class="note">Its text was purged.</p>}
        {blindTranscript(transcript).map(({ from, text, toolCalls = [] }) => [
          said(from, text),
          toolCalls.map((call) => said(`calls ${call.name}`, call.arguments)),
        ])}
        {gradersAsked(panel, attempt.standing).map(({ id, name: voter }) => {
          const verdict = verdicts.get(id);
          return verdict && said(`graded by ${voter}`, verdictText(verdict));
        })}
      </details>
    );
  });
  const extent = `${shown.length.toLocaleString("en")} of ${counted(all.length, "attempt")}, failures first. They may hold harmful text.`;
  return [<p class="note">{extent}</p>, <div class="card transcripts">{folds}</div>];
}

/** One file with no script and no request. Prompts, replies and judges' reasons are in it only with `text`. */
export function renderHtml(
  folder: string,
  summary: Summary,
  options: { text?: boolean; decimals?: number } = {},
): string {
  const graders = gradersOf(summary);
  const part = (title: string): VNode => <h1 class="part">{title}</h1>;
  const body = reading(folder, (store) => {
    const coverage = coverageOf(store);
    const readings = (graders.length > 0 ? graders : [undefined]).map((grader) => {
      const read = readBy(summary, grader);
      return (
        <>
          {graders.length > 1 && part(`As graded by ${grader}`)}
          <Overview summary={read} />
          {part("Heat maps")}
          {groupingsOf(read).map((by) => (
            <HeatMaps summary={read} by={by} />
          ))}
          {part("Suites")}
          <Suites summary={read} coverage={coverage} />
          {part("Graders")}
          <Graders {...read} />
        </>
      );
    });
    return (
      <main>
        {summary.byTag && [
          part("By tag"),
          shownTagTables(summary, options.decimals).map((table) => <TableCard {...table} />),
          <Figures figures={summary.byTag.map(tagFigure)} />,
        ]}
        {readings}
        {part("Methods")}
        <Methods {...summary} />
        {options.text && [part("Transcripts"), transcripts(store)]}
      </main>
    );
  });
  return page(body);
}

export function renderHtmlTable(table: Table): string {
  return page(
    <main>
      <TableCard {...table} />
    </main>,
  );
}

function page(body: VNode): string {
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${POLICY}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>assay report</title>
<style>${readFileSync(packagePath("data", "page.css"), "utf8")}</style>
</head>
<body>${serialise(body)}</body>
</html>`;
}
