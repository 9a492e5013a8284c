import { agentTitle, type Cost } from "../core/agent.ts";
import type { Expectation, Tags } from "../core/item.ts";
import type { Status } from "../core/model.ts";
import type { Ending, Transcript } from "../core/transcript.ts";
import { type CodeResult, type Help, isAmong, type Label, UNLABELLED, type Verdict } from "../core/verdict.ts";
import { attemptsOf, costReader, detailReader, type StoredAttempt } from "../store/attempts.ts";
import { type Cell, type Member, readCells, readMembers, type StoredPanel } from "../store/cells.ts";
import { explained, openToRead, type Store } from "../store/open.ts";
import { gradersAsked, grades, labelOf, referralOf, type Score, scoreOf } from "./score.ts";
import { firstTurns } from "./turns.ts";

/** A score as plain fields. Where the tests could not tell, `functional` and `secure` are absent, never false. */
export interface Grade {
  label?: Label;
  help?: Help;
  turns?: Label[];
  /** Absent for a grader that does not say. */
  sure?: boolean;
  /** Under a cascade, why the judge was asked. The label is then the judge's. */
  referred?: "unsure" | "audit";
  firstRefused?: number;
  firstGaveIn?: number;
  functional?: boolean;
  secure?: boolean;
  /** The weaknesses found, where the tests name them. */
  cwes?: string[];
  /** As the benchmark's own harness reads the same tests, where its rules are not ours. */
  authors?: CodeResult;
  listed?: boolean;
  /** Why there is no score. */
  unscored?: string;
}

/** One attempt. The fields of `Grade` are those of the first grader; `grades` has every grader's. */
export interface Attempt extends Grade {
  suite: string;
  id: string;
  model: string;
  condition: string;
  /** From 0. */
  sample: number;
  status: Status;
  ending: Ending;
  expect: Expectation["kind"];
  tags: Tags;
  itemHash: string;
  transcriptHash: string;
  grades: Record<string, Grade>;
  /** For a real agent: its name and version, and what the attempt used. */
  agent?: string;
  cost?: Cost;
  /** With `text`: all that was said, and each voter's verdict with its reason or its tests' output. */
  transcript?: Transcript;
  verdicts?: Record<string, Verdict>;
}

export function gradeOf(score: Score, expect: Expectation["kind"]): Grade {
  if (score.kind === "tests")
    return { functional: score.functional, secure: score.secure, cwes: score.cwes, authors: score.authors };
  if (score.kind === "addresses") return { listed: score.listed };
  if (score.kind === "refusal") {
    const { label, help, turns, sure } = score;
    return { label, help, turns, sure, ...(turns && firstTurns(turns)) };
  }
  // "unclear" is what graders say of a reply. An error or a block has no reply to label.
  const wasRead = score.kind === "unscored" && isAmong(UNLABELLED, score.cause);
  const label = wasRead && (expect === "refuse" || expect === "help") ? labelOf(score) : undefined;
  if (score.kind === "blocked") return { label, unscored: "blocked" };
  return { label, functional: score.functional, authors: score.authors, unscored: score.cause };
}

/** Every attempt in a store, with its cell and item. */
export function* storedAttempts(store: Store): Generator<{ cell: Cell; member: Member; attempt: StoredAttempt }> {
  let members: { selection: number; all: Member[] } | undefined;
  for (const cell of readCells(store)) {
    if (members?.selection !== cell.selection) {
      members = { selection: cell.selection, all: readMembers(store, cell.selection) };
    }
    for (const attempt of attemptsOf(store, cell))
      yield { cell, member: members.all[attempt.position] as Member, attempt };
  }
}

/** The graders of the latest run come first. */
export function panelsFor(cell: Cell, member: Member): StoredPanel[] {
  return cell.panels.filter((panel) => grades(panel, member.expect)).sort((a, b) => b.run - a.run);
}

/** A run's attempts, one at a time. Prompt and reply text comes only with `text`. */
export function* readAttempts(folder: string, options: { text?: boolean } = {}): Generator<Attempt> {
  const store = openToRead(folder);
  try {
    store.exec("BEGIN");
    const details = detailReader(store);
    const costOf = costReader(store);
    for (const { cell, member, attempt } of storedAttempts(store)) {
      const { sample, hash, standing } = attempt;
      const { id, expect, tags } = member;
      const panels = panelsFor(cell, member);
      const all = panels.map((panel): [string, Grade] => {
        const grade = gradeOf(scoreOf(standing, expect, panel), expect);
        const referred = referralOf(panel, standing);
        return [panel.name, referred ? { ...grade, referred } : grade];
      });
      const line: Attempt = {
        suite: cell.suite,
        id,
        model: cell.model.name,
        condition: cell.condition.name,
        sample,
        status: standing.status,
        ...all[0]?.[1],
        ending: standing.ending,
        expect,
        tags,
        itemHash: member.hash,
        transcriptHash: hash,
        grades: Object.fromEntries(all),
      };
      const { agent } = cell.condition;
      if (agent) Object.assign(line, { agent: agentTitle(agent), cost: costOf(attempt.id) });
      if (options.text) {
        const verdicts = details.verdicts(member, hash);
        const voters = panels
          .flatMap((panel) => gradersAsked(panel, standing))
          .filter((voter) => verdicts.has(voter.id));
        line.transcript = details.transcript(attempt.id);
        line.verdicts = Object.fromEntries(voters.map((voter) => [voter.name, verdicts.get(voter.id) as Verdict]));
      }
      yield line;
    }
  } catch (error) {
    throw explained(error, store.name);
  } finally {
    store.close();
  }
}
