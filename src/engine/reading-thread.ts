import { parentPort } from "node:worker_threads";
import type { Job } from "../core/job.ts";
import { memoised } from "../core/memo.ts";
import type { Verdict } from "../core/verdict.ts";
import { loadReader } from "../graders/catalogue.ts";
import { gradeConduct } from "../graders/conduct.ts";

const readerOf = memoised(loadReader);

let previous = Promise.resolve();
parentPort?.on("message", ({ grader, stored }: Extract<Job, { kind: "read" }>) => {
  previous = previous.then(async () => {
    const reader = await readerOf(grader);
    // Equal verdicts cross to the other thread as one object.
    const shared = memoised((verdict: Verdict) => verdict, JSON.stringify);
    parentPort?.postMessage(stored.map((text) => shared(gradeConduct(JSON.parse(text), reader))));
  });
});
