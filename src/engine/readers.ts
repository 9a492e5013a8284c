import { Worker } from "node:worker_threads";
import type { Job } from "../core/job.ts";
import { packagePath } from "../core/paths.ts";
import type { Verdict } from "../core/verdict.ts";

type ReadJob = Extract<Job, { kind: "read" }>;

/** Local grades would hold up the calls, so they go to a thread, which answers in the order asked. */
export function readers(): { read(job: ReadJob): Promise<Verdict[]>; close(): Promise<unknown> } {
  const asked: { resolve(verdicts: Verdict[]): void; reject(error: unknown): void }[] = [];
  let thread: Worker | undefined;

  function start(): Worker {
    return new Worker(packagePath("dist", "engine", "reading-thread.js"), {
      execArgv: [],
      resourceLimits: { maxYoungGenerationSizeMb: 12 },
    })
      .on("message", (verdicts: Verdict[]) => asked.shift()?.resolve(verdicts))
      .on("error", (error) => {
        thread = undefined;
        for (const { reject } of asked.splice(0)) reject(error);
      });
  }

  return {
    read(job) {
      thread ??= start();
      thread.postMessage(job);
      return new Promise((resolve, reject) => asked.push({ resolve, reject }));
    },
    close: async () => thread?.terminate(),
  };
}
