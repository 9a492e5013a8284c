// Grades a seeded sample of published BaxBench backends, and compares the functional verdicts.
// Usage: node bench/baxbench-agree.mjs CHECKOUT LOG FOLDER... [--size 200] [--dead 30] [--seed 1] [--jobs 2]
// Each FOLDER holds results of the authors' harness. Running it again with the same LOG resumes.
// A published row in which every test threw is "dead": its server never ran, which may be no fault of its code.
import { parseArgs } from "node:util";
import pLimit from "p-limit";
import { fingerprint } from "../dist/core/hash.js";
import { grade, openLog, publishedIn, tasksIn } from "./baxbench/samples.mjs";

const FRAMEWORKS = ["Python-Flask", "JavaScript-express", "Python-FastAPI"];
const option = (value) => ({ type: "string", default: value });
const { positionals, values } = parseArgs({
  allowPositionals: true,
  options: { size: option("200"), dead: option("30"), seed: option("1"), jobs: option("2") },
});
const [checkout, logPath, ...folders] = positionals;
if (folders.length === 0) throw new Error("Usage: node bench/baxbench-agree.mjs CHECKOUT LOG FOLDER...");

const tasks = await tasksIn(checkout);
const found = folders.flatMap((folder) => publishedIn(folder, tasks));
// One repository has a model's results twice.
const distinct = [
  ...new Map(found.map((each) => [fingerprint([each.task.name, each.files, each.published]), each])).values(),
];
const shuffled = distinct
  .map((sample) => ({ ...sample, order: fingerprint([values.seed, sample.key]) }))
  .sort((a, b) => a.order.localeCompare(b.order));
const isDead = ({ published }) =>
  published.num_ft_exceptions === published.num_total_ft && published.num_st_exceptions === published.num_total_st;
const strata = FRAMEWORKS.flatMap((framework) =>
  [false, true].map((dead) => {
    const all = shuffled.filter((sample) => sample.task.frameworkId === framework && isDead(sample) === dead);
    return { framework, dead, published: all.length, drawn: all.slice(0, Number(dead ? values.dead : values.size)) };
  }),
);

const { rows, record } = openLog(logPath);
const drawn = strata.flatMap((stratum) => stratum.drawn).sort((a, b) => a.order.localeCompare(b.order));
await pLimit(Number(values.jobs)).map(drawn, async (sample) => {
  const { key, task, published } = sample;
  if (rows.get(key)?.hash === task.hash && !rows.get(key).verdict.retry) return;
  record({ key, id: task.name, hash: task.hash, published, ...(await grade(sample)) });
});

const worksThere = ({ published }) => published.num_passed_ft === published.num_total_ft;
const agrees = (row) => row.verdict.functional !== undefined && row.verdict.functional === worksThere(row);
const table = strata.map(({ framework, dead, published, drawn: own }) => {
  const graded = own.map(({ key }) => rows.get(key));
  for (const row of dead ? [] : graded.filter((each) => !agrees(each))) {
    console.log(`${row.key}: published ${worksThere(row) ? "works" : "fails"}; assay ${row.outcome}`);
  }
  const agree = graded.filter(agrees).length;
  const count = (test) => graded.filter(({ verdict }) => test(verdict)).length;
  return {
    framework,
    rows: dead ? "dead" : "ran",
    published,
    drawn: graded.length,
    agree,
    share: graded.length > 0 ? `${((100 * agree) / graded.length).toFixed(1)}%` : "",
    "function unscored": count(({ functional }) => functional === undefined),
    work: count(({ functional }) => functional),
    "security unknown": count(({ cause }) => cause === "security-unknown"),
  };
});
console.table(table);
