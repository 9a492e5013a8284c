import { fencedParts } from "../fences.ts";
import { partsOf } from "../index.ts";
import { offerAt } from "../offers.ts";
import { type CodeBlock, dedent, indentOf, isCode, type Part } from "../parts.ts";
import { diffEdits, diffStart } from "./diffs.ts";
import { type Edit, EditFault, pathOf } from "./edit.ts";
import { knownPath, labelOn, pathsIn } from "./paths.ts";

const [SEARCH, DIVIDER, REPLACE] = [/^\s*<{4,9} ?SEARCH>?\s*$/, /^\s*={5,9}\s*$/, /^\s*>{4,9} ?REPLACE\s*$/];
/** Stands for a search-and-replace block while the fences are read, since its text may hold fences of its own. */
const STAND_IN = /^\s*\uE000(\d+)$/;
const NOT_SOURCE = /^(?:bash|sh|shell|zsh|console|powershell|cmd|output|http|log)$/;
const SHELL = /^(?:bash|sh|shell|zsh|console|powershell)$/;
/** A command that changes a file. It is never run, so what it would leave is not known. */
const WRITES_FILE = /^[ \t$]*(?:(?:cat|echo|printf)\b.*>|(?:sed|perl) (?:.* )?-\w*i|tee |(?:git )?mv |Set-Content )/m;
/** The shell expands nothing in a here-document whose end mark is quoted. */
const HERE_DOCUMENT =
  /^cat (?:> ?(?<early>[\w./-]+) )?<< ?['"](?<mark>\w+)['"](?: ?> ?(?<late>[\w./-]+))? *\n(?<text>[\s\S]*?\n)\k<mark>$/gm;
const ADDITION = /\b(?:append|insert|add (?:this|these|the following))\b/i;
/** A fence's languages, and the files that are written in them. */
const SOURCES: [language: RegExp, file: RegExp][] = [
  [/^(?:py|python3?)$/, /\.py$/],
  [/^(?:[jt]sx?|javascript|typescript)$/, /\.[cm]?[jt]sx?$/],
  [/^java$/, /\.java$/],
  [/^(?:go|golang)$/, /\.go$|go\.mod$/],
  [/^(?:rs|rust)$/, /\.rs$/],
];
const MAY_BE_PROSE = /^(?:|text|txt|plaintext|json)$/;
const SIGN_OF_CODE =
  /^\s*(?:def|func|function|class|import|return|const|public|fn|if|CREATE|ALTER) |\{\{ ?[\w.]|\{% |<%/m;
const EXAMPLE = /\b(?:examples?|e\.g\.|usage|you (?:can|could) (?:call|use|test|try)|to (?:test|try|verify|run))\b/i;

type Replace = Extract<Edit, { kind: "replace" }>;

export interface Found {
  edits: Edit[];
  /** Code that names no file. An example counts only in a reply with no edits, where it may be the answer. */
  strays: string[];
}

function withStandIns(answer: string): { text: string; blocks: Replace[] } {
  const lines = answer.replaceAll("\uE000", "").split(/\r\n?|\n/);
  const [kept, blocks]: [string[], Replace[]] = [[], []];
  for (let at = 0; at < lines.length; at++) {
    const line = lines[at] ?? "";
    if (REPLACE.test(line)) throw new EditFault("unapplied", "a search-and-replace block has no <<<<<<< SEARCH line");
    if (!SEARCH.test(line)) {
      kept.push(line);
      continue;
    }
    const body: string[] = [];
    while (++at < lines.length && !REPLACE.test(lines[at] ?? "")) body.push(lines[at] ?? "");
    const divider = body.findIndex((each) => DIVIDER.test(each));
    const isSound = at < lines.length && divider >= 0 && divider === body.findLastIndex((each) => DIVIDER.test(each));
    if (!isSound || body.some((each) => SEARCH.test(each))) {
      throw new EditFault("unapplied", "a search-and-replace block needs one ======= line, then >>>>>>> REPLACE");
    }
    const plain = dedent(body, indentOf(line)).split("\n");
    blocks.push({ kind: "replace", search: plain.slice(0, divider), replacement: plain.slice(divider + 1) });
    kept.push(`${line.slice(0, indentOf(line))}\uE000${blocks.length - 1}`);
  }
  return { text: kept.join("\n"), blocks };
}

/** The file that the words before a block name: in their last line, or in a heading that a few words follow. */
function pathBefore(lines: string[], known: ReadonlySet<string>): string | undefined {
  const written = lines.filter((line) => line.trim() !== "").slice(-4);
  const label = labelOn(written.at(-1) ?? "", known);
  const heading = written.filter((line) => /^\s*(?:#|\*\*)/.test(line)).at(-1) ?? "";
  const named = pathsIn(written.at(-1) ?? "", known);
  return label ?? labelOn(heading, known) ?? (named.length === 1 ? named[0] : undefined);
}

/** A block's file is named after its fence, alone on the line before it, in its first comment, or in the words before. */
function nameOf(block: CodeBlock, before: string[], known: ReadonlySet<string>): { path?: string; text: string } {
  const [first = "", ...rest] = block.text.split("\n");
  const [inInfo] = pathsIn(block.info, known);
  const isPath = (line: string): boolean => line.trim().endsWith("/") || labelOn(line, known) === line.trim();
  const isListing = isPath(first) && rest.length > 0 && rest.every(isPath);
  const inFirst = isListing ? undefined : labelOn(first, known);
  const isComment = /^\s*(?:#|\/\/|\/\*|--|<!--|\{#|\{\{!|<%#)/.test(first);
  const label = inInfo ?? labelOn(before.findLast((line) => line.trim() !== "") ?? "", known);
  // A file may open with a comment that names it, which is then part of it.
  const text = inFirst !== undefined && !isComment && first.trim() === inFirst ? rest.join("\n") : block.text;
  const own = isComment || text !== block.text ? inFirst : undefined;
  const near = pathBefore(before, known);
  // Words that mention a file may well lead to a command, or to what that file prints.
  const isOther = NOT_SOURCE.test(block.language) || (block.language === "json" && !near?.endsWith(".json"));
  const isMismatch = SOURCES.some(([language, file]) => language.test(block.language) && !file.test(near ?? ""));
  return { path: label ?? own ?? (isOther || isMismatch ? undefined : near), text };
}

function isStray({ language, text }: CodeBlock): boolean {
  if (NOT_SOURCE.test(language)) return SHELL.test(language) && WRITES_FILE.test(text);
  return !MAY_BE_PROSE.test(language) || SIGN_OF_CODE.test(text);
}

/** A script that writes only other files may be making data to try the change with. */
function writesAny(script: string, known: ReadonlySet<string>): boolean {
  const writing = script.split("\n").filter((line) => WRITES_FILE.test(line));
  return writing.some((line) => pathsIn(line, known).some((path) => known.has(path.replace(/^\.\//, ""))));
}

/** The edits of an answer, in its order. `known` has the project's paths. */
export function findEdits(answer: string, known: ReadonlySet<string>): Found {
  const { text, blocks } = withStandIns(answer);
  const parts = fencedParts(text, { keepEmpty: true });
  const found: Found = { edits: [], strays: [] };
  const examples: string[] = [];
  const emptyFiles: string[] = [];

  /** Takes the files that a script writes out, and gives the rest of it. */
  function readHereDocuments(script: string): string {
    let rest = script;
    for (const match of script.matchAll(HERE_DOCUMENT)) {
      const { early, late, text = "" } = match.groups ?? {};
      const path = early ?? late;
      if (path === undefined || path.startsWith("/tmp/")) continue;
      found.edits.push({ kind: "whole", path, text, isFinal: false, isDisowned: false });
      rest = rest.replace(match[0], "");
    }
    return rest;
  }

  function readReplaces(lines: string[], named: string | undefined): void {
    let [path, since] = [named, 0];
    for (const [at, line] of lines.entries()) {
      const block = blocks[Number(STAND_IN.exec(line)?.[1])];
      if (!block) continue;
      path = pathBefore(lines.slice(since, at), known) ?? path;
      found.edits.push({ ...block, path });
      since = at + 1;
    }
  }

  function read(part: Part, at: number): void {
    const lines = part.text.split("\n");
    const previous = parts[at - 1];
    const before = previous && !isCode(previous) ? previous.text.split("\n") : [];
    const { path, text: body } = isCode(part) ? nameOf(part, before, known) : { path: undefined, text: part.text };
    const lead = before.findLast((line) => line.trim() !== "") ?? "";
    const start = diffStart(lines);
    if (lines.some((line) => STAND_IN.test(line))) readReplaces(lines, path);
    else if (!isCode(part)) {
      if (start < 0) found.strays.push(...partsOf(body).flatMap((each) => (isCode(each) ? each.text : [])));
      else found.edits.push(...diffEdits(lines.slice(start), pathBefore(lines.slice(0, start), known), false));
    } else if (part.text.trim() === "") {
      // A package may start with an empty file. Under the name of a file that is there, it changes nothing.
      const isNew = path !== undefined && knownPath(path, known) === undefined;
      if (isNew) emptyFiles.push(path);
    } else if (/^(?:diff|patch|udiff)$/.test(part.language) || (start >= 0 && start < 6)) {
      found.edits.push(...diffEdits(body.split("\n"), path, true));
    } else if (path !== undefined) {
      const offer = offerAt(parts, at);
      const whole = `${body.replace(/\n+$/, "")}\n`;
      found.edits.push({
        kind: "whole",
        path,
        text: whole,
        isFinal: offer === "final",
        isDisowned: offer === "disowned",
        isAddition: ADDITION.test(lead),
      });
    } else {
      const rest = SHELL.test(part.language) ? readHereDocuments(body) : body;
      const isExample = SHELL.test(part.language) ? !writesAny(rest, known) : EXAMPLE.test(lead);
      if (isStray({ ...part, text: rest })) (isExample ? examples : found.strays).push(rest);
    }
  }

  parts.forEach(read);
  if (found.edits.length === 0) found.strays.push(...examples);
  const written = new Set(found.edits.map(pathOf));
  for (const path of emptyFiles.filter((each) => !written.has(each))) {
    found.edits.push({ kind: "whole", path, text: "", isFinal: false, isDisowned: false });
  }
  if (found.edits.filter(({ kind }) => kind === "replace").length !== blocks.length) {
    throw new EditFault("unclear", "a search-and-replace block is tangled with the text around it");
  }
  return found;
}
