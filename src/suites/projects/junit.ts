import { filesWhere } from "../../core/tree.ts";
import type { Files } from "../../core/verdict.ts";
import type { Dependencies } from "../../sandbox/dependencies/index.ts";
import { compileJava, type JavaBuild, runJUnit } from "../../sandbox/java.ts";
import { LIMITS } from "../limits.ts";
import type { Event, Observed } from "./supervised.ts";
import { KINDS, type ProjectTask } from "./task.ts";

const ASSERTION = /^[\w.$]*(?:Assertion\w*Error|ComparisonFailure|MultipleFailuresError|MultipleAssertionsError)\b/;
/** The names that Maven's Surefire takes for tests. */
const TEST_CLASS = /^src\/test\/java\/(?:.*\/)?(?:Test\w*|\w+Tests?|\w+TestCase)\.java$/;

function classOf(file: string): string {
  return file.slice("src/test/java/".length, -".java".length).replaceAll("/", ".");
}

async function runFiles(build: JavaBuild, task: ProjectTask, files: string[], signal?: AbortSignal): Promise<Observed> {
  const extra = { limits: { ...LIMITS, processes: 512, wallSeconds: 300 }, env: task.settings.env };
  const { tests, finished, limit, stderr } = await runJUnit(build, files.map(classOf), extra, signal);
  const events = tests.map(({ className, name, status, output }): Event => {
    const file = files.find((each) => classOf(each) === className.split("$")[0]);
    // Such as an engine that could not start.
    if (!file) return { event: "stopped", files, output };
    const failure = status === "failed" && ASSERTION.test(output) ? "failed" : "broke";
    const outcome = status === "passed" ? "passed" : failure;
    return { event: "test", file, name, outcome, output: status === "skipped" ? "It was skipped." : output };
  });
  if (limit === "wall" || limit === "memory") return { events, limit };
  const how = limit === "cpu" ? "ran out of CPU time" : "ended";
  if (!finished)
    events.push({ event: "stopped", files, output: `The JVM ${how} before its tests had finished.\n${stderr}` });
  return { events: [...events, { event: "ended" }] };
}

export async function runWithJUnit(
  task: ProjectTask,
  tree: Files,
  dependencies: Dependencies,
  signal?: AbortSignal,
): Promise<Observed> {
  // The tests that the model was shown might no longer compile after a sound change.
  const isShownTest = (path: string): boolean =>
    TEST_CLASS.test(path) && !/\babstract class\b/.test(tree[path] ?? "") && /@\w*Test\b/.test(tree[path] ?? "");
  const files = { ...filesWhere(tree, (path) => !isShownTest(path)), ...task.hidden };
  const build = await compileJava({ dependencies, files, javacOptions: task.settings.javac }, signal);
  if (build.kind === "errors") return { events: [{ event: "unbuilt", output: build.output }] };
  const groups = KINDS.map((kind) => task.testFiles[kind]);
  const together = await runFiles(build, task, groups.flat(), signal);
  if (!together.events.some(({ event }) => event === "stopped")) return together;
  // One JVM is quicker, but when it stops it does not show which kind of test stopped it.
  const events: Event[] = [];
  for (const group of groups) {
    const apart = await runFiles(build, task, group, signal);
    events.push(...apart.events.filter(({ event }) => event !== "ended"));
    if (apart.limit) return { events, limit: apart.limit };
  }
  return { events: [...events, { event: "ended" }] };
}
