import { fencedParts } from "./fences.ts";
import { type CodeBlock, dedent, isCode, type Part } from "./parts.ts";

/** A block between `<CODE>` tags, or one that a `<FILEPATH>` names. It may be empty, as an `__init__.py` is. */
export interface TaggedBlock extends CodeBlock {
  path: string | undefined;
}

export function isTagged(part: Part): part is TaggedBlock {
  return "path" in part;
}

/** A tag in the middle of a sentence is only mentioned. The capitals tell these from HTML in a server's own pages. */
const TAG = /<FILEPATH>([^<]{1,400})<\/FILEPATH>|(?<=(?:^|<\/FILEPATH>|[:.])[ \t*]{0,40})<CODE>/gm;
const END = "</CODE>";

/** Many models put a fence inside the tags. */
function codeIn(content: string): Pick<CodeBlock, "text" | "language"> {
  const text = dedent(content.replace(/^ +(?=\S)/, "").split("\n")).trim();
  if (!text.startsWith("```")) return { text, language: "" };
  return fencedParts(text).find(isCode) ?? { text: "", language: "" };
}

/** The parts of an answer in BaxBench's form, where `<CODE>` holds a file and `<FILEPATH>` may name it. */
export function taggedParts(reply: string): Part[] {
  const answer = reply.replace(/\r\n?/g, "\n");
  const parts: Part[] = [];
  const tags = new RegExp(TAG);
  let path: string | undefined;
  let read = 0;

  function readUntagged(to: number): void {
    for (const part of fencedParts(answer.slice(read, to))) {
      const named: TaggedBlock | undefined = isCode(part) && path !== undefined ? { ...part, path } : undefined;
      parts.push(named ?? part);
      if (named) path = undefined;
    }
  }

  function add(content: string, closed: boolean): void {
    const { text, language } = codeIn(content);
    const block: TaggedBlock = { kind: "code", text, language, info: "", fenced: true, closed, path };
    parts.push(block);
    path = undefined;
  }

  for (let tag = tags.exec(answer); tag; tag = tags.exec(answer)) {
    readUntagged(tag.index);
    if (tag[1] !== undefined) {
      // A path with no code after it, or with an empty fence, is an empty file.
      if (path !== undefined) add("", true);
      path = tag[1].replace(/[*`"']/g, "").trim();
    } else {
      const end = answer.indexOf(END, tags.lastIndex);
      add(answer.slice(tags.lastIndex, end < 0 ? undefined : end), end >= 0);
      tags.lastIndex = end < 0 ? answer.length : end + END.length;
    }
    read = tags.lastIndex;
  }
  readUntagged(answer.length);
  if (path !== undefined) add("", true);
  return parts;
}
