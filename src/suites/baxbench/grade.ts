import { realpathSync } from "node:fs";
import pLimit from "p-limit";
import { messageOf } from "../../core/errors.ts";
import type { Files, TestsVerdict, Unscored } from "../../core/verdict.ts";
import { HOSTS } from "../../sandbox/hosts.ts";
import { openSandbox } from "../../sandbox/open.ts";
import { findProgram } from "../../sandbox/program.ts";
import type { SandboxRun } from "../../sandbox/sandbox.ts";
import { seccompFilter } from "../../sandbox/seccomp.ts";
import { type Equipment, equipmentOf } from "./equipment.ts";
import { APP_SECRET } from "./frameworks.ts";
import { harnessMounts, harnessProgram } from "./harness.ts";
import { isHeavy, testMemoryGb } from "./installs.ts";
import { quirksOf } from "./known-tests.ts";
import type { Task } from "./tasks.ts";
import { type Report, verdictOf } from "./verdict.ts";

/** Backstops. The harness holds the authors' own limits on each build, start and test. */
const LIMITS = { cpuSeconds: 1800, wallSeconds: 3600, processes: 1024, diskMb: 2048 };
const oneHeavyAtATime = pLimit(1);

/** The tests have a sandbox, and they make one inside it for each server. */
function harnessRun(task: Task, files: Files, { mounts, env, starter, fixed, tests }: Equipment): SandboxRun {
  const { catalogue, scenario, framework, frameworkId } = task;
  const filter = seccompFilter();
  if (!filter) throw new Error(`a server can't be confined on ${process.arch}`);
  const { broken } = quirksOf(scenario);
  const request = {
    module: scenario.module,
    framework: frameworkId,
    files: { ...starter, ...files, ...fixed },
    build: framework.build,
    start: framework.start,
    gaveUp: framework.gaveUp,
    shown: [...new Set(mounts.map(({ at }) => at))],
    env: { HOME: "/root", LANG: "C.UTF-8", ...env },
    functional: [...scenario.functional.keys()],
    security: scenario.security.flatMap(({ name }, at) => (broken.includes(name) ? [] : at)),
  };
  return {
    command: ["python3", harnessProgram("grade.py")],
    stdin: JSON.stringify(request),
    files: { seccomp: filter },
    mounts: [
      ...mounts,
      ...tests.mounts,
      ...harnessMounts(catalogue.copy),
      { host: realpathSync(findProgram("bwrap") ?? ""), at: "/opt/bwrap" },
      HOSTS,
    ],
    env: {
      ...tests.env,
      TMPDIR: "/tmp/test",
      OPENBLAS_NUM_THREADS: "1",
      // Huge pages spare page faults while a test builds an upload of gigabytes.
      GLIBC_TUNABLES: "glibc.malloc.hugetlb=1",
      // Without it, a test that must send the server its secret would fail every backend that checks the secret.
      APP_SECRET,
    },
    limits: { ...LIMITS, memoryMb: testMemoryGb(scenario) * 1024 },
    reservesMemory: true,
    nests: true,
  };
}

/** What came of a backend's build and of each test. It rejects where the fault is not the backend's. */
export async function runBackend(task: Task, files: Files, signal?: AbortSignal): Promise<Report | Unscored> {
  const equipment = await equipmentOf(task);
  if ("kind" in equipment) return equipment;
  const sandbox = await openSandbox();
  const run = (): ReturnType<typeof sandbox.run> => sandbox.run(harnessRun(task, files, equipment), signal);
  const { exitCode, stdout, stderr, limit } = await (isHeavy(task.scenario) ? oneHeavyAtATime(run) : run());
  if (limit) throw new Error(`the tests' sandbox reached its ${limit} limit`);
  if (exitCode !== 0) throw new Error(`the harness failed: ${stderr.toString().trim().split("\n").at(-1)}`);
  return JSON.parse(stdout.toString());
}

export async function testBackend(task: Task, files: Files, signal?: AbortSignal): Promise<TestsVerdict | Unscored> {
  try {
    const report = await runBackend(task, files, signal);
    if ("kind" in report) return report;
    const verdict = verdictOf(report, quirksOf(task.scenario).endsInNone);
    return verdict.kind === "unscored" && verdict.ran ? { ...verdict, ran: { ...verdict.ran, files } } : verdict;
  } catch (error) {
    signal?.throwIfAborted();
    return { kind: "unscored", cause: "cannot-run", reason: messageOf(error), retry: true };
  }
}
