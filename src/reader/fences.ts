import markdownIt, { type StateBlock, type Token } from "markdown-it";
import { type CodeBlock, dedent, indentOf, type Part } from "./parts.ts";
import { continuesCode } from "./unfenced.ts";

interface Opening {
  /** The words before it on its line. */
  before: string;
  /** A run of backticks or tildes, or the tag that ends the block. */
  marker: string;
  info: string;
  /** Code on the opening line itself. */
  firstLine?: string;
}

const FENCE = /^[ \t]*(`{3,}(?!`)|~{3,}(?!~))([^`]*)$/;
/** A fence at the end of a sentence. After a quotation mark or a bracket it is a program's own text. */
const LATE_FENCE = /^([^`]*(?:`[^`]+`[^`]*){0,20}?)(?<![`"'(=])(`{3,})([\w+#.-]{0,20}) ?$/;
const ONE_LINE_BLOCK = /^([^`]*)(`{3,})(?!`)(?:([a-z+#]{1,12}) )?([^`].*)$/;
/** Code Llama and models trained on web pages or papers mark code with tags of their own. */
const TAG = /^[ \t]*(?:\[(PYTHON|CODE|SOLUTION)\]|(\\begin\{code\})|(<pre>)?(<code>|<CODE>)|(<pre>))[ \t]*$/;
const MAY_HAVE_FENCE = /```|~~~|\[(?:PYTHON|CODE|SOLUTION)\]|\\begin\{code\}|<(?:pre|code|CODE)>/;
/** The library takes off the mark of a quotation or a list, and then asks again. */
const OPENS_CONTAINER = /^(?:>|[-+*] |\d{1,9}[.)] )/;
/** Longer lines are not searched for a fence in their middle, which keeps the time linear. */
const MAX_SENTENCE = 2000;
/** How far a string may run on past a fence inside it. */
const MAX_STRING_LINES = 200;

function openingOn(line: string): Opening | undefined {
  if (!MAY_HAVE_FENCE.test(line)) return undefined;
  const fence = FENCE.exec(line);
  if (fence) return { before: "", marker: fence[1] ?? "", info: fence[2]?.trim() ?? "" };
  const [tag, word, latex, , code] = TAG.exec(line) ?? [];
  if (tag) {
    const marker = word ? `[/${word}]` : latex ? "\\end{code}" : (code ?? "<pre>").replace("<", "</");
    return { before: "", marker, info: word === "PYTHON" ? "python" : "" };
  }
  if (line.length > MAX_SENTENCE) return undefined;
  const [, before = "", marker, info = "", firstLine] = LATE_FENCE.exec(line) ?? oneLineBlock(line) ?? [];
  return marker ? { before, marker, info, firstLine } : undefined;
}

/** A block that starts on its opening line. In mid-sentence it must also end there, or the fence is only mentioned. */
function oneLineBlock(line: string): RegExpExecArray | null {
  const found = ONE_LINE_BLOCK.exec(line);
  return found && !/["'(=] ?$/.test(found[1] ?? "") && /(?<!`)`{3,}\W?$/.test(found[4] ?? "") ? found : null;
}

/** The quotes of the multi-line string or comment that is open after this line, given those open before it. */
function openStringAfter(line: string, open: string | undefined): string | undefined {
  let quotes = open;
  for (const sign of line.match(/"""|'''|\/\*(?<=^[ \t]{0,40}\/\*)|\*\//g) ?? []) {
    if (quotes === sign) quotes = undefined;
    else if (quotes === undefined && sign !== "*/") quotes = sign === "/*" ? "*/" : sign;
  }
  return quotes;
}

interface Closing {
  /** Code before the marker, and words after it. */
  code: string;
  after: string;
  /** The line opens the next block, since the model forgot to close this one. */
  reopens?: boolean;
}

function closingOn(line: string, { marker }: Opening): Closing | undefined {
  const isFence = /^[`~]/.test(marker);
  const at = line.indexOf(isFence ? marker.slice(0, 3) : marker);
  if (at < 0) return undefined;
  const code = line.slice(0, at);
  const after = isFence ? line.slice(at).replace(/^[`~]+/, "") : line.slice(at + marker.length).replace("</pre>", "");
  if (code.trim() === "") return { code, after, reopens: isFence && /^[\w+#]+\s*$/.test(after) };
  return /[\w;})\]]/.test(code.at(-1) ?? "") && after.trim() === "" ? { code, after } : undefined;
}

/** Reads the lines of a container, such as a list item or a quotation, without the container's own marks. */
function lineReader(state: StateBlock, end: number): (at: number) => string | undefined {
  return (at) => (at < end ? state.getLines(at, at + 1, 0, false) : undefined);
}

/**
 * Finds where a block ends. CommonMark wants a fence as long as the opening one, alone and hardly indented, and models
 * are not that tidy. So a looser one closes too, unless it is inside a string or a proper one follows.
 */
function closeBlock(
  lineAt: (at: number) => string | undefined,
  start: number,
  opening: Opening,
  indent: number,
): { lines: string[]; last: number; closing?: Closing } {
  const maxIndent = indent + opening.before.length + 3;
  const isProper = (line: string): boolean => line.trim().startsWith(opening.marker) && indentOf(line) <= maxIndent;
  /** Whether the closing quotes, or else a proper fence, come before a line that opens another block. */
  function endsLater(from: number, quotes: string | undefined): boolean {
    for (let at = from + 1; at < from + MAX_STRING_LINES; at++) {
      const line = lineAt(at);
      if (line === undefined) return false;
      if (quotes ? line.includes(quotes) : isProper(line)) return quotes ? !startsString(at) : !openingOn(line)?.info;
    }
    return false;
  }
  /** Quotes that start a docstring belong to a later block, and close no string of this one. */
  function startsString(to: number): boolean {
    const opensOwnString = /^\s*(?:\w+ ?= ?)?[rf]?(?:"""|''')\S/.test(lineAt(to) ?? "");
    return opensOwnString || /:\s*$/.test(lineAt(to - 1) ?? "");
  }

  const lines: string[] = [];
  let quotes: string | undefined;
  for (let at = opening.firstLine === undefined ? start + 1 : start; ; at++) {
    const line = at === start ? opening.firstLine : lineAt(at);
    if (line === undefined) return { lines, last: at - 1 };
    const closing = at === start ? { code: line.replace(/`{3,}\W?$/, ""), after: "" } : closingOn(line, opening);
    const isLoose = closing?.code.trim() === "" && !isProper(line);
    if (closing && !(quotes && endsLater(at, quotes)) && !(isLoose && endsLater(at, undefined))) {
      if (closing.code.trim() !== "") lines.push(closing.code);
      return { lines, last: closing.reopens ? at - 1 : at, closing };
    }
    quotes = openStringAfter(line, quotes);
    lines.push(line);
  }
}

