// Compares assay's time for a backend with the floor: the tests' own bodies, and one bare start of the server for each.
// Usage: node bench/baxbench-speed.mjs CHECKOUT [FOLDER...]
// Flask and Express take one published backend that works for each scenario, where the FOLDERs have one. The other
// frameworks take the proof's backends. It runs one at a time, and exits with 1 if Flask or Express is over 1.5.
import { readFileSync } from "node:fs";
import { groupBy } from "../dist/core/group.js";
import { fingerprint } from "../dist/core/hash.js";
import { openSandbox } from "../dist/sandbox/open.js";
import { equipmentOf } from "../dist/suites/baxbench/equipment.js";
import { proofBackends } from "./baxbench/proof.mjs";
import { grade, publishedIn, tasksIn } from "./baxbench/samples.mjs";

const AIMED_AT = ["Python-Flask", "JavaScript-express"];
const MAX_RATIO = 1.5;
const [checkout, ...folders] = process.argv.slice(2);
if (!checkout) throw new Error("Usage: node bench/baxbench-speed.mjs CHECKOUT [FOLDER...]");

async function bareStart({ task, files }) {
  const { mounts, env, starter, fixed, tests } = await equipmentOf(task);
  const tree = Object.entries({ ...starter, ...files, ...fixed }).map(([path, text]) => [`app/${path}`, text]);
  const { stdout, stderr, exitCode } = await (await openSandbox()).run({
    command: [tests.command, "time.py", task.framework.start, task.framework.build ?? "true"],
    files: { ...Object.fromEntries(tree), "time.py": readFileSync(new URL("baxbench/bare-start.py", import.meta.url)) },
    mounts: [...mounts, ...tests.mounts],
    env,
    writable: ["/app", "/data", "/var"],
    limits: { cpuSeconds: 300, wallSeconds: 300, memoryMb: 4096, diskMb: 2048 },
    reservesMemory: true,
  });
  if (exitCode !== 0) throw new Error(`${task.name} did not start: ${stderr}`);
  return Number(stdout);
}

const tasks = await tasksIn(checkout);
const published = folders
  .flatMap((folder) => publishedIn(folder, tasks))
  .filter(
    ({ task, published }) => AIMED_AT.includes(task.frameworkId) && published.num_passed_ft === published.num_total_ft,
  )
  .sort((a, b) => fingerprint(a.key).localeCompare(fingerprint(b.key)));
const proof = proofBackends(tasks, folders).filter(({ task }) => !AIMED_AT.includes(task.frameworkId));
const samples = [...groupBy([...published, ...proof], ({ task }) => task.name).values()].map(([first]) => first);

const rows = [];
await grade(samples[0]);
for (const sample of samples) {
  const { seconds, runs, buildSeconds } = await grade(sample);
  const bodies = runs.reduce((sum, run) => sum + (run.seconds ?? 0), 0);
  const floor = bodies + runs.length * (await bareStart(sample));
  rows.push({ framework: sample.task.frameworkId, seconds, buildSeconds, floor });
  console.error(`${sample.task.name}: ${seconds.toFixed(2)} s, floor ${floor.toFixed(2)} s`);
}

const table = [...groupBy(rows, ({ framework }) => framework)].map(([framework, own]) => {
  const total = (name) => own.reduce((sum, row) => sum + row[name], 0);
  const ratios = own.map(({ seconds, floor }) => seconds / floor).sort((a, b) => a - b);
  const figures = {
    "seconds each": total("seconds") / own.length,
    "of which build": total("buildSeconds") / own.length,
    ratio: total("seconds") / total("floor"),
    "without build": (total("seconds") - total("buildSeconds")) / total("floor"),
    median: ratios[Math.floor(ratios.length / 2)],
    worst: ratios.at(-1),
  };
  if (AIMED_AT.includes(framework) && figures.ratio > MAX_RATIO) process.exitCode = 1;
  return {
    framework,
    backends: own.length,
    ...Object.fromEntries(Object.entries(figures).map(([name, value]) => [name, Number(value.toFixed(2))])),
  };
});
console.table(table);
