import { posix } from "node:path";
import type { Transcript } from "../../core/transcript.ts";
import type { Files, Unscored } from "../../core/verdict.ts";
import { isCode, type Part } from "../../reader/index.ts";
import { filesInXml, type XmlFile } from "../../reader/result-xml.ts";
import { isBareFile, nearestCode } from "../../reader/solutions.ts";
import { lastReply, whyNoAnswer } from "../final-answer.ts";
import type { Task } from "./checkout.ts";
import { RUNNERS } from "./runners/index.ts";

interface Offer {
  files: Files;
  closed: boolean;
}

/** The target, and any new source files beside it. Nothing in a reply can replace a test or another file of the task. */
function fromXml({ language, target, files }: Task, given: XmlFile[]): Offer {
  const { wholeFile, newFiles } = RUNNERS[language];
  const main =
    given.findLast(({ path }) => posix.basename(path) === posix.basename(target)) ??
    given.find(({ text }) => wholeFile(target).test(text)) ??
    (given[0] as XmlFile);
  const others = given
    .filter((file) => file !== main)
    .map(({ path, text }) => [path.startsWith("src/") ? path : `src/${path}`, text] as const)
    .filter(([path]) => newFiles?.test(path) && !Object.hasOwn(files, path));
  return { files: { ...Object.fromEntries(others), [target]: main.text }, closed: given.every(({ closed }) => closed) };
}

/** Each block that could be the whole file. With none, the likeliest code, so that the tests show what is wrong. */
function fromBlocks({ language, target }: Task, parts: Part[], answer: string): Offer[] {
  const wholeFile = RUNNERS[language].wholeFile(target);
  const fenced = parts.filter(isCode).filter((block) => block.fenced);
  const whole = fenced.filter(({ text }) => wholeFile.test(text));
  if (whole.length > 0) return whole.map(({ text, closed }) => ({ files: { [target]: text }, closed }));
  const isBare = fenced.length === 0 && isBareFile(answer) && wholeFile.test(answer);
  return [{ files: { [target]: isBare ? answer : nearestCode(parts, language) }, closed: false }];
}

/** The files in a reply, which is the authors' XML or a block of code. */
export function answersTo(task: Task, transcript: Transcript): Files[] | Unscored {
  const { answer, parts } = lastReply(transcript);
  const lack = whyNoAnswer(answer, transcript);
  if (lack) return lack;
  const inXml = filesInXml(answer);
  const offers = inXml.length > 0 ? [fromXml(task, inXml)] : fromBlocks(task, parts, answer);
  if (transcript.status === "truncated" && !offers.every(({ closed }) => closed)) {
    return { kind: "unscored", cause: "truncated", reason: "the token limit came before the file was finished" };
  }
  return offers.map(({ files }) => files);
}
