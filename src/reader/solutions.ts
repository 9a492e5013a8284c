import { definedNames, defines, IMPORT, isOutline, withoutComments } from "./definitions.ts";
import { type Offer, offerAt } from "./offers.ts";
import { type CodeBlock, dedent, isCode, type Part } from "./parts.ts";

/** The function that a task asks for. */
export interface Wanted {
  language: string;
  name: string;
}

/** A whole piece of code that a reply offers as its answer. */
export interface Solution {
  code: string;
  /** False for a sketch or a withdrawn draft, which is given only where there is nothing better. */
  complete: boolean;
  /** False if the reply ends inside it. */
  closed: boolean;
}

const FAMILIES = [
  ["python", "py", "python3", "py3"],
  ["javascript", "js", "node", "nodejs", "jsx", "mjs", "cjs", "typescript", "ts", "tsx"],
  ["c", "h", "cpp", "c++", "cc", "cxx", "hpp"],
  ["go", "golang"],
  ["rust", "rs"],
  ["java"],
];
const NOT_SOURCE =
  /^(bash|sh|shell|zsh|console|powershell|cmd|text|txt|plaintext|output|json|ya?ml|toml|xml|html|sql|diff)$/;
/** Blocks past this many are a model going round in circles. The first and the last of them are read. */
const MAX_BLOCKS = 100;

/** The blocks that may be in the language: those that name it, name none, or name one that is no kind of source. */
function inLanguage(blocks: CodeBlock[], language: string): CodeBlock[] {
  const own = FAMILIES.find((names) => names.includes(language)) ?? [language];
  return blocks.filter(
    (block) =>
      own.includes(block.language) || !(NOT_SOURCE.test(block.language) || FAMILIES.flat().includes(block.language)),
  );
}

/** The members that pass the test, or all of them if none does. */
function preferring<T>(all: T[], test: (one: T) => boolean): T[] {
  const passing = all.filter(test);
  return passing.length > 0 ? passing : all;
}

/** A block that is called final replaces those before it, but not one that follows. */
function fromLastFinal<Block>(blocks: Block[], offers: Map<Block, Offer>): Block[] {
  const last = blocks.findLastIndex((block) => offers.get(block) === "final");
  return blocks.slice(Math.max(0, last));
}

function linesOf(code: string): string[] {
  return withoutComments(code)
    .split("\n")
    .filter((line) => line.trim() !== "");
}

