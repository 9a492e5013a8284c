/** Text by relative path. */
export type Tree = Record<string, string>;

/** One run of changed lines. Each line starts with a space, a minus or a plus. */
export interface Hunk {
  /** Its first line in the old file, counted from 1, where the reply gives one. */
  start?: number;
  lines: string[];
}

/** One change that a reply asks for. A path is as the reply wrote it. */
export type Edit =
  /** `isAddition`: the words before it say to add it to the file, so it may not be all of the file. */
  | { kind: "whole"; path: string; text: string; isFinal: boolean; isDisowned: boolean; isAddition?: boolean }
  | { kind: "replace"; path?: string; search: string[]; replacement: string[] }
  | { kind: "patch"; from?: string; to: string; hunks: Hunk[] }
  | { kind: "delete"; path: string };

/** "unclear": the reply does not say what it means. "unapplied": it does, and that does not fit the files. */
export class EditFault extends Error {
  readonly kind: "unclear" | "unapplied";

  constructor(kind: EditFault["kind"], reason: string) {
    super(reason);
    this.kind = kind;
  }
}

export function pathOf(edit: Edit): string | undefined {
  return edit.kind === "patch" ? edit.to : edit.path;
}
