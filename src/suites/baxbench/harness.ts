import { readdirSync, readFileSync } from "node:fs";
import { fingerprint } from "../../core/hash.ts";
import { packagePath } from "../../core/paths.ts";
import { type Mount, SCRATCH } from "../../sandbox/sandbox.ts";

const HARNESS = "/harness";

/** A file of `runtime/baxbench`, which is the part of this format that runs in a sandbox. */
export function harnessFile(name: string): string {
  return readFileSync(packagePath("runtime", "baxbench", name), "utf8");
}

/** Of the named files, or else of all. */
export function harnessDigest(...names: string[]): string {
  const all = readdirSync(packagePath("runtime", "baxbench")).filter((name) => name !== "__pycache__");
  return fingerprint((names.length > 0 ? names : all.sort()).map(harnessFile));
}

export function harnessProgram(name: string): string {
  return `${HARNESS}/${name}`;
}

/** One of the authors' tests writes beside `src`, so the copy is shown inside the scratch folder. */
export function harnessMounts(copy: string): Mount[] {
  return [
    { host: packagePath("runtime", "baxbench"), at: HARNESS },
    { host: copy, at: `${SCRATCH}/checkout/src` },
  ];
}