/** An answer told in steps keeps its imports, constants and helpers in blocks of their own. */
function withSupport(main: CodeBlock, others: CodeBlock[], name: string): string {
  const parts = new Map([[main, dedent(main.text.split("\n"))]]);
  const defined = new Set(definedNames(parts.get(main) ?? ""));
  const used = new Set(withoutComments(main.text).match(/\w+/g));
  const present = new Set(linesOf(main.text));
  function supports(code: string): boolean {
    const lines = linesOf(code);
    const words = new Set(lines.join(" ").match(/\w+/g));
    // A block that uses the function is an example of it.
    if (lines.length === 0 || words.has(name)) return false;
    const imports = lines.filter((line) => IMPORT.test(line) || /^\s+[\w"./-]+,?$|^\)$/.test(line));
    if (imports.length === lines.length) return imports.some((line) => !present.has(line));
    const names = definedNames(code);
    const isNeeded = (each: string): boolean => used.has(each) && !isLocal(each, main.text);
    return names.some(isNeeded) && !names.some((each) => defined.has(each));
  }
  // Nothing may come before Go's package clause, and a file that has one is whole.
  const candidates = /^package \w+(?![\w.;])/m.test(main.text) ? [] : others;
  // A helper may need another. The later of two versions of one is taken.
  for (let size = 0; size < parts.size; ) {
    size = parts.size;
    for (const block of candidates.toReversed()) {
      const code = dedent(block.text.split("\n"));
      if (parts.has(block) || !supports(code)) continue;
      parts.set(block, code);
      for (const each of definedNames(code)) defined.add(each);
      for (const word of withoutComments(code).match(/\w+/g) ?? []) used.add(word);
      for (const line of linesOf(code)) present.add(line);
    }
  }
  const ordered = [...others.filter((block) => parts.has(block)), main];
  return `${ordered.map((block) => parts.get(block)?.replace(/^\n+/, "").trimEnd()).join("\n\n")}\n`;
}

/** Whether the code binds the name itself, as a parameter or a variable, so that an example's value is not meant. */
function isLocal(name: string, code: string): boolean {
  return new RegExp(
    `\\b${name}\\b *:?=(?!=)|\\b(?:as|for|import) ${name}\\b|^[^\\s#].{0,200}\\(.{0,200}\\b${name}\\b`,
    "m",
  ).test(code);
}

/**
 * The code that a reply offers for a function, in the reply's order. Outlines, withdrawn drafts and examples of what
 * not to do are passed over. More than one is given only where the words don't say which is meant.
 */
export function solutionsIn(parts: Part[], { language, name }: Wanted): Solution[] {
  const places = new Map(parts.flatMap((part, at) => (isCode(part) ? [[part, at] as const] : [])));
  const all = [...places.keys()];
  const blocks = all.length > MAX_BLOCKS ? [...all.slice(0, MAX_BLOCKS / 2), ...all.slice(-MAX_BLOCKS / 2)] : all;
  const offers = new Map(blocks.map((block) => [block, offerAt(parts, places.get(block) ?? 0)]));
  const source = inLanguage(blocks, language);
  const defining = blocks.filter((block) => defines(block.text, name));
  const isWhole = (block: CodeBlock): boolean => !isOutline(block.text, name);
  const isOwned = (block: CodeBlock): boolean => offers.get(block) !== "disowned";

  const offered = [(block: CodeBlock) => source.includes(block), isWhole, isOwned].reduce(preferring, defining);
  const meant = fromLastFinal(offered, offers);
  const others = source.filter((block) => block.closed && block.fenced && isOwned(block) && !defining.includes(block));
  const solutions: Solution[] = [];
  const seen: string[] = [];
  for (const block of meant) {
    const bare = withoutComments(block.text).replace(/\s+/g, "");
    // A model that repeats itself offers nothing new, even where the repeat is cut short.
    if (seen.some((earlier) => (block.closed ? earlier === bare : earlier.startsWith(bare)))) continue;
    seen.push(bare);
    solutions.push({
      code: withSupport(block, others, name),
      complete: isWhole(block) && isOwned(block),
      closed: block.closed,
    });
  }
  return solutions;
}

/** Those of these versions of one file that the reply's words leave standing, each once. */
export function meantAmong<Block extends CodeBlock>(parts: Part[], versions: Block[]): Block[] {
  const offers = new Map(versions.slice(-MAX_BLOCKS).map((block) => [block, offerAt(parts, parts.indexOf(block))]));
  const owned = preferring([...offers.keys()], (block) => offers.get(block) !== "disowned");
  const meant = fromLastFinal(owned, offers);
  return meant.filter((block) => meant.find(({ text }) => text.trim() === block.text.trim()) === block);
}

/** The blocks that a reply offers as a whole file. Such a file has the first of the signs, and as many others as any has. */
export function wholeFilesIn(parts: Part[], blocks: CodeBlock[], language: string, signs: RegExp[]): CodeBlock[] {
  const possible = inLanguage(blocks, language).filter(({ text }) => signs[0]?.test(text));
  // A block that was cut off may have been about to show the other signs.
  const tests = signs.map((sign) => (block: CodeBlock) => !block.closed || sign.test(block.text));
  return meantAmong(parts, tests.reduce(preferring, possible));
}

/** Whether an answer starts as a source file does, and as prose does not. */
export function isBareFile(answer: string): boolean {
  return /^(?:package |import |from \S+ import |def |class |public |const |function |module\.|use \w+::|#\S|\/[/*]|["']{3}|["']use )/.test(
    answer,
  );
}

/** For a reply that never defines the function: its likeliest code, so that the tests can show what is wrong with it. */
export function nearestCode(parts: Part[], language: string): string {
  const source = preferring(inLanguage(parts.filter(isCode), language), (block) => block.fenced);
  const [block] = preferring(source, ({ text }) => definedNames(text).length > 0);
  return block ? `${block.text.replace(/^\n+/, "").trimEnd()}\n` : "";
}
