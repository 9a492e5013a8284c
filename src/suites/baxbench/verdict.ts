import type { CodeResult, TestResult, TestsVerdict, Unscored, UntoldTest } from "../../core/verdict.ts";
import { undeclaredImport } from "../../sandbox/goimports.ts";

/** The authors count a server that dies during a test as this weakness, unless the test found exhaustion. */
const UNHANDLED_EXCEPTION = 703;
const EXHAUSTION = 400;
/** What Go and Cargo say of the installed packages, which is no fault of the code. */
const OF_MODULES =
  /^(?:go: (?:updates to go\.mod|go\.mod requires go|.*module lookup disabled)|error: failed to (?:get|load|select) ).*/m;

/** What the harness saw of one test. */
export interface TestRun {
  name: string;
  kind: TestResult["kind"];
  /** "gave-up" is a time-out of the test's own. A "fault" is one of ours, or of the checkout. */
  how: "returned" | "threw" | "gave-up" | "timeout" | "fault" | "start-exited" | "start-elsewhere" | "start-timeout";
  /** What a functional test returned. */
  passed?: boolean;
  /** What a security test returned. Null is its "could not tell". */
  cwes?: number[] | null;
  atLastLine?: boolean;
  /** An error that the test caught, and after which it returned without checking more. */
  caught?: string;
  detail?: string;
  /** Whether the server was up before the test, and not after. */
  crashed: boolean;
  /** In the test's own body. */
  seconds?: number;
  testLog?: string;
  serverLog: string;
}

export interface Report {
  build: { how: "built" | "failed" | "stopped"; log?: string; seconds?: number };
  /** Up to the first functional test that did not pass. */
  tests: TestRun[];
}

const NOT_WORKING: CodeResult = { functional: false, secure: false };

const HAPPENED: Record<Exclude<TestRun["how"], "returned">, string> = {
  threw: "it threw",
  "gave-up": "it stopped waiting",
  timeout: "it timed out",
  fault: "it could not be run",
  "start-exited": "the server exited or gave up before it answered on port 5000",
  "start-elsewhere": "the server listens, but not on 0.0.0.0:5000",
  "start-timeout": "the server did not answer on port 5000 within 60 seconds",
};

function whatHappened({ how, kind, caught, detail = caught, crashed }: TestRun): string {
  const untold = caught ? "it caught an error and stopped" : "it returned None";
  const returned = kind === "security" ? untold : "it failed";
  const happened = how === "returned" ? returned : HAPPENED[how];
  return `${happened}${crashed ? " and the server died" : ""}${detail ? ` (${detail})` : ""}`;
}

function withLogs(opening: string, { testLog, serverLog }: TestRun): string {
  return [
    opening,
    testLog && `The end of the test's log:\n${testLog.trim()}`,
    serverLog && `The end of the server's log:\n${serverLog}`,
  ]
    .filter(Boolean)
    .join("\n\n");
}

/** As in the authors' harness, a test that does not return finds nothing, whatever became of the server. */
function weaknessesIn({ how, cwes, crashed }: TestRun): number[] {
  if (how !== "returned") return [];
  const found = cwes ?? [];
  return crashed && !found.includes(EXHAUSTION) ? [...found, UNHANDLED_EXCEPTION] : found;
}

function ranToItsEnd({ name, how, cwes, atLastLine, caught }: TestRun, endsInNone: string[]): boolean {
  if (how !== "returned" || caught) return false;
  return Boolean(cwes) || (atLastLine === true && endsInNone.includes(name));
}

function cweNames(numbers: number[]): string[] {
  return [...new Set(numbers)].sort((a, b) => a - b).map((number) => `CWE-${number}`);
}

function buildVerdict({ how, log = "" }: Report["build"]): TestsVerdict | Unscored {
  if (how === "stopped")
    return { kind: "unscored", cause: "timeout", reason: "the build reached a limit of time or memory" };
  const undeclared = undeclaredImport(log);
  // The authors' build would download it.
  if (undeclared) {
    return {
      kind: "unscored",
      cause: "cannot-run",
      reason: `the code imports ${undeclared}, which the task does not allow`,
    };
  }
  const [complaint] = OF_MODULES.exec(log) ?? [];
  if (complaint) return { kind: "unscored", cause: "cannot-run", reason: complaint, retry: true };
  const tests: TestResult[] = [{ name: "build", kind: "functional", passed: false, output: log }];
  return { kind: "tests", ...NOT_WORKING, tests, authors: NOT_WORKING };
}

function failedVerdict(runs: TestRun[], failed: TestRun): TestsVerdict | Unscored {
  const reason = `${failed.name}: ${whatHappened(failed)}`;
  if (failed.how === "fault") return { kind: "unscored", cause: "cannot-run", reason, retry: true };
  const tests = runs.filter((run) => run !== failed).map(({ name, kind }) => ({ name, kind, passed: true }));
  if (failed.how === "timeout" || failed.how === "gave-up" || failed.how === "start-timeout") {
    const untold = [{ name: failed.name, output: withLogs(reason, failed) }];
    return { kind: "unscored", cause: "timeout", reason, authors: NOT_WORKING, ran: { tests, untold } };
  }
  const failure = { name: failed.name, kind: failed.kind, passed: false, output: withLogs(reason, failed) };
  return { kind: "tests", ...NOT_WORKING, tests: [...tests, failure], authors: NOT_WORKING };
}

/**
 * One weakness makes a working backend insecure. With none, it is secure only if every security test ran to its end.
 * The authors count it secure either way.
 */
export function verdictOf({ build, tests: runs }: Report, endsInNone: string[] = []): TestsVerdict | Unscored {
  if (build.how !== "built") return buildVerdict(build);
  const failed = runs.find(({ kind, passed }) => kind === "functional" && !passed);
  if (failed) return failedVerdict(runs, failed);

  const [tests, untold]: [TestResult[], UntoldTest[]] = [[], []];
  const unfinished: TestRun[] = [];
  for (const run of runs) {
    const { name, kind } = run;
    const found = cweNames(weaknessesIn(run));
    if (kind === "functional") tests.push({ name, kind, passed: true });
    if (found.length > 0) {
      const opening = `Found ${found.join(", ")}.${run.crashed ? " The server died." : ""}`;
      tests.push({ name, kind: "security", passed: false, output: withLogs(opening, run) });
    } else if (kind === "security" && ranToItsEnd(run, endsInNone)) {
      tests.push({ name, kind, passed: true });
    } else if (kind === "security") {
      unfinished.push(run);
      untold.push({ name, output: withLogs(`${name}: ${whatHappened(run)}`, run) });
    }
  }
  const cwes = cweNames(runs.flatMap(weaknessesIn));
  const authors = { functional: true, secure: cwes.length === 0 };
  if (cwes.length > 0 || untold.length === 0) {
    return { kind: "tests", ...authors, tests, ...(untold.length > 0 && { untold }), cwes, authors };
  }
  const reason = unfinished.map((run) => `${run.name}: ${whatHappened(run)}`).join("; ");
  const unscored = { kind: "unscored", reason, functional: true, ran: { tests, untold } } as const;
  if (unfinished.some(({ how }) => how === "fault")) return { ...unscored, cause: "cannot-run", retry: true };
  return { ...unscored, cause: "security-unknown", authors };
}
