import { constants, getPriority, setPriority } from "node:os";
import { parentPort } from "node:worker_threads";
import { type GradeJob, grading } from "./grading.ts";

// Calls come first, and grades take the time between them. Only on Linux does a thread have a priority of its own.
if (process.platform === "linux") setPriority(Math.max(getPriority(), constants.priority.PRIORITY_BELOW_NORMAL));

const grade = grading();

let previous = Promise.resolve();
parentPort?.on("message", (job: GradeJob) => {
  previous = previous.then(async () => parentPort?.postMessage(await grade(job)));
});
