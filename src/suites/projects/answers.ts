import type { Transcript } from "../../core/transcript.ts";
import { changesBetween } from "../../core/tree.ts";
import type { Files, Unscored } from "../../core/verdict.ts";
import { editTree } from "../../reader/edits/index.ts";
import { lastReply, whyNoAnswer, whyNotEdited } from "../final-answer.ts";
import { isFixed } from "./grade.ts";
import type { ProjectTask } from "./task.ts";

/** The changes that an attempt makes to a task: what an agent left or, if it changed nothing, the edits in the reply. */
export function changesIn(transcript: Transcript, task: ProjectTask): Files[] | Unscored {
  const { changes, status } = transcript;
  if (status === "truncated") {
    return { kind: "unscored", cause: "truncated", reason: "the token limit came, and more edits may have followed" };
  }
  if (changes && Object.keys(changes).length > 0) return [changes];
  const { answer } = lastReply(transcript);
  const lack = whyNoAnswer(answer, transcript);
  if (lack) return lack;
  const edited = editTree(answer, task.files, isFixed(task));
  if (edited.kind === "edited") return [changesBetween(task.files, edited.tree)];
  return whyNotEdited(edited);
}