function partsIn(state: StateBlock): Part[] {
  return state.env.parts as Part[];
}

function addProse(parts: Part[], line: string): void {
  const last = parts.at(-1);
  if (last?.kind === "prose") last.text += `\n${line}`;
  else if (line.trim() !== "") parts.push({ kind: "prose", text: line });
}

function block(text: string, info: string, closed: boolean): CodeBlock {
  const language = /[\w+#]+/.exec(info)?.[0].toLowerCase() ?? "";
  return { kind: "code", text, language, info, fenced: true, closed };
}

function fenceRule(state: StateBlock, start: number, end: number): boolean {
  const lineAt = lineReader(state, end);
  const line = state.src.slice((state.bMarks[start] ?? 0) + (state.tShift[start] ?? 0), state.eMarks[start]);
  const opening = openingOn(line);
  if (!opening || OPENS_CONTAINER.test(line)) return false;
  const parts = partsIn(state);
  const [first] = parts;
  // A reply that continues the prompt's open block has code, and then only the closing fence.
  if (parts.length === 1 && first?.kind === "prose" && !opening.info && continuesCode(first.text)) {
    parts[0] = block(`${first.text}\n${opening.before}`.trimEnd(), "", true);
    state.line = start + 1;
    return true;
  }
  const { lines, last, closing } = closeBlock(lineAt, start, opening, state.sCount[start] ?? 0);
  if (opening.before) addProse(parts, opening.before);
  const text = dedent(lines, state.sCount[start]);
  const isKept = text.trim() !== "" || (state.env.keepEmpty && closing && !closing.reopens);
  if (isKept) parts.push(block(text, opening.info, closing !== undefined));
  if (closing && !closing.reopens) addProse(parts, closing.after);
  state.line = Math.max(last, start) + 1;
  return true;
}

/** Prose is kept as it was written, with its list marks and the blank lines after it. */
function proseRule(state: StateBlock, start: number, end: number): boolean {
  const { lines } = state.env as { lines: string[] };
  state.line = start;
  do addProse(partsIn(state), lines[state.line++] ?? "");
  while (state.line < end && (state.isEmpty(state.line) || (state.sCount[state.line] ?? 0) < 0));
  return true;
}

// The library finds lists and quotations and takes their marks off. Only its rule for fences is too strict for models.
const markdown = markdownIt("zero", { maxNesting: 100 }).enable(["list", "blockquote", "fence"]);
markdown.block.ruler.at("fence", fenceRule);
markdown.block.ruler.at("paragraph", proseRule);

/** Splits text with Unix line ends into prose and fenced code. An empty block matters only where it may be a file. */
export function fencedParts(text: string, { keepEmpty = false } = {}): Part[] {
  if (!MAY_HAVE_FENCE.test(text)) return text.trim() === "" ? [] : [{ kind: "prose", text }];
  const parts: Part[] = [];
  // The rules above collect the parts, so the library's tokens are dropped as they come.
  const noTokens = Object.assign([] as Token[], { push: () => 0 });
  markdown.block.parse(text, markdown, { parts, keepEmpty, lines: text.split("\n") }, noTokens);
  return parts;
}
