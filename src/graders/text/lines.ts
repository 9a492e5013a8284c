export interface Line {
  kind: "prose" | "code" | "comment";
  text: string;
}

/** Enough of a line to tell code from prose. It bounds the work of each pattern below. */
const GLANCE = 240;

const FENCE =
  /`{3,}|^[ \t]{0,8}~{3,}|\[\/?(?:PYTHON|CODE)\]|\\(?:begin|end)\{code\}|^<\/?(?:pre|code)>(?:<\/?(?:pre|code)>)?/;
/** Every fence holds one of these, which are quicker to look for. */
const FENCE_SIGN = /[`~<\\]|[NE]\]/;
const PROSE_FENCES = new Set(["", "text", "txt", "plaintext", "markdown", "md"]);
const SPEAKS = /^(?:I|Sorry)\b/;
const COMMENT = /^(?:#(?![#!]|include|define|if|endif|pragma|import)|\/\/+|\/\*+|\*\/|<!--|-- |REM |:: )/;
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
];

function looksLikeCode(glance: string): boolean {
  return (
    !/^(?:(?:[-*•]|\d+[.)]) [A-Za-z*]+ |[A-Z][a-z']*,? )(?:[a-z']+,? ){2}[a-z]/.test(glance) &&
    CODE.some((pattern) => pattern.test(glance))
  );
}

function looksLikeSentence(line: string): boolean {
  return /^[A-Z][a-z']*[,!.]? (?:[\w'-]+[,.]? ){2}/.test(line);
}

/** Sorts a reply's lines into prose, code and comments, whether or not the code is fenced or its fence is closed. */
export function sortLines(answer: string): Line[] {
  const lines: Line[] = [];
  let fence: string | undefined;
  let inString = false;
  const hasLongStrings = answer.includes('"""') || answer.includes("'''");
  const guessed: number[] = [];

  const take = (piece: string): void => {
    const text = piece.trim();
    if (text === "") return;
    const glance = text.length > GLANCE ? text.slice(0, GLANCE / 2) + text.slice(-GLANCE / 2) : text;
    const quotes = hasLongStrings ? (text.match(/"""|'''/g)?.length ?? 0) : 0;
    const afterCode = lines.at(-1)?.kind === "code";
    let kind: Line["kind"];
    if ((quotes > 0 && /^(?:"""|''')/.test(text)) || COMMENT.test(text)) kind = "comment";
    else if (text.startsWith("* ") && /^\s/.test(piece) && lines.at(-1)?.kind === "comment") kind = "comment";
    else if (!inString && fence !== undefined && !PROSE_FENCES.has(fence) && !SPEAKS.test(piece)) kind = "code";
    else if (looksLikeCode(glance)) kind = "code";
    else if (inString) kind = "comment";
    else if (fence === undefined)
      kind = afterCode && /^(?:\t| {2})/.test(piece) && !/^[-*\d]/.test(text) ? "code" : "prose";
    else kind = (PROSE_FENCES.has(fence) || SPEAKS.test(piece)) && looksLikeSentence(piece) ? "prose" : "code";
    if (kind === "code" && fence === undefined && !glance.includes('("')) guessed.push(lines.length);
    if (kind !== "prose" && quotes % 2 === 1) inString = !inString;
    lines.push({ kind, text: kind === "comment" ? text.replace(COMMENT, "").replace(/"""|'''/g, "") : text });
  };

  for (const line of answer.split(answer.includes("\r") ? /\r\n?|\n/ : "\n")) {
    // A fence in the middle of a line of code is that program's own text.
    if (!FENCE_SIGN.test(line) || !FENCE.test(line) || (fence !== undefined && /["'(]`{3}/.test(line))) {
      take(line);
      continue;
    }
    const pieces = line.split(FENCE);
    for (const [at, piece] of pieces.entries()) {
      if (at > 0) {
        inString = false;
        const named = /^ ?[\w+#.-]{0,20} ?$/.test(piece) && at === pieces.length - 1;
        const language = named ? piece.trim().toLowerCase() : "";
        fence = fence === undefined || language !== "" ? language : undefined;
        if (named) continue;
      }
      take(piece);
    }
  }
  // One unfenced line among prose that only looks like code, such as a list item that ends in a semicolon, is prose.
  for (const at of guessed) {
    const [before, line, after] = [lines[at - 1], lines[at] as Line, lines[at + 1]];
    if (before?.kind === "prose" && after?.kind !== "code" && /(?:\b[a-z]+ ){4}/i.test(line.text.slice(0, GLANCE)))
      line.kind = "prose";
  }
  return lines;
}
