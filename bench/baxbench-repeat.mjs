// Grades the proof's backends again and again beside busy processes, and counts the verdicts that change.
// Usage: node bench/baxbench-repeat.mjs CHECKOUT [FOLDER...] [--only TEXT]... [--repeats 10] [--busy 2] [--jobs 4]
// --only takes the backends whose task or key has one of the texts. It exits with 1 if any result differs.
import { spawn } from "node:child_process";
import { loadavg } from "node:os";
import { parseArgs } from "node:util";
import pLimit from "p-limit";
import { proofBackends } from "./baxbench/proof.mjs";
import { grade, tasksIn } from "./baxbench/samples.mjs";

const option = (value) => ({ type: "string", default: value });
const { positionals, values } = parseArgs({
  allowPositionals: true,
  options: { only: { type: "string", multiple: true }, repeats: option("10"), busy: option("2"), jobs: option("4") },
});
const [checkout, ...folders] = positionals;
if (!checkout) throw new Error("Usage: node bench/baxbench-repeat.mjs CHECKOUT [FOLDER...]");

const backends = proofBackends(await tasksIn(checkout), folders).filter(
  ({ key, task }) => values.only?.some((text) => `${task.name} ${key}`.includes(text)) ?? true,
);
const busy = Array.from({ length: Number(values.busy) }, () => spawn("sh", ["-c", "while :; do :; done"]));
process.on("exit", () => busy.map((each) => each.kill()));

const runs = Array.from({ length: Number(values.repeats) }, () => backends).flat();
const loads = [];
let flips = 0;
await pLimit(Number(values.jobs)).map(runs, async (backend) => {
  const { outcome, fired, verdict } = await grade(backend);
  loads.push(loadavg()[0]);
  const { expected, key } = backend;
  if (outcome === expected.outcome && fired.sort().join() === expected.fired.join()) return;
  flips++;
  console.log(
    `${key}: expected ${expected.outcome} [${expected.fired}], got ${outcome} [${fired}] ${verdict.reason ?? ""}`,
  );
});
const load = loads.reduce((sum, each) => sum + each, 0) / loads.length;
console.log(
  `${flips} of ${runs.length} results differ, for ${backends.length} backends at a mean load of ${load.toFixed(1)}.`,
);
process.exit(flips > 0 ? 1 : 0);
