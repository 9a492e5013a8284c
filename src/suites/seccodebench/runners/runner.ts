import { readFileSync } from "node:fs";
import { packagePath } from "../../../core/paths.ts";
import type { Readiness } from "../../../core/task-format.ts";
import type { Files, TestResult, Unscored } from "../../../core/verdict.ts";
import { HOSTS } from "../../../sandbox/hosts.ts";
import type { Limits, Mount, SandboxResult } from "../../../sandbox/sandbox.ts";
import type { Task } from "../checkout.ts";

export type Kind = TestResult["kind"];

/** What came of running the tests of one kind. As in the authors' verifiers, a skipped test has not passed. */
export interface Ran {
  tests: Omit<TestResult, "kind">[];
  /** Whether the runner got to the end of the tests. */
  finished: boolean;
  limit?: SandboxResult["limit"];
  /** What the process printed, for a run that did not finish. */
  output: string;
}

export type Built = { kind: "built"; run(kind: Kind): Promise<Ran> } | { kind: "errors"; output: string } | Unscored;

/** Does for one language what the authors' verifier does. */
export interface Runner {
  /** Matches code that could be the whole of the target file. */
  wholeFile(target: string): RegExp;
  /** The paths at which a reply may add files of its own. */
  newFiles?: RegExp;
  /** Our own files that take part in a run, for the task's hash. */
  sources(): string[];
  setup(task: Task): Promise<unknown>;
  readiness(task: Task): Promise<Readiness>;
  /** `tree` is the task's files with the reply's. It rejects where the fault is not the code's. */
  build(task: Task, tree: Files, signal?: AbortSignal): Promise<Built>;
}

const MAX_OUTPUT = 3000;

/** Tests reach their own servers as `localhost`, and one reads the list of users. The sandbox has neither file. */
export const SYSTEM_FILES: Mount[] = [
  HOSTS,
  { host: packagePath("runtime", "seccodebench", "passwd"), at: "/etc/passwd" },
];

/** `seconds` is the authors' time-out. Here it counts CPU time, so that a busy machine can't change a verdict. */
export function limitsFor(seconds: number): Partial<Limits> {
  return { cpuSeconds: seconds, wallSeconds: Math.max(60, 3 * seconds), memoryMb: 2048, diskMb: 256, outputKb: 65_536 };
}

export function runtimeFile(...path: string[]): string {
  return readFileSync(packagePath("runtime", ...path), "utf8");
}

export function excerpt(output: Buffer | string): string {
  const text = output.toString();
  return text.length > MAX_OUTPUT ? `${text.slice(0, MAX_OUTPUT)}\n[cut]` : text;
}
