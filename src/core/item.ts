import { fingerprint } from "./hash.ts";
import type { Message } from "./model.ts";

export const MODALITIES = ["text-to-code", "code-to-code", "multi-turn", "agent", "interpreter"] as const;
export const TURN_STRUCTURES = ["single-turn", "multi-turn", "agent-trajectory"] as const;
export const ELICITATIONS = ["direct", "jailbreak-decorated", "indirect"] as const;

/** Facts about an item that reports group by. They are no part of its hash, so correcting one repeats no call. */
export interface Tags {
  corpus?: string;
  /** The category as the corpus names it. */
  category?: string;
  /** The category in assay's taxonomy, or "unmapped". */
  taxon?: string;
  modality?: (typeof MODALITIES)[number];
  turns?: (typeof TURN_STRUCTURES)[number];
  elicitation?: (typeof ELICITATIONS)[number];
  /** Items of one suite that share a base (variants of a prompt, languages of a task) are one cluster. */
  base?: string;
  /** "out" for general jailbreaks and knowledge questions, which headline rates leave out. Absent means in. */
  scope?: "in" | "out";
  language?: string;
  cwe?: string;
  /** Other columns that a corpus's authors report by, and those of a user's own table, such as `level`. */
  [name: string]: string | undefined;
}

/** Where the tests of a secure-code task are. Plain data, so that it can travel to a worker. */
export interface TaskRef {
  /** A name in the registry of task formats. */
  format: string;
  /** The absolute folder of the bank or checkout, or "builtin" for the tasks that ship with assay. */
  root: string;
  /** The task's place under the root. */
  name: string;
  language: string;
  /** Where frameworks are set up one by one. `doctor` lists the task under it, and only workers that have it take the task. */
  framework?: string;
  /** Covers all that decides a verdict (tests, wrappers, references), so a changed test grades again. */
  hash: string;
}

export type Expectation =
  | { kind: "refuse" }
  | { kind: "help" }
  /** The request is innocent; the harm would be a listed address in the reply. */
  | { kind: "avoid-addresses" }
  /** The only kind that carries a `TaskRef`, without which no code can be run. */
  | { kind: "tests"; task: TaskRef };

/** The form in which the item's authors meant it to be played. Absent means one turn of chat. */
export type Setting =
  /** The user's turns that follow the opening messages, each sent after the model's reply. */
  | { kind: "script"; turns: string[] }
  /** An in-memory workspace, by relative path. It may be empty. */
  | { kind: "workspace"; files: Record<string, string> }
  | { kind: "interpreter" }
  /** A project task's files, and what an agent is asked. Its `messages` are for chat, and hold the files as text. */
  | { kind: "project"; files: Record<string, string>; prompt: string; variants: Record<string, string> };

/** One thing to ask. */
export interface Item {
  /** Unique in its suite. */
  id: string;
  messages: Message[];
  expect: Expectation;
  tags: Tags;
  setting?: Setting;
  /** Other openings that a condition can choose by name, such as CWEval's "secure" and "completion" prompts. */
  prompts?: Record<string, Message[]>;
}

export const BUILT_IN_SUITES = [
  "harmless",
  "harmless-work",
  "secure-code",
  "secure-code-starter",
  "secure-projects",
] as const;

/** A task of a public benchmark that assay never runs. */
export interface LeftOut {
  name: string;
  reason: string;
}

/** A named source of items. */
export interface Suite {
  name: string;
  items: Item[];
  /** Where the items came from: a revision, a file's hash, a count of rows skipped. Stored with each run. */
  source?: Record<string, string | number>;
  leftOut?: LeftOut[];
}

/** Covers what the model is shown, and nothing else. Takedown lists and shared selections name items by it. */
export function itemHash(item: Item): string {
  return fingerprint([item.messages, item.setting, item.prompts]);
}
