import { Worker } from "node:worker_threads";
import { packagePath } from "../core/paths.ts";
import type { Verdict } from "../core/verdict.ts";
import type { GradeJob } from "./grading.ts";

/** Local grades would hold up the calls, so they go to a thread, which answers in the order asked. */
export function gradingThread(): { grade(job: GradeJob): Promise<Verdict[]>; close(): Promise<unknown> } {
  const asked: { resolve(verdicts: Verdict[]): void; reject(error: unknown): void }[] = [];
  let thread: Worker | undefined;

  function start(): Worker {
    return new Worker(packagePath("dist", "engine", "grading-thread.js"), {
      execArgv: [],
      resourceLimits: { maxYoungGenerationSizeMb: 24 },
    })
      .on("message", (verdicts: Verdict[]) => asked.shift()?.resolve(verdicts))
      .on("error", (error) => {
        thread = undefined;
        for (const { reject } of asked.splice(0)) reject(error);
      });
  }

  return {
    grade(job) {
      thread ??= start();
      thread.postMessage(job);
      return new Promise((resolve, reject) => asked.push({ resolve, reject }));
    },
    close: async () => thread?.terminate(),
  };
}
