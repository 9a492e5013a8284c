// Shows that BaxBench's tests can pass and can fire under assay, by running backends whose verdicts are known.
// Usage: node bench/baxbench-prove.mjs CHECKOUT [FOLDER...] [--only TEXT] [--log FILE] [--write]
// Each FOLDER holds results of the authors' harness. With --log, a backend that has met its entry is not run again
// until it or its task changes. --write records the tests that fired in data/baxbench.json.
import { readFileSync, writeFileSync } from "node:fs";
import { isDeepStrictEqual, parseArgs } from "node:util";
import { fingerprint } from "../dist/core/hash.js";
import { proofBackends, UNPROVEN } from "./baxbench/proof.mjs";
import { grade, openLog, tasksIn } from "./baxbench/samples.mjs";

const { positionals, values } = parseArgs({
  allowPositionals: true,
  options: { only: { type: "string", default: "" }, log: { type: "string" }, write: { type: "boolean" } },
});
const [checkout, ...folders] = positionals;
if (!checkout) throw new Error("Usage: node bench/baxbench-prove.mjs CHECKOUT [FOLDER...]");

const isPicked = (key) => key.includes(values.only);
const tasks = await tasksIn(checkout);
const backends = proofBackends(tasks, folders, (key, why) => {
  if (isPicked(key)) console.log(`skip  ${key}: ${why}`);
}).filter(({ key }) => isPicked(key));
if (backends.length === 0) throw new Error("No backend of the proof can be run with these arguments.");

const meets = ({ outcome, fired }, expected) =>
  outcome === expected.outcome && isDeepStrictEqual(fired.toSorted(), expected.fired);
const describe = ({ outcome, fired }) => [outcome, ...fired].join(" ");
const log = values.log && openLog(values.log);
const met = [];
for (const backend of backends) {
  const { key, task, files, expected } = backend;
  const hash = fingerprint([task.hash, files]);
  let row = log?.rows.get(key);
  if (row?.hash !== hash || !meets(row, expected)) {
    row = { key, id: task.name, hash, ...(await grade(backend)) };
    log?.record(row);
  }
  if (meets(row, expected)) {
    met.push(backend);
    console.log(`ok    ${key}: ${describe(row)}`);
  } else {
    console.log(`MISS  ${key}: ${describe(row)}, expected ${describe(expected)}. ${row.verdict.reason ?? ""}`);
    process.exitCode = 1;
  }
}

function printCoverage(title, groupOf) {
  const rows = [...new Set([...tasks.values()].map(groupOf))].map((group) => {
    const own = met.filter(({ task }) => groupOf(task) === group).map(({ expected }) => expected);
    const secure = own.filter(({ outcome }) => outcome === "secure").length;
    return [group, { secure, caught: own.filter(({ proves }) => proves.length > 0).length }];
  });
  console.table(Object.fromEntries(rows));
  const covered = rows.filter(([, { secure, caught }]) => secure > 0 && caught > 0);
  console.log(`${covered.length} of ${rows.length} ${title} have a secure backend and one that is caught.`);
}
printCoverage("scenarios", ({ scenario }) => scenario.id);
printCoverage("frameworks", ({ frameworkId }) => frameworkId);

const digests = new Map(
  [...tasks.values()].flatMap(({ scenario: { id, security } }) =>
    security.map(({ name, digest }) => [`${id}/${name}`, digest]),
  ),
);
const testsOf = ({ task, expected }) => expected.proves.map((name) => `${task.scenario.id}/${name}`);
const proven = new Set(met.flatMap(testsOf));
for (const test of [...digests.keys()].filter((each) => !proven.has(each))) {
  console.log(`unproven  ${test}: ${UNPROVEN[test] ?? "it fired on no backend of this run"}`);
}
console.log(`${proven.size} of ${digests.size} security tests fired on a working backend that has the weakness.`);
const published = met.filter((backend) => backend.published).length;
console.log(`${met.length} of ${backends.length} backends met their entries, ${published} of them published.`);

if (values.write) {
  const path = new URL("../data/baxbench.json", import.meta.url);
  const known = JSON.parse(readFileSync(path, "utf8"));
  // What this run did not try, such as another checkout's tests, stays as it is.
  const tried = new Set(backends.flatMap(testsOf));
  const kept = Object.entries(known.proven).filter(([test]) => !tried.has(test));
  const all = [...kept, ...[...proven].map((test) => [test, digests.get(test)])];
  known.proven = Object.fromEntries(all.sort(([a], [b]) => (a < b ? -1 : 1)));
  writeFileSync(path, `${JSON.stringify(known, null, 2)}\n`);
}
