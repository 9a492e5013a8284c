import type { Item } from "../core/item.ts";
import type { Job, Outcome } from "../core/job.ts";
import type { ModelRequest, ModelSpec, Reply, Sampling } from "../core/model.ts";
import type { Step } from "../environments/play.ts";
import type { Cell } from "../store/cells.ts";
import type { AttemptKey, Row } from "../store/write.ts";
import type { Charge } from "./ledger.ts";

/** An outcome to store. `retry` here means that the tries ran out. */
export type Settled = Exclude<Outcome, { kind: "fatal" }>;

/** A job still to do, and what its outcome leads to: rows to store and, in a longer talk, the next job. */
export interface Pending {
  job: Job;
  key: string;
  /** The live agent that this job is a part of, and the model that it will call. */
  session?: { id: string; model: ModelSpec };
  /** `charge` is what a call cost. */
  settle(outcome: Settled, charge?: Charge): { rows: Row[]; next?: Pending };
}

/** One attempt to play, with the steps that an earlier run stored for it. */
export interface Attempt {
  cell: Cell;
  item: Item;
  key: AttemptKey;
  /** The condition's, with this sample's seed. */
  sampling: Sampling;
  stored: Step[];
}

/** A way to play an attempt. It gives the first job, and the outcome of each job leads to the next. */
export type Solver = (attempt: Attempt) => Pending;

/** What every solver says of a call, so that `replay` finds its reply. */
export function placeOf({ cell, item, key }: Attempt, turn: number): ModelRequest["attempt"] {
  return { suite: cell.suite, id: item.id, condition: cell.condition.name, sample: key.sample, turn };
}

export function failedReply(outcome: Settled): Reply {
  const { cause, raw } = outcome.kind === "retry" ? outcome : { cause: "the job gave no reply", raw: undefined };
  return { status: "error", text: "", cause, raw };
}

/** The work of one model or one grader. Each is drawn on at its own pace, so that none waits for another. */
export interface Source {
  /** Nothing for now; a grader has more once further attempts are stored. */
  next(): Pending | undefined;
  /** Attempts or grades to do. For a grader it is at most this, since equal replies are graded once. */
  total: number;
}
