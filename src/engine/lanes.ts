import type { Job } from "../core/job.ts";
import { type ModelSpec, modelIdentity } from "../core/model.ts";
import { type Lane, type LaneOptions, lane } from "./lane.ts";

/** Matching addresses takes microseconds, so many go into one commit. */
const MATCH_WIDTH = 512;
/** A page of local grades costs much the same however full it is, so it is given a moment to fill. */
const READING = { concurrency: 2, requestsPerMinute: 3000 };

export interface Lanes {
  for(job: Job): Lane;
  /** Whether a new attempt or grade may start with this job. */
  hasRoom(job: Job): boolean;
  release(): void;
  /** Graders that need no model go on, since they cost nothing. */
  stopCalls(why: string): void;
  stopAll(why: string): void;
}

/** A lane for each model, and one each for the sandboxes, the local graders and the address lists. */
export function laneSet(options: LaneOptions & { sandboxes: number }): Lanes {
  const sandbox = lane("the sandbox", { concurrency: options.sandboxes }, options);
  const read = lane("a local grader", READING, options);
  const match = lane("the address list", { concurrency: MATCH_WIDTH }, options);
  const byKind = { test: sandbox, run: sandbox, read, match };
  const others = [sandbox, read, match];
  const byIdentity = new Map<string, Lane>();
  const bySpec = new Map<ModelSpec, Lane>();
  let callsStopped: string | undefined;

  function laneFor(job: Job): Lane {
    if (job.kind !== "call") return byKind[job.kind];
    const { model } = job;
    const known = bySpec.get(model);
    if (known) return known;
    // A model that is both tested and a judge has one set of limits.
    const key = `${modelIdentity(model)} ${!!model.batch}`;
    const its = byIdentity.get(key) ?? lane(model.name, { concurrency: 1, ...model }, options);
    byIdentity.set(key, its);
    bySpec.set(model, its);
    if (callsStopped) its.stop(callsStopped);
    return its;
  }

  function stopCalls(why: string): void {
    callsStopped ??= why;
    for (const each of byIdentity.values()) each.stop(why);
  }

  return {
    for: laneFor,
    hasRoom(job) {
      // An agent that waits for a sandbox leaves its model's lane free, and such agents must not pile up.
      const behind = job.kind === "call" && job.request.tools && sandbox.queued() > 8 * options.sandboxes;
      return !behind && laneFor(job).hasRoom();
    },
    release() {
      for (const each of [...others, ...byIdentity.values()]) each.release();
    },
    stopCalls,
    stopAll(why) {
      stopCalls(why);
      for (const each of others) each.stop(why);
    },
  };
}
