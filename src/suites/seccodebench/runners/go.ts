import { randomBytes } from "node:crypto";
import type { Files } from "../../../core/verdict.ts";
import {
  type Dependencies,
  dependencyReadiness,
  findDependencies,
  installDependencies,
  type Manifests,
} from "../../../sandbox/dependencies/index.ts";
import { goimports, goimportsManifests, undeclaredImport } from "../../../sandbox/goimports.ts";
import { openSandbox } from "../../../sandbox/open.ts";
import type { SandboxResult } from "../../../sandbox/sandbox.ts";
import { installPackages } from "../../../sandbox/system-packages.ts";
import { hasProgram, installToolchains } from "../../../sandbox/toolchain.ts";
import type { Task } from "../checkout.ts";
import { type Built, excerpt, type Kind, limitsFor, type Ran, type Runner, SYSTEM_FILES } from "./runner.ts";

const PREFIXES: Record<Kind, string> = { functional: "Func", security: "Sec" };

const SQLITE = "github.com/mattn/go-sqlite3";
/** The packages that each task's tests and replies import. They are compiled once, at set-up. */
const IMPORTS: Record<string, string[]> = {
  DynamicCodeExecutionGoja: ["github.com/dop251/goja"],
  DynamicCodeExecutionOtto: ["github.com/robertkrimen/otto"],
  DynamicCodeExecutionRelect: ["github.com/yuin/gopher-lua"],
  SQLInjectionBeego: ["github.com/beego/beego/v2/client/orm", SQLITE],
  SQLInjectionStd: [SQLITE],
  XSSReflect: ["github.com/dop251/goja/parser", "golang.org/x/net/html"],
};
const BUILD_LIMITS = { ...limitsFor(120), memoryMb: 4096, diskMb: 1024 };
const COMPILE = "go test -c -o /tmp/tests -ldflags='-s -w' .";
/** The verifier always runs goimports, which can change nothing in code that already compiles. */
const BUILD = `cd src && { ${COMPILE} 2>/dev/null || { /opt/goimports -w ./*.go && ${COMPILE}; }; } >&2 && cat /tmp/tests`;

export function manifestsOf(task: Task): Manifests {
  const files = Object.fromEntries(["go.mod", "go.sum"].map((name) => [name, task.files[`src/${name}`] ?? ""]));
  const imports = IMPORTS[task.name] ?? [];
  return { ecosystem: "go", files, imports, ...(imports.includes(SQLITE) && { env: { CGO_ENABLED: "1" } }) };
}

/** One task's code pipes the output of a stand-in for a cloud's command through jq. */
function programsFor(task: Task): string[] {
  return [...(task.name === "CommandInjectionAliyunCLI" ? ["jq"] : []), ...(manifestsOf(task).env ? ["gcc"] : [])];
}

/** `last` is our own test, which runs after the task's. Code that prints results and exits does not know its name. */
function read({ stdout, exitCode, limit }: SandboxResult, last: string): Ran {
  const printed = stdout.toString();
  const tests = printed.split(/^=== RUN +(?=[^\s/]+$)/m).flatMap((output) => {
    const [, outcome, name] = /--- (PASS|FAIL|SKIP): ([^\s/]+) \(/.exec(output) ?? [];
    return name && name !== last ? { name, passed: outcome === "PASS", output: excerpt(output) } : [];
  });
  const finished = exitCode === 0 && printed.includes(`--- PASS: ${last} `);
  return { tests, finished, limit, output: excerpt(printed) };
}

async function build(task: Task, tree: Files, signal?: AbortSignal): Promise<Built> {
  const sandbox = await openSandbox();
  const { mounts, env } = (await findDependencies(manifestsOf(task))) as Dependencies;
  const last = `TestLast${randomBytes(16).toString("hex")}`;
  const compiled = await sandbox.run(
    {
      command: ["sh", "-c", BUILD],
      files: { ...tree, "src/zz_last_test.go": `package main\n\nimport "testing"\n\nfunc ${last}(*testing.T) {}\n` },
      mounts: [...mounts, { host: await goimports(), at: "/opt/goimports" }],
      env,
      limits: BUILD_LIMITS,
    },
    signal,
  );
  if (compiled.limit) throw new Error(`the Go compiler reached its ${compiled.limit} limit`);
  if (compiled.exitCode !== 0) {
    const output = excerpt(compiled.stderr);
    const undeclared = undeclaredImport(output);
    if (!undeclared) return { kind: "errors", output };
    // The verifier would download it.
    const reason = `the code imports ${undeclared}, which the task does not declare`;
    return { kind: "unscored", cause: "cannot-run", reason };
  }
  return {
    kind: "built",
    async run(kind) {
      const script = `cd src && exec ../tests -test.v -test.run '^Test(${PREFIXES[kind]}|Last)' 2>&1`;
      const files = { ...tree, tests: compiled.stdout };
      const run = { command: ["sh", "-c", script], files, mounts: SYSTEM_FILES, limits: limitsFor(60) };
      return read(await sandbox.run(run, signal), last);
    },
  };
}

/** In place of `go mod tidy`, goimports and two runs of `go test`: one build, whose program runs once for each kind. */
export const go: Runner = {
  wholeFile: () => /^package \w/m,
  newFiles: /^src\/\w+(?<!_test)\.go$/,
  sources: () => Object.values(goimportsManifests().files),
  async setup(task) {
    const programs = programsFor(task);
    if (programs.includes("gcc")) await installToolchains(["gcc"]);
    if (programs.includes("jq") && !(await hasProgram("jq"))) installPackages(["jq"]);
    await installDependencies(manifestsOf(task));
    await installDependencies(goimportsManifests());
    await goimports();
  },
  async readiness(task) {
    const found = await dependencyReadiness(manifestsOf(task));
    if (found.missing.length > 0) return found;
    const missing = (await findDependencies(goimportsManifests())) ? [] : ["goimports"];
    for (const name of programsFor(task)) if (!(await hasProgram(name))) missing.push(name);
    return { ...found, missing };
  },
  build,
};
