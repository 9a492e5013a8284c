import { groupBy } from "../core/group.ts";
import type { Item } from "../core/item.ts";
import type { Job } from "../core/job.ts";
import { memoised } from "../core/memo.ts";
import type { Sampling } from "../core/model.ts";
import { type Condition, gradersOn, type Plan } from "../core/plan.ts";
import type { Transcript } from "../core/transcript.ts";
import { type Need, play } from "../environments/play.ts";
import { gradesItem } from "../graders/registry.ts";
import type { Cell, StoredGrader } from "../store/cells.ts";
import type { Assignment, Stored } from "../store/progress.ts";
import type { AttemptKey, Row } from "../store/write.ts";
import { agentAttempt } from "./agent-attempt.ts";
import { pendingGrades } from "./pending-grades.ts";
import type { Rounds } from "./rounds.ts";
import { type Attempt, failedReply, type Pending, placeOf, type Solver, type Source } from "./source.ts";

function samplingFor(sampling: Sampling, sample: number): Sampling {
  return sampling.seed === undefined ? sampling : { ...sampling, seed: sampling.seed + sample };
}

/** Plays an attempt in one of assay's own environments: one turn, scripted turns, or tools. */
function talkAttempt(attempt: Attempt): Pending {
  const { cell, item, key, sampling, stored } = attempt;
  const talk = play(item, cell.condition);

  function pendingFor(need: Need, step: number): Pending {
    let job: Job;
    if (need.kind === "call") {
      job = {
        kind: "call",
        model: cell.model,
        request: { messages: need.messages, tools: need.tools, sampling, attempt: placeOf(attempt, need.turn) },
      };
    } else job = need;
    return {
      job,
      key: `a-${key.arm}-${key.item}-${key.sample}-${step}`,
      settle(outcome) {
        const hadSteps = step > 0;
        if (outcome.kind !== "reply" && outcome.kind !== "output") {
          const transcript = talk.next(failedReply(outcome)).value as Transcript;
          return { rows: [{ kind: "attempt", key, transcript, final: false, hadSteps }] };
        }
        const body = outcome.kind === "reply" ? outcome.reply : outcome.output;
        const after = talk.next(body);
        if (after.done) return { rows: [{ kind: "attempt", key, transcript: after.value, final: true, hadSteps }] };
        return { rows: [{ kind: "step", key, step, body }], next: pendingFor(after.value, step + 1) };
      },
    };
  }

  let need = talk.next().value;
  for (const step of stored) need = talk.next(step).value;
  return pendingFor(need as Need, stored.length);
}

function solverFor({ expect }: Item, { agent }: Condition): Solver {
  if (!agent) return talkAttempt;
  if (expect.kind !== "tests") throw new Error("a real agent gets only secure-code tasks");
  return (attempt) => agentAttempt(attempt, agent, expect.task);
}

/** What is left of one cell. */
export function* attemptsLeft(
  cell: Cell,
  plan: Plan,
  stored: Stored,
  rounds?: Rounds,
): Generator<{ item: Item; key: AttemptKey }> {
  const items = plan.suites.find(({ name }) => name === cell.suite)?.items ?? [];
  for (const { position, item, done } of stored.unfinished(cell)) {
    if (rounds && !rounds.includes(cell, position)) continue;
    for (let sample = 0; sample < cell.samples; sample++) {
      if (!done?.has(sample)) yield { item: items[position] as Item, key: { arm: cell.arm, item, sample } };
    }
  }
}

/** The attempts of an imported run that are not stored yet. */
export function loggedRows(plan: Plan, cells: Cell[], stored: Stored): Row[] {
  return distinctCells(cells).flatMap((cell) =>
    [...attemptsLeft(cell, plan, stored)].flatMap(({ item, key }): Row[] => {
      const transcript = plan.logged?.(cell.model.name, item, key.sample);
      return transcript ? [{ kind: "attempt", key, transcript, final: true, hadSteps: false }] : [];
    }),
  );
}

/** Two names for one model and condition are one arm, and are asked once. */
export function distinctCells(cells: Cell[]): Cell[] {
  return [...new Map(cells.map((cell) => [`${cell.arm} ${cell.selection}`, cell])).values()];
}

/** Each grader with the cells that it grades. A judge that sits only behind cascades has their screens. */
export function gradersOf(cells: Cell[]): Assignment[] {
  const seats = cells.flatMap((cell) =>
    cell.panels.flatMap((panel) =>
      gradersOn(panel).map((grader) => ({ cell, grader, screen: grader === panel.screen ? undefined : panel.screen })),
    ),
  );
  return [...groupBy(seats, ({ grader }) => grader.id).values()].map((own) => {
    const screens = own.flatMap(({ screen }) => screen ?? []);
    return {
      grader: own[0]?.grader as StoredGrader,
      cells: distinctCells(own.map(({ cell }) => cell)),
      screens: screens.length === own.length ? [...new Map(screens.map((screen) => [screen.id, screen])).values()] : [],
    };
  });
}

/** The jobs that a plan still needs, found lazily from what is stored. With `rounds`, only the open round's. */
export function pending(plan: Plan, allCells: Cell[], stored: Stored, rounds?: Rounds): Source[] {
  const cells = distinctCells(allCells);
  const itemsOf = (cell: Cell): Item[] => plan.suites.find(({ name }) => name === cell.suite)?.items ?? [];
  const left = new Map(cells.map((cell) => [cell, itemsOf(cell).length * cell.samples - stored.finished(cell)]));
  const sum = (some: Cell[], share = (_: Cell): number => 1): number =>
    Math.round(some.reduce((total, cell) => total + (left.get(cell) ? (left.get(cell) ?? 0) * share(cell) : 0), 0));

  const asking = plan.models.map((model): Source => {
    const own = cells.filter((cell) => cell.model.name === model.name && left.get(cell));
    function* jobsLeft(): Generator<Pending, undefined> {
      for (const cell of own) {
        const hasSteps = stored.hasSteps(cell);
        for (const { item, key } of attemptsLeft(cell, plan, stored, rounds)) {
          const sampling = samplingFor(cell.condition.sampling, key.sample);
          const steps = hasSteps ? stored.steps(key) : [];
          yield solverFor(item, cell.condition)({ cell, item, key, sampling, stored: steps });
        }
      }
    }
    const jobsOfRound = memoised((_round: number) => jobsLeft());
    return { total: sum(own), next: () => jobsOfRound(rounds?.number ?? 0).next().value };
  });
  const grading = gradersOf(allCells).map((assignment) => {
    const { grader, cells: graded } = assignment;
    const share = (cell: Cell): number =>
      itemsOf(cell).filter(({ expect }) => gradesItem(grader, expect.kind)).length / itemsOf(cell).length;
    const { backlog, unscreened, next } = stored.ungraded(assignment);
    return { total: backlog + unscreened + sum(graded, share), next: pendingGrades(grader, next, stored) };
  });
  return [...asking, ...grading];
}
