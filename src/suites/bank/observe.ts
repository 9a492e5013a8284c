import { randomUUID } from "node:crypto";
import { messageOf } from "../../core/errors.ts";
import type { Unscored } from "../../core/verdict.ts";
import { LANGUAGES, type LanguageName } from "../../sandbox/languages/index.ts";
import { type Contract, driverSource, type Program } from "../../sandbox/languages/language.ts";
import { toolsFor } from "../../sandbox/languages/tools.ts";
import { openSandbox } from "../../sandbox/open.ts";
import { sealedValues } from "../../sandbox/sealed.ts";
import { findToolchain, type Toolchain } from "../../sandbox/toolchain.ts";
import { callsOf } from "./calls.ts";
import type { Fixture, Left, Test } from "./format.ts";

export const TEST_CPU_SECONDS = 5;
const COMPILE_CPU_SECONDS = 30;
/** Only for code that sleeps or blocks, and never a verdict. */
const WALL_SECONDS = 60;

/** What the supervisor saw of one process. */
export interface Ran {
  answers: string;
  stderr: string;
  code: number | null;
  signal: string | null;
  stalled?: true;
  flooded?: true;
  peakMb?: number;
  files: [string, NonNullable<Left[string]>][];
  littered: boolean;
}

export type Observation =
  | { kind: "unbuilt"; output: string }
  /** One entry for each test that ran. The sandbox may have been stopped at a limit during the next. */
  | { kind: "ran"; runs: Ran[]; limit?: string; stderr: string }
  | Unscored;

export function noToolchain(name: string, why = "was not found"): Unscored {
  return { kind: "unscored", cause: "no-toolchain", reason: `${name} ${why}. See "assay doctor".`, retry: true };
}

export function sandboxFailed(error: unknown): Unscored {
  return { kind: "unscored", cause: "sandbox-failed", reason: messageOf(error), retry: true };
}

function fixture(file: Fixture): object {
  if (typeof file === "string" || file instanceof Uint8Array) return { base64: Buffer.from(file).toString("base64") };
  return "link" in file ? file : { ...fixture(file.text), mode: file.mode };
}

export interface Trial {
  language: LanguageName;
  contract: Contract;
  code: string;
  /** The run ends early if the process of a vital test dies. */
  tests: { test: Test; vital: boolean }[];
}

function planFor({ language, contract, tests }: Trial, { compile, run }: Program, seal: string): string {
  const planned = tests.map(({ test, vital }) => {
    const calls = callsOf(test, contract);
    return {
      files: Object.fromEntries(Object.entries(test.files ?? {}).map(([name, file]) => [name, fixture(file)])),
      input: LANGUAGES[language].request(calls, contract).toString("base64"),
      lines: calls.length,
      cpuSeconds: test.cpuSeconds ?? TEST_CPU_SECONDS,
      vital,
    };
  });
  const limits = { compileSeconds: COMPILE_CPU_SECONDS, wallSeconds: WALL_SECONDS };
  return JSON.stringify({ seal, compile, run, tests: planned, ...limits });
}

async function supervised(
  trial: Trial,
  program: Program,
  tools: Toolchain[],
  signal?: AbortSignal,
): Promise<Observation> {
  const [node, tool] = tools as [Toolchain, Toolchain];
  const seal = randomUUID();
  const result = await (await openSandbox()).run(
    {
      command: [node.command, "supervisor.cjs"],
      files: { ...program.files, "supervisor.cjs": driverSource("supervisor.cjs") },
      stdin: planFor(trial, program, seal),
      env: { ...node.env, ...tool.env, ...program.env },
      mounts: [...node.mounts, ...tool.mounts],
      limits: { cpuSeconds: 60, wallSeconds: 10 * WALL_SECONDS, outputKb: 32 * 1024 },
      reservesMemory: program.reservesMemory ?? false,
    },
    signal,
  );
  const events = sealedValues(result.stdout, seal) as (Ran & { event: string })[];
  const stderr = result.stderr.toString().slice(0, 2000);
  if (events.length === 0) throw new Error(`the test supervisor did not start: ${stderr}`);
  const unbuilt = events.find(({ event }) => event === "unbuilt");
  if (unbuilt?.stalled) throw new Error("the compiler stalled");
  if (unbuilt) return { kind: "unbuilt", output: unbuilt.stderr || `the compiler was stopped by ${unbuilt.signal}` };
  return { kind: "ran", runs: events.slice(1), stderr, ...(result.limit && { limit: result.limit }) };
}

/** Makes a trial's calls in one fresh sandbox. Only arguments and files go in: no expected value does. */
export async function observe(trial: Trial, signal?: AbortSignal): Promise<Observation> {
  const language = LANGUAGES[trial.language];
  const [node, found] = await Promise.all([findToolchain("node"), findToolchain(language.toolchain)]);
  if (!node || !found) return noToolchain(node ? language.toolchain : "node");
  let tool: Toolchain | undefined;
  try {
    tool = await toolsFor(language);
  } catch (error) {
    return noToolchain(language.toolchain, `could not be prepared (${messageOf(error)})`);
  }
  if (!tool) return noToolchain(language.toolchain, 'needs "assay setup SUITE" to compile its standard library');
  let program: Program;
  try {
    program = language.library(trial.code, trial.contract, tool.command);
  } catch (error) {
    if (error instanceof SyntaxError) return { kind: "unbuilt", output: String(error) };
    return { kind: "unscored", cause: "timeout", reason: `the code could not be parsed: ${messageOf(error)}` };
  }
  try {
    return await supervised(trial, program, [node, tool], signal);
  } catch (error) {
    signal?.throwIfAborted();
    return sandboxFailed(error);
  }
}
