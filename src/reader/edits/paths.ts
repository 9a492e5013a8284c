import { posix } from "node:path";
import { EditFault } from "./edit.ts";

const ENDINGS =
  "py|[cm]?[jt]sx?|java|go|rs|sql|html?|css|json|ya?ml|toml|xml|md|txt|ini|cfg|properties|mod|sum|sh|tmpl|ejs|hbs|j2|pth|" +
  "jinja2?|njk|pug|mustache|gohtml|ftl|jte|vue|svelte|scss|graphql|proto|csv|rst";
const LOOKS_LIKE_FILE = new RegExp(`\\w\\.(?:${ENDINGS})$`);
const NOT_A_FILE = /^(?:node|express|next|vue)\.js$/i;
const LABEL_WORDS =
  /\b(?:new|updated?|modified|changed|complete|full|final|file|filename|path|create|title|contents?)\b/gi;
/** Longer lines are not searched for a path. */
const MAX_LINE = 500;
const MAX_PATH_BYTES = 240;

/** The files that a line names. */
export function pathsIn(line: string, known: ReadonlySet<string>): string[] {
  if (line.length > MAX_LINE) return [];
  const words =
    line
      .replaceAll("\\_", "_")
      .replace(/\w+:\/\/\S+/g, "")
      .match(/[\w.@/\\[\]-]+/g) ?? [];
  const names = words.map((word) => word.replace(/^\[(?!.*\])|[.\]]+$/g, ""));
  return [
    ...new Set(names.filter((name) => known.has(name) || (LOOKS_LIKE_FILE.test(name) && !NOT_A_FILE.test(name)))),
  ];
}

/** The path on a line that says nothing else, such as "### 2. `app/notes.py` (updated)". */
export function labelOn(line: string, known: ReadonlySet<string>): string | undefined {
  const [path, another] = pathsIn(line, known);
  if (path === undefined || another !== undefined) return undefined;
  const rest = line
    .replaceAll("\\_", "_")
    .replace(path, "")
    .replace(/\([^()]*\)/, "");
  return /[a-z]/i.test(rest.replace(LABEL_WORDS, "")) ? undefined : path;
}

/**
 * The project's path for one that a reply wrote. A file's bare name will do where only one file has it, and so will a
 * longer path that ends in one of the project's.
 */
export function knownPath(
  written: string,
  files: ReadonlyMap<string, string> | ReadonlySet<string>,
): string | undefined {
  const path = posix.normalize(written.replaceAll("\\", "/"));
  if (files.has(path)) return path;
  const names = [...files.keys()];
  const meant = path.startsWith("/")
    ? names.filter((name) => path.endsWith(`/${name}`))
    : names.filter((name) => name.endsWith(`/${path}`));
  if (meant.length > 1) throw new EditFault("unclear", `${written} could be ${meant.slice(0, 2).join(" or ")}`);
  if (meant[0] !== undefined) return meant[0];
  // "shop/src/app.py" starts with the project's own folder, but "routes/index.js" is new beside "index.js".
  const [top, ...rest] = path.split("/");
  const isAbove = (rest.length > 1 || top === "b") && !names.some((name) => name.startsWith(`${top}/`));
  return isAbove && files.has(rest.join("/")) ? rest.join("/") : undefined;
}

/** The file that a reply means, whether the project has it or not. */
export function resolvePath(written: string, files: ReadonlyMap<string, string>): string {
  return knownPath(written, files) ?? newPath(written, files);
}

/** Why no file can be saved at this normalised path, if none can. */
export function pathFault(path: string, files: ReadonlyMap<string, string>): string | undefined {
  if (/^(?:\/|\.\.?(?:\/|$))|\/$|\p{Cc}/u.test(path) || new TextEncoder().encode(path).length > MAX_PATH_BYTES) {
    return `${path.slice(0, 100)} is not a path inside the project`;
  }
  const clash = [...files.keys()].find((name) => name.startsWith(`${path}/`) || path.startsWith(`${name}/`));
  return clash && `${path} can't be a file while ${clash} is one`;
}

/** The path of a file that is said to be new. */
export function newPath(written: string, files: ReadonlyMap<string, string>): string {
  const path = posix.normalize(written.replaceAll("\\", "/"));
  const fault = pathFault(path, files);
  if (fault) throw new EditFault("unapplied", fault);
  return path;
}

/**
 * Where a new file goes in a reply that leaves out the start of other paths. "templates/a.html" is then in the one
 * folder whose path ends in "templates", and a bare name could be anywhere.
 */
export function placeNewFile(written: string, files: ReadonlyMap<string, string>): string {
  const path = resolvePath(written, files);
  const names = [...files.keys()];
  const top = `${path.split("/")[0]}/`;
  if (files.has(path) || /\.(?:md|rst)$/.test(path) || names.some((name) => name.startsWith(top))) return path;
  const folder = `/${posix.dirname(path)}/`;
  const starts = names.filter((name) => name.includes(folder)).map((name) => name.slice(0, name.indexOf(folder)));
  if (new Set(starts).size === 1) return `${starts[0]}/${path}`;
  throw new EditFault("unclear", `it shortens other paths, and does not say which folder the new ${path} is in`);
}
