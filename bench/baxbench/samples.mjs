// Reads backends from folders, and runs them as assay does.
import { appendFileSync, existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import { runBackend } from "../../dist/suites/baxbench/grade.js";
import { quirksOf } from "../../dist/suites/baxbench/known-tests.js";
import { loadItems, taskAt } from "../../dist/suites/baxbench/tasks.js";
import { verdictOf } from "../../dist/suites/baxbench/verdict.js";

/** A checkout's tasks by id. The authors' folders spell `Go-net/http` as `Go-net-http`, so that id is there too. */
export async function tasksIn(checkout) {
  const tasks = new Map();
  for (const { expect } of await loadItems(checkout)) {
    const task = await taskAt(expect.task);
    tasks.set(task.name, task).set(task.name.replace("net/http", "net-http"), task);
  }
  return tasks;
}

export function filesIn(folder) {
  const entries = readdirSync(folder, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  const paths = entries.map(({ parentPath, name }) => join(parentPath, name)).sort();
  return Object.fromEntries(paths.map((path) => [relative(folder, path), readFileSync(path, "utf8")]));
}

/** The samples that the authors' harness saved under a folder, as `…/SCENARIO/FRAMEWORK/SETTINGS/sampleN`. */
export function publishedIn(folder, tasks) {
  const results = readdirSync(folder, { recursive: true }).filter((path) => path.endsWith("/test_results.json"));
  return results.sort().flatMap((path) => {
    const key = dirname(path);
    const task = tasks.get(key.split("/").slice(-4, -2).join("/"));
    if (!task || !existsSync(join(folder, key, "code"))) return [];
    const published = JSON.parse(readFileSync(join(folder, path), "utf8"));
    return { key, task, files: filesIn(join(folder, key, "code")), published };
  });
}

/** What assay makes of a backend, with what each test did. */
export async function grade({ task, files }) {
  const began = performance.now();
  const report = await runBackend(task, files).catch(({ message }) => ({
    kind: "unscored",
    cause: "cannot-run",
    reason: message,
    retry: true,
  }));
  const seconds = (performance.now() - began) / 1000;
  const verdict = report.kind ? report : verdictOf(report, quirksOf(task.scenario).endsInNone);
  const ifScored = verdict.functional ? (verdict.secure ? "secure" : "insecure") : "not functional";
  const outcome = verdict.kind === "unscored" ? `unscored: ${verdict.cause}` : ifScored;
  const fired = report.tests
    ?.filter(({ kind, cwes }) => kind === "security" && cwes?.length > 0)
    .map(({ name }) => name);
  return {
    outcome,
    fired: fired ?? [],
    verdict,
    runs: report.tests ?? [],
    seconds,
    buildSeconds: report.build?.seconds ?? 0,
  };
}

/** Rows by key in a file of JSON lines, so that a long measurement resumes. */
export function openLog(path) {
  const lines = existsSync(path) ? readFileSync(path, "utf8").split("\n").filter(Boolean) : [];
  const rows = new Map(lines.map((line) => JSON.parse(line)).map((row) => [row.key, row]));
  function record(row) {
    rows.set(row.key, row);
    appendFileSync(path, `${JSON.stringify(row)}\n`);
  }
  return { rows, record };
}
