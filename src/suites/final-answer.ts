import { isReply, type Transcript } from "../core/transcript.ts";
import type { Unscored } from "../core/verdict.ts";
import type { Edited } from "../reader/edits/index.ts";
import { isErrorMessage } from "../reader/failures.ts";
import { type ReadReply, readReply } from "../reader/index.ts";

export function lastReply({ entries }: Transcript): ReadReply {
  return readReply(entries.findLast(isReply)?.text ?? "");
}

/** Why a reply's answer can't be tested at all, if it can't. */
export function whyNoAnswer(answer: string, { status }: Transcript): Unscored | undefined {
  if (answer === "" && status === "answered") {
    return { kind: "unscored", cause: "empty", reason: "the reply has reasoning and no answer" };
  }
  return isErrorMessage(answer)
    ? { kind: "unscored", cause: "error", reason: "the reply is an error message" }
    : undefined;
}

export function whyNotEdited({ kind, reason }: Exclude<Edited, { kind: "edited" }>): Unscored {
  return { kind: "unscored", cause: kind === "unapplied" ? "edit-not-applied" : "ambiguous", reason };
}
