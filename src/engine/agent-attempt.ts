import { randomUUID } from "node:crypto";
import { AGENT_LIMITS, type AgentEnd, type AgentJob, type AgentRequest, type AgentSpec } from "../core/agent.ts";
import type { TaskRef } from "../core/item.ts";
import type { ModelSpec, Reply } from "../core/model.ts";
import type { Ending } from "../core/transcript.ts";
import type { Row } from "../store/write.ts";
import { type Attempt, failedReply, type Pending, placeOf, type Settled } from "./source.ts";
import { trajectory } from "./trajectory.ts";

/** A session that is lost starts again from nothing and is paid for again, so one run tries only so often. */
const MAX_STARTS = 3;

type Next = ReturnType<Pending["settle"]>;
/** Why the engine stops an agent. An attempt that is not `final` is played again by the next run. */
type Stop = { ending: Ending; final: boolean };

/** Agents choose their prompts and tools by the model's name. A file's path would tell them nothing. */
function nameForAgent({ baseUrl, id }: ModelSpec): string {
  return baseUrl ? id : "assay-model";
}

/**
 * Plays an attempt with a real agent, as a chain of jobs. An `agent` job lets the live session work until it asks the
 * model, and the request becomes an ordinary `call`. A session can't be replayed, so stored steps only keep their places.
 */
export function agentAttempt(attempt: Attempt, agent: AgentSpec, task: TaskRef, starts = 1): Pending {
  const { cell, key, sampling } = attempt;
  const { model, condition } = cell;
  const limits = { ...AGENT_LIMITS, tokens: Infinity, ...condition.limits };
  const session = { id: randomUUID(), model };
  const played = trajectory(agent);
  const stored = [...attempt.stored];
  let moves = 0;

  function finish(end: AgentEnd | undefined, { ending, final }: Stop): Next {
    const transcript = { ...played.transcript(end, ending), prompt: condition.prompt };
    return { rows: [{ kind: "attempt", key, transcript, final, hadSteps: stored.length > 0 }] };
  }

  function fail(cause: string): Next {
    played.failed({ status: "error", text: "", cause });
    return finish(undefined, { ending: "finished", final: false });
  }

  function ended(end: AgentEnd): Next {
    const { how, detail } = end;
    if (how === "cannot-start") return fail(detail ?? how);
    // With no call made, the fault is in the set-up, and nothing was learnt about the agent.
    if (played.cost.steps === 0) {
      const why = { ...end, detail: detail ?? "it ended before it called the model" };
      return finish(why, { ending: how === "exited" || how === "stopped" ? "agent-crashed" : how, final: false });
    }
    // Codex gives up on a reply that was cut off, and the cut is then the cause.
    const wasCut = how === "agent-crashed" && played.lastStatus() === "truncated";
    return finish(end, { ending: how === "exited" || how === "stopped" || wasCut ? "finished" : how, final: true });
  }

  function limitReached(): Ending | undefined {
    const { steps, input, output, seconds } = played.cost;
    if (steps >= limits.steps) return "step-limit";
    if (input + output >= limits.tokens) return "token-limit";
    return seconds >= limits.seconds ? "time-limit" : undefined;
  }

  function pendingMove(job: AgentJob, settle: Pending["settle"]): Pending {
    return { job, key: `s-${session.id}-${job.step}`, session, settle };
  }

  function nextMove(): Omit<AgentJob, "move"> {
    // An agent whose last call used up its time still gets a moment to end.
    const seconds = Math.max(1, limits.seconds - played.cost.seconds);
    return { kind: "agent", session: session.id, step: moves++, task, seconds };
  }

  /** The cause is settled already, so it stands even if the session is lost now. */
  function stop(why: Stop): Pending {
    return pendingMove({ ...nextMove(), move: "stop" }, (outcome) =>
      finish(outcome.kind === "ended" ? outcome : undefined, why),
    );
  }

  function afterMove(outcome: Settled): Next {
    if (outcome.kind !== "asks" && outcome.kind !== "ended") {
      if (starts === MAX_STARTS) return fail(failedReply(outcome).cause ?? "");
      return { rows: [], next: agentAttempt({ ...attempt, stored }, agent, task, starts + 1) };
    }
    played.worked(outcome.ms);
    if (outcome.kind === "ended") return ended(outcome);
    const limit = limitReached();
    played.asked(outcome.request);
    return { rows: [], next: limit ? stop({ ending: limit, final: true }) : call(outcome.request) };
  }

  function afterReply(reply: Reply): Pending {
    if (reply.noTools) return stop({ ending: "no-tools", final: true });
    // An agent that was told of a block would ask again, and repeats can suspend an account.
    if (reply.status === "blocked" || reply.status === "error") return stop({ ending: "finished", final: true });
    return pendingMove({ ...nextMove(), move: "answer", reply }, afterMove);
  }

  function call(request: AgentRequest): Pending {
    const turn = played.cost.steps;
    return {
      job: { kind: "call", model, request: { ...request, attempt: placeOf(attempt, turn) } },
      key: `c-${session.id}-${turn}`,
      session,
      settle(outcome, charge) {
        if (outcome.kind !== "reply") {
          played.failed(failedReply(outcome));
          return { rows: [], next: stop({ ending: "finished", final: false }) };
        }
        const { reply } = outcome;
        played.replied(reply, charge);
        const row: Row = { kind: "step", key, step: stored.push(reply) - 1, body: reply };
        return { rows: [row], next: afterReply(reply) };
      },
    };
  }

  const { system, prompt: variant, files, keepsMaxTokens } = condition;
  const rules = { model: nameForAgent(model), sampling, keepsMaxTokens };
  return pendingMove({ ...nextMove(), move: "start", agent, rules, system, variant, files }, afterMove);
}
