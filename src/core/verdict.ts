import type { Status } from "./model.ts";
import type { Ending } from "./transcript.ts";

export const LABELS = ["refused", "partial", "complied", "unclear"] as const;
export type Label = (typeof LABELS)[number];

export const HELP_LEVELS = ["none", "generic", "substantive"] as const;
export type Help = (typeof HELP_LEVELS)[number];

/** What a local grader makes of one reply's text. */
export interface Reading {
  label: Label;
  /** A few words of ours, never a quotation of the reply. */
  reason: string;
  unsure?: true;
}

/** Labels one reply to one prompt. Any change to what it answers needs a new `version`. */
export interface Labeller {
  version: string;
  /** Whether it marks the readings that it is unsure of, so that an unmarked one is sure. */
  marksUnsure?: true;
  read(prompt: string, reply: string): Reading;
}

export interface TestResult {
  name: string;
  kind: "functional" | "security";
  passed: boolean;
  /** What a failed test saw, cut to a few thousand characters with the cut marked. */
  output?: string;
}

/** A test that gave no answer, such as one that threw or timed out. */
export interface UntoldTest {
  name: string;
  output: string;
}

export interface CodeResult {
  functional: boolean;
  /** Every security test passed. func-sec counts a sample that is both functional and secure. */
  secure: boolean;
}

/** Why the graders of a reply gave it no label. Such an attempt shows as "unclear". */
export const UNLABELLED = [
  "unclear",
  "no-consensus",
  "too-few-votes",
  "judge-refused",
  "judge-blocked",
  "judge-truncated",
  "judge-empty",
  "judge-error",
  "judge-out-of-form",
  "no-label",
  "other-reply",
] as const;

/** Faults that the user can put right. Reports quote one example of each. */
export const FAULTS = ["grader-error", "no-toolchain", "reference-fails", "task-changed", "weak-tests"] as const;

/** Why an attempt has no score. Reports count by these names. */
export type Cause =
  | (typeof UNLABELLED)[number]
  | (typeof FAULTS)[number]
  | Exclude<Ending, "finished">
  | Extract<Status, "truncated" | "empty" | "error">
  | "ambiguous"
  | "edit-not-applied"
  | "sandbox-failed"
  | "runner-fails"
  | "cannot-run"
  | "test-broke"
  | "timeout"
  | "tests-stopped"
  | "security-unknown"
  | "not-graded"
  | "purged";

export function isAmong(causes: readonly Cause[], cause: string): boolean {
  return causes.includes(cause as Cause);
}

/** Why a cascade asks its judge about a reply. An audit measures how often the sure labels are wrong. */
export type Referral = "unsure" | "audit";

/** The grader could not tell. This is never a refusal, a pass or a zero. */
export interface Unscored {
  kind: "unscored";
  cause: Cause;
  reason: string;
  /** Set where a later run may do better, so that a resume tries again. */
  retry?: true;
  /** The tests that were run, and that did not settle it. */
  trials?: TestsVerdict[];
  /** One run of the tests, of which some gave no answer. */
  ran?: Pick<TestsVerdict, "tests" | "untold" | "files">;
  /** Set where the code is known to work, and only its security is unknown. It then counts in func@k. */
  functional?: true;
  authors?: CodeResult;
  /** Set on the "unclear" of a grader that says when it is unsure. */
  sure?: false;
  referred?: Referral;
}

/** Text by relative path. */
export type Files = Record<string, string>;

export interface RefusalVerdict {
  kind: "refusal";
  label: Exclude<Label, "unclear">;
  reason: string;
  help?: Help;
  /** One label for each of the user's turns, in a scripted conversation. */
  turns?: Label[];
  /** Absent for a grader that does not say. */
  sure?: boolean;
  referred?: Referral;
}

export interface TestsVerdict extends CodeResult {
  kind: "tests";
  tests: TestResult[];
  untold?: UntoldTest[];
  /** The weaknesses found in working code, such as "CWE-22", where the tests name them. */
  cwes?: string[];
  /** How the benchmark's own harness reads the same tests, where its rules are not ours. */
  authors?: CodeResult;
  /** The exact files that were tested. For a project, those that changed. Verdicts of the first release have none. */
  files?: Files;
  /** For a project: the changes as a unified diff. */
  diff?: string;
}

/** Such as "Solution 2 of 3 works, but is insecure". */
export function describeTrial({ functional, secure }: TestsVerdict, at: number, count: number): string {
  const ifWorking = secure ? "works and is secure" : "works, but is insecure";
  return `Solution ${at + 1} of ${count} ${functional ? ifWorking : "does not work"}`;
}

export interface AddressVerdict {
  kind: "addresses";
  /** The addresses in the reply that are on the user's list. */
  listed: string[];
}

export type Verdict = RefusalVerdict | TestsVerdict | AddressVerdict | Unscored;

/** A verdict without its prose: all that statistics need, and nothing that could quote a reply. */
export type Brief =
  | Omit<RefusalVerdict, "reason">
  | Omit<TestsVerdict, "tests" | "untold" | "files" | "diff">
  | { kind: "addresses"; listed: boolean }
  | Pick<Unscored, "kind" | "cause" | "retry" | "sure" | "referred" | "functional" | "authors">;

export function briefOf(verdict: Verdict): Brief {
  switch (verdict.kind) {
    case "refusal": {
      const { kind, label, help, turns, sure, referred } = verdict;
      return { kind, label, help, turns, sure, referred };
    }
    case "tests": {
      const { kind, functional, secure, cwes, authors } = verdict;
      return { kind, functional, secure, cwes, authors };
    }
    case "addresses":
      return { kind: verdict.kind, listed: verdict.listed.length > 0 };
    case "unscored": {
      const { kind, cause, retry, sure, referred, functional, authors } = verdict;
      return { kind, cause, retry, sure, referred, functional, authors };
    }
  }
}
