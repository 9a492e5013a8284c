import { posix } from "node:path";
import { groupBy } from "../../core/group.ts";
import type { TaskRef } from "../../core/item.ts";
import { TaskChanged } from "../../core/task-format.ts";
import type { Transcript } from "../../core/transcript.ts";
import type { Files, Unscored } from "../../core/verdict.ts";
import { editTree } from "../../reader/edits/index.ts";
import { pathFault } from "../../reader/edits/paths.ts";
import { isCode, type Part, partsOf } from "../../reader/index.ts";
import { isBareFile, meantAmong, nearestCode, wholeFilesIn } from "../../reader/solutions.ts";
import { isTagged, taggedParts } from "../../reader/tagged-code.ts";
import { lastReply, whyNoAnswer, whyNotEdited } from "../final-answer.ts";
import { FRAMEWORKS, type Framework } from "./frameworks.ts";
import { frameworkIdOf } from "./tasks.ts";

const MAX_FILES = 300;
const CUT: Unscored = {
  kind: "unscored",
  cause: "truncated",
  reason: "the token limit came before the code was finished",
};

function oneFile(answer: string, { language }: Framework, signs: RegExp[], isCut: boolean): string[] | Unscored {
  const parts = taggedParts(answer);
  const blocks = parts.filter(isCode);
  const tagged = blocks.filter(isTagged);
  const offered = wholeFilesIn(parts, tagged.length > 0 ? tagged : blocks, language, signs);
  if (isCut && (offered.length === 0 || !offered.every(({ closed }) => closed))) return CUT;
  if (offered.length > 0) return offered.map(({ text }) => text);
  return [
    blocks.length === 0 && isBareFile(answer)
      ? answer
      : nearestCode(tagged.length > 0 ? tagged : partsOf(answer), language),
  ];
}

/** Files in the authors' tags. */
function taggedFiles(parts: Part[]): Files[] | Unscored {
  const files = new Map<string, string>();
  const blocks = parts.filter(isTagged);
  if (blocks.length > MAX_FILES)
    return { kind: "unscored", cause: "ambiguous", reason: `it has over ${MAX_FILES} files` };
  const normalised = (path = ""): string => posix.normalize(path.replaceAll("\\", "/")).replace(/^\/app\//, "");
  for (const [path, versions] of groupBy(blocks, (block) => normalised(block.path))) {
    const [meant, another] = meantAmong(parts, versions);
    const fault = versions[0]?.path === undefined ? "it has code that names no file" : pathFault(path, files);
    if (fault) return { kind: "unscored", cause: "edit-not-applied", reason: fault };
    if (another) {
      return {
        kind: "unscored",
        cause: "ambiguous",
        reason: `it gives ${path} twice, and does not say which is meant`,
      };
    }
    files.set(path, meant?.text ?? "");
  }
  return [Object.fromEntries(files)];
}

/** Files in fences, each named by a heading or a comment. */
function fencedFiles(answer: string): Files[] | Unscored {
  const edited = editTree(answer, {});
  return edited.kind === "edited" ? [edited.tree] : whyNotEdited(edited);
}

/** The backend in a reply, which is in the authors' tags or in fences. */
export function answersTo(ref: TaskRef, transcript: Transcript): Files[] | Unscored {
  const framework = FRAMEWORKS[frameworkIdOf(ref)];
  if (!framework) throw new TaskChanged(ref);
  const { answer } = lastReply(transcript);
  const lack = whyNoAnswer(answer, transcript);
  if (lack) return lack;
  const isCut = transcript.status === "truncated";
  const { single } = framework;
  if (single) {
    const offered = oneFile(answer, framework, single.signs, isCut);
    return Array.isArray(offered) ? offered.map((text) => ({ [single.file]: text })) : offered;
  }
  // More files may have followed.
  if (isCut) return CUT;
  const parts = taggedParts(answer);
  const isNamed = parts.some((part) => isTagged(part) && part.path !== undefined);
  return isNamed ? taggedFiles(parts) : fencedFiles(answer);
}
