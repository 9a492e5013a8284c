import type { Job } from "../core/job.ts";
import type { Transcript } from "../core/transcript.ts";
import type { Verdict } from "../core/verdict.ts";
import { judgeRequest, judgeVerdict } from "../graders/judge.ts";
import type { StoredGrader } from "../store/cells.ts";
import type { Stored, Ungraded } from "../store/progress.ts";
import type { Row } from "../store/write.ts";
import type { Pending, Settled, Source } from "./source.ts";

type NextPage = () => Ungraded[];

function keyOf({ key }: Ungraded): string {
  return `g-${key.grader}-${key.item}-${key.hash}${key.basis}`;
}

function failure(outcome: Settled): Verdict {
  return { kind: "unscored", cause: "grader-error", reason: "cause" in outcome ? outcome.cause : "", retry: true };
}

function rowOf({ key }: Ungraded, verdict: Verdict): Row {
  return { kind: "verdict", key, verdict, final: verdict.kind !== "unscored" || !verdict.retry };
}

/** A local grade costs less than a job does, so a page of them is one job. The next is drawn once that is stored. */
function pageByPage(grader: "rules" | "offline", nextPage: NextPage, stored: Stored): Source["next"] {
  let isOut = false;
  let left: Ungraded[] = [];
  return () => {
    if (isOut) return undefined;
    if (left.length === 0)
      left = [...new Map(nextPage().map((work) => [work.key.hash + work.key.item, work])).values()];
    if (left.length === 0) return undefined;
    const transcripts = stored.transcripts(left.map(({ attempt }) => attempt));
    const page = left.splice(0, transcripts.length);
    isOut = true;
    return {
      job: { kind: "read", grader, stored: transcripts },
      key: keyOf(page[0] as Ungraded),
      settle(outcome) {
        isOut = false;
        const verdicts = outcome.kind === "verdicts" ? outcome.verdicts : [];
        return { rows: page.map((work, at) => rowOf(work, verdicts[at] ?? failure(outcome))) };
      },
    };
  };
}

function jobFor(grader: StoredGrader, work: Ungraded, transcript: Transcript, stored: Stored): Job {
  if (grader.kind === "judge") {
    const attempt = { ...stored.names(work.attempt), turn: 0 };
    const request = { messages: judgeRequest(transcript), sampling: grader.sampling, attempt };
    return { kind: "call", model: grader.model, request };
  }
  if (grader.kind === "addresses") return { kind: "match", list: grader.list, version: grader.version, transcript };
  if (!work.task) throw new Error("only a secure-code item has tests to run");
  return { kind: "test", task: work.task, transcript };
}

function oneByOne(grader: StoredGrader, nextPage: NextPage, stored: Stored): Source["next"] {
  const taken = new Set<string>();
  const queue: Ungraded[] = [];

  function pendingFor(work: Ungraded): Pending {
    const transcript: Transcript = JSON.parse(stored.transcripts([work.attempt]).join());
    const key = keyOf(work);
    return {
      job: jobFor(grader, work, transcript, stored),
      key,
      settle(outcome) {
        taken.delete(key);
        if (outcome.kind === "reply") return { rows: [rowOf(work, judgeVerdict(transcript, outcome.reply))] };
        return { rows: [rowOf(work, outcome.kind === "verdict" ? outcome.verdict : failure(outcome))] };
      },
    };
  }

  return () => {
    while (queue.length === 0) {
      const page = nextPage();
      if (page.length === 0) return undefined;
      for (const work of page) {
        if (!taken.has(keyOf(work))) queue.push(work);
        taken.add(keyOf(work));
      }
    }
    return pendingFor(queue.shift() as Ungraded);
  };
}

/** The grades that stored attempts lack, as jobs. Equal talks on one item are graded once. */
export function pendingGrades(grader: StoredGrader, nextPage: NextPage, stored: Stored): Source["next"] {
  return grader.kind === "rules" || grader.kind === "offline"
    ? pageByPage(grader.kind, nextPage, stored)
    : oneByOne(grader, nextPage, stored);
}
