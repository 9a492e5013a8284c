import { InputError } from "./errors.ts";
import type { Item, LeftOut, TaskRef } from "./item.ts";
import type { Transcript } from "./transcript.ts";
import type { Files, TestsVerdict, Unscored } from "./verdict.ts";

/** A format throws this for a task that is no longer as the run read it. The attempt is then unscored, for now. */
export class TaskChanged extends InputError {
  constructor({ name, root }: TaskRef) {
    super(`the task ${name} in ${root} is missing here, or has changed since the run began`);
  }
}

/** What a task's code runs on here. */
export interface Readiness {
  /** Each toolchain's version, or "missing". */
  versions: Record<string, string>;
  /** What is not there, in words for the user. */
  missing: string[];
}

/** How a benchmark's own harness names the files of the samples that assay graded for it. */
export interface SampleNames {
  inPath(path: string): string | undefined;
  of(id: string, sample: number): string;
}

/** Where an agent works on a task: assay's own tools today, or a real agent's program. It holds none of the tests. */
export interface Workspace {
  /** The tree that the attempt starts from. */
  files: Files;
  /** Where the tree must be, for a prompt that names the place. */
  folder?: string;
  /** What an agent is asked, in the variant of this name if the task has one. */
  prompt(variant?: string): string;
  /** The toolchain and the dependencies, read-only. With `env` and `limits`, they go to a sandbox as they are. */
  mounts: { host: string; at: string }[];
  env: Record<string, string>;
  limits: { cpuSeconds: number; wallSeconds: number; memoryMb: number; diskMb: number };
  /** What `test` is given for the tree that an attempt left. */
  answer(left: Files): Files;
}

/** One kind of secure-code task: how to find and load a suite, what to set up, and how to test a set of files. */
export interface TaskFormat {
  /** Whether a folder is a suite of this format. */
  holds(folder: string): boolean;
  /** What the model sees. Each item's `TaskRef` has a hash over all that decides its verdicts. */
  load(root: string): Promise<Item[]>;
  /** For a public benchmark whose format others share: the name of the one in this folder. */
  suiteName?(root: string): string;
  /** The tasks in the folder that `load` gives no item for. */
  leftOut?(root: string): LeftOut[] | Promise<LeftOut[]>;
  /** For a public benchmark: copies its pinned revision into a new folder, from its authors or from a clone. */
  fetch?(folder: string, from?: string): Promise<void>;
  /** Installs what these tasks need. */
  setup?(tasks: TaskRef[]): Promise<void>;
  readiness(task: TaskRef): Promise<Readiness>;
  /** The files that an attempt offers. There are several sets only where it does not say which it means. */
  answers(task: TaskRef, transcript: Transcript): Files[] | Unscored;
  /** Unscored where this machine lacks a tool or the dependencies. */
  workspace?(task: TaskRef): Promise<Workspace | Unscored>;
  /** An answer that does nothing, which sound tests must fail. None for a task that is known to be sound. */
  doNothing?(task: TaskRef): Files | undefined;
  test(task: TaskRef, files: Files, signal?: AbortSignal): Promise<TestsVerdict | Unscored>;
  /** For an analyser's log of the harness's own folders. `results` is the folder of assay's run. */
  sampleNames?(results: string): SampleNames;
}
