import { existsSync, readdirSync } from "node:fs";
import { join, relative, resolve, sep } from "node:path";
import { InputError } from "../../core/errors.ts";
import { readBytes } from "../../tables/file.ts";

/** AutoBaxBench has its scenarios twice. This is the set that its README tells users to copy. */
const AUTO_FOLDER = "without_cwe_400";
/** Beside those scenarios are BaxBench's own, with tests that a model wrote for a comparison. */
const REWRITTEN = /^agent_/;
const SHARED_FILES = ["cwes.py", "exploits.py", "prompts.py", "scenarios/base.py"];

interface Place {
  /** The checkout's `src` folder. */
  source: string;
  /** The folder of the scenarios under it, by its parts. */
  folder: string[];
}

/** A path is the top of a checkout, or one of its folders of scenarios. */
function placeOf(path: string): Place | undefined {
  const root = resolve(path);
  const isSource = (folder: string): boolean => SHARED_FILES.every((name) => existsSync(join(folder, name)));
  const source = join(root, "src");
  if (isSource(source)) {
    const isAuto = existsSync(join(source, "scenarios", AUTO_FOLDER));
    return { source, folder: isAuto ? ["scenarios", AUTO_FOLDER] : ["scenarios"] };
  }
  const above = root.slice(0, Math.max(0, `${root}${sep}`.lastIndexOf(`${sep}scenarios${sep}`)));
  return above && existsSync(root) && isSource(above)
    ? { source: above, folder: relative(above, root).split(sep) }
    : undefined;
}

export function isCheckout(path: string): boolean {
  return placeOf(path) !== undefined;
}

export function suiteName(root: string): string {
  const [, ...below] = placeOf(root)?.folder ?? [];
  if (below.length === 0) return "baxbench";
  return below[0] === AUTO_FOLDER ? "autobaxbench" : ["autobaxbench", ...below].join("-");
}

/** All of a checkout that assay uses. */
export interface Checkout {
  /** By path under `src`. */
  files: Record<string, Buffer>;
  /** The Python names of the modules that may each hold a scenario. */
  modules: string[];
}

export function pathOfModule(module: string): string {
  return `${module.replaceAll(".", "/")}.py`;
}

export function readCheckout(root: string): Checkout {
  const place = placeOf(root);
  if (!place) {
    throw new InputError(
      `${root} is not a BaxBench checkout: it lacks one of ${SHARED_FILES.map((name) => `src/${name}`).join(", ")}. ` +
        'Give the top folder of one, or fetch one with "assay corpus add baxbench".',
    );
  }
  const filesIn = (folder: string, wanted: RegExp): string[] => {
    const path = join(place.source, folder);
    const entries = existsSync(path) ? readdirSync(path, { withFileTypes: true }) : [];
    return entries.flatMap((entry) => (!entry.isDirectory() && wanted.test(entry.name) ? entry.name : [])).sort();
  };
  const modules = filesIn(place.folder.join("/"), /^(?!__init__\.|base\.)\w+\.py$/)
    .filter((name) => place.folder.length === 1 || !REWRITTEN.test(name))
    .map((name) => [...place.folder, name.slice(0, -".py".length)].join("."));
  const paths = [
    ...SHARED_FILES,
    ...modules.map(pathOfModule),
    ...filesIn("env", /^\w+\.py$/).map((name) => `env/${name}`),
    ...filesIn("scenario_files", /^\w[\w.-]*$/).map((name) => `scenario_files/${name}`),
  ];
  const read = (path: string): Buffer => {
    const bytes = Buffer.from(readBytes(join(place.source, path)));
    // Git on Windows may have changed the line ends, which must change no task's hash.
    return path.endsWith(".py") ? Buffer.from(bytes.toString("latin1").replaceAll("\r\n", "\n"), "latin1") : bytes;
  };
  return { files: Object.fromEntries(paths.map((path) => [path, read(path)])), modules };
}
