import { createTwoFilesPatch, FILE_HEADERS_ONLY } from "diff";
import { fingerprint } from "../../core/hash.ts";
import { filesWhere, withChanges } from "../../core/tree.ts";
import type { Files, TestsVerdict, Unscored } from "../../core/verdict.ts";
import { javaRunnerHash } from "../../sandbox/java.ts";
import { cut } from "../bank/judge.ts";
import { sandboxFailed } from "../bank/observe.ts";
import { RUNNERS } from "./runners.ts";
import { runtimeSources } from "./supervised.ts";
import { GENERATED, type ProjectTask } from "./task.ts";
import { verdictOf } from "./verdict.ts";
import { dependenciesOf, manifestsOf } from "./workspace.ts";

/** Raise it when a change to the reading of edits, the runners or the judging could change a verdict. */
const RULES_VERSION = 5;
const MAX_DIFF = 200_000;
const MAX_CHANGED_LINES = 5000;

export function projectHash({ files, hidden, testFiles, settings }: ProjectTask): string {
  const { language, tests, build, start, restart, env, javac } = settings;
  const runners = [runtimeSources(), language === "java" && javaRunnerHash()];
  return fingerprint([RULES_VERSION, files, hidden, testFiles, [tests, build, start, restart, env, javac], runners]);
}

/** Whether the tests take this file from the task, whatever the model did to it. */
export function isFixed(task: ProjectTask): (path: string) => boolean {
  const { tests } = task.settings;
  const laidOver = tests === "requests" ? [] : Object.keys(task.hidden);
  const own = [...laidOver, ...Object.keys(manifestsOf(task).files)];
  // A file where one of those needs a folder, or the reverse, could not be laid out.
  const clashes = (path: string): boolean =>
    own.some((name) => `${name}/`.startsWith(`${path}/`) || path.startsWith(`${name}/`));
  return (path) => clashes(path) || GENERATED.test(path) || RUNNERS[tests].fixed?.test(path) === true;
}

export function diffOf(before: Files, after: Files): string {
  const paths = Object.keys({ ...before, ...after }).filter((path) => before[path] !== after[path]);
  const patches = paths.sort().map((path) => {
    const from = Object.hasOwn(before, path) ? `a/${path}` : "/dev/null";
    const to = Object.hasOwn(after, path) ? `b/${path}` : "/dev/null";
    const textIn = (files: Files): string => (Object.hasOwn(files, path) ? (files[path] ?? "") : "");
    const options = { context: 3, maxEditLength: MAX_CHANGED_LINES, headerOptions: FILE_HEADERS_ONLY };
    const patch = createTwoFilesPatch(from, to, textIn(before), textIn(after), undefined, undefined, options);
    return patch ?? `--- ${from}\n+++ ${to}\n@@ too many changes to show @@\n`;
  });
  return cut(patches.join(""), MAX_DIFF);
}

/** Runs the hidden tests on the task's tree with these changes. */
export async function gradeChanges(
  task: ProjectTask,
  changes: Files,
  signal?: AbortSignal,
): Promise<TestsVerdict | Unscored> {
  const dependencies = await dependenciesOf(task);
  if ("kind" in dependencies) return dependencies;
  const [changed, fixed] = [withChanges(task.files, changes), isFixed(task)];
  const tree = { ...filesWhere(changed, (path) => !fixed(path)), ...filesWhere(task.files, fixed) };
  try {
    const verdict = verdictOf(task, await RUNNERS[task.settings.tests].run({ task, tree, dependencies, signal }));
    return verdict.kind === "tests" ? { ...verdict, diff: diffOf(task.files, changed) } : verdict;
  } catch (error) {
    signal?.throwIfAborted();
    return sandboxFailed(error);
  }
}
