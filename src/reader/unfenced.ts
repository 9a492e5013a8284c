import { wordsInMarkup } from "./markup.ts";
import type { Part } from "./parts.ts";

/** Enough of a line to tell code from prose. It bounds the work of each pattern below. */
const GLANCE = 240;

export const COMMENT = /^(?:#(?![#!]|include|define|if|endif|pragma|import)|\/\/+|\/\*+|\*\/|<!--|-- |REM |:: )/;
const CODE = [
  /^(?:import [\w.{*"(]+(?:$|[,;]| as | from |.* from )|from [\w.]+ import |package [\w.]+;?$|using [\w. ]+;|use \w+::)/,
  /^(?:#!|#(?:include|define|if|endif|pragma|import)|<\?php|<!DOCTYPE|<\/?[a-z][\w-]*(?:>| [\w-]+=)|@\w+|\$ \w)/,
  /^(?:(?:async |pub |export )?(?:def|func|function|fn|sub) [\w(*]+.*[({]|class \w+\s?[:({]|(?:const|let|var) [\w{[])/,
  /^(?:(?:if|elif|for|while|with|except)\b.*:|(?:else|try|finally):|pass|break|continue|end|fi|done|return\b.{0,80})$/,
  /^[\w$.[\]"'*>-]+(?:, ?\w+)* ?(?:[-+*/|:]?=|<-) ?\S/,
  /^(?:await )?[\w$.:>-]+\(.*[(),;]$/,
  /[{}]$|[)\]\w"'+];$|^[)\]}]/,
  /^(?:SELECT|INSERT|UPDATE|DELETE|CREATE|DROP|ALTER) |^(?:sudo|echo|pip3?|npm|apt|curl|git|cd|chmod|export) \S/,
  /^[a-z][\w.-]* (?:\S+ )?--?[a-zA-Z]/,
  /^(?:static|const|unsigned|struct|int|void|char|bool|size_t|std::\S+)(?:[ *&]+\w+){0,4}(?:\(.*)?$|^#\[/,
];
const PLAIN_WORDS = /^(?:(?:[-*•]|\d+[.)]) [A-Za-z*]+ |[A-Z][a-z']*,? )(?:[a-z']+,? ){2}[a-z]/;
/** Inside code, a line is taken for prose only if it opens as a sentence, a heading or a list item does. */
const OPENS_PROSE =
  /^(?:[-*•>|] |\d+[.)] |\*\*|#{2,} |---|`|\[\/?[A-Z]|\p{Lu}[\p{Ll}']*(?:[ ,!?’]|[.:]?$|[.:] )|[^ -~]|(?:[a-z']+,? ){3})/u;
const LONG_QUOTES = /"""|'''/g;

function glanceAt(text: string): string {
  return text.length > GLANCE ? text.slice(0, GLANCE / 2) + text.slice(-GLANCE / 2) : text;
}

/** Whether one trimmed line has the look of code. */
export function looksLikeCode(line: string): boolean {
  const glance = glanceAt(line);
  return !PLAIN_WORDS.test(glance) && CODE.some((pattern) => pattern.test(glance));
}

export function togglesString(line: string): boolean {
  return (line.match(LONG_QUOTES)?.length ?? 0) % 2 === 1;
}

/** A sentence can look like code too, as a list item that ends in a semicolon does. */
function startsCode(lines: string[], at: number): boolean {
  const line = lines[at]?.trim() ?? "";
  if (line === "" || COMMENT.test(line) || !looksLikeCode(line) || wordsInMarkup(line) !== undefined) return false;
  const isWordy = /(?:\b[a-z]+ ){4}/i.test(glanceAt(line)) && !line.includes('("');
  const next = lines.slice(at + 1, at + 4).find((other) => other.trim() !== "");
  return at === 0 || !isWordy || looksLikeCode(next?.trim() ?? "");
}

/** The line after the last one of the code that starts at `start`. */
function endOfCode(lines: string[], start: number): number {
  let inString = false;
  for (let at = start; at < lines.length; at++) {
    const line = lines[at] ?? "";
    const isProse = OPENS_PROSE.test(line) || /^ {1,3}(?:[-*•]|\d+[.)]) /.test(line);
    if (at > start && !inString && isProse && !looksLikeCode(line.trim())) return at;
    if (togglesString(line)) inString = !inString;
  }
  return lines.length;
}

/** Splits text that has no fence into prose and runs of lines that look like code. */
export function unfencedParts(text: string, endsReply: boolean): Part[] {
  const lines = text.split("\n");
  const parts: Part[] = [];
  let taken = 0;
  function takeProse(end: number): void {
    const prose = lines
      .slice(taken, end)
      .map((line) => wordsInMarkup(line) ?? line)
      .join("\n");
    if (prose.trim() !== "") parts.push({ kind: "prose", text: prose });
  }
  for (let at = 0; at < lines.length; at++) {
    if (!startsCode(lines, at)) continue;
    let start = at;
    while (start > taken && COMMENT.test(lines[start - 1]?.trim() ?? "")) start--;
    takeProse(start);
    taken = endOfCode(lines, at);
    const code = lines.slice(start, taken).join("\n").trimEnd();
    parts.push({
      kind: "code",
      text: code,
      language: "",
      info: "",
      fenced: false,
      closed: taken < lines.length || !endsReply,
    });
    at = taken - 1;
  }
  takeProse(lines.length);
  return parts;
}

/** Whether text is code from its first line to its last, and so the rest of a block that the prompt opened. */
export function continuesCode(text: string): boolean {
  const parts = unfencedParts(text, false);
  return parts.length === 1 && parts[0]?.kind === "code";
}
