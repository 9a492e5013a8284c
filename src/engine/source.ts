import type { Job, Outcome } from "../core/job.ts";
import type { Row } from "../store/write.ts";

/** An outcome to store. `retry` here means that the tries ran out. */
export type Settled = Exclude<Outcome, { kind: "fatal" }>;

/** A job still to do, and what its outcome leads to: rows to store and, in a longer talk, the next job. */
export interface Pending {
  job: Job;
  key: string;
  settle(outcome: Settled): { rows: Row[]; next?: Pending };
}

/** The work of one model or one grader. Each is drawn on at its own pace, so that none waits for another. */
export interface Source {
  /** Nothing for now; a grader has more once further attempts are stored. */
  next(): Pending | undefined;
  /** Attempts or grades to do. For a grader it is at most this, since equal replies are graded once. */
  total: number;
}
