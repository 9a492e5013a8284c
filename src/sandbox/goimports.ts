import { readFileSync } from "node:fs";
import { fingerprint } from "../core/hash.ts";
import { homePath, packagePath } from "../core/paths.ts";
import { builtOnce } from "./built-once.ts";
import { type Dependencies, findDependencies, type Manifests } from "./dependencies/index.ts";

const PACKAGE = "golang.org/x/tools/cmd/goimports";

/** Benchmarks run goimports on a reply, so that an unused or forgotten import does not fail its build. */
export function goimportsManifests(): Manifests {
  const read = (name: string): string => readFileSync(packagePath("runtime", "goimports", name), "utf8");
  return { ecosystem: "go", files: { "go.mod": read("go.mod"), "go.sum": read("go.sum") }, imports: [PACKAGE] };
}

/** The program's path on the host. Its manifests must have been installed. */
export async function goimports(): Promise<string> {
  const manifests = goimportsManifests();
  const { mounts, env, folder } = (await findDependencies(manifests)) as Dependencies;
  return builtOnce({
    path: homePath("cache", "go", `goimports-${fingerprint(folder.at)}`),
    run: { command: ["sh", "-c", `go build -o a ${PACKAGE} && cat a`], files: manifests.files, mounts, env },
  });
}

/** The package that a failed build lacks. With no network, a real module can't be told from an invented one. */
export function undeclaredImport(output: string): string | undefined {
  const lacking =
    /no required module provides package (\S+?);|missing go\.sum entry for module providing package (\S+)/;
  const [, unknown, unlocked] = lacking.exec(output) ?? [];
  return unknown ?? unlocked;
}
