import { existsSync, readFileSync, rmSync } from "node:fs";
import { totalmem } from "node:os";
import { join } from "node:path";
import { fingerprint } from "../../core/hash.ts";
import { homePath, packagePath } from "../../core/paths.ts";
import { builtOnce } from "../../sandbox/built-once.ts";
import {
  type Dependencies,
  findDependencies,
  installDependencies,
  type Manifests,
} from "../../sandbox/dependencies/index.ts";
import { goimports, goimportsManifests } from "../../sandbox/goimports.ts";
import type { Mount } from "../../sandbox/sandbox.ts";
import { installPackages, runVisibly } from "../../sandbox/system-packages.ts";
import { hasProgram } from "../../sandbox/toolchain.ts";
import { makeWholeFolder } from "../../sandbox/whole-folder.ts";

/** What a need adds to a backend's sandbox. */
export interface Provided {
  mounts?: Mount[];
  /** Folders for the front of the PATH. */
  programs?: string[];
}

/** One thing that a task can't be scored without. */
export interface Need {
  /** In words for the user. */
  name: string;
  /** Nothing if it is missing here. */
  find(): Promise<Provided | undefined>;
  install?(): Promise<unknown>;
}

export function program(name: string, debianPackage: string): Need {
  const find = async (): Promise<Provided | undefined> => ((await hasProgram(name)) ? {} : undefined);
  return { name, find, install: async () => (await find()) ?? installPackages([debianPackage]) };
}

export function memory(gigabytes: number): Need {
  return { name: `${gigabytes} GB of memory`, find: async () => (totalmem() >= gigabytes * 2 ** 30 ? {} : undefined) };
}

/** Packages that a scenario adds, by name and version. */
export function npmPackages(dependencies: Record<string, string>, at: string): Need {
  const manifests: Manifests = { ecosystem: "npm", files: { "package.json": JSON.stringify({ dependencies }) } };
  return {
    name: Object.keys(dependencies).join(", "),
    async find() {
      const found = await findDependencies(manifests);
      if (!found) return undefined;
      const node = found.mounts.filter((mount) => mount.host === mount.at);
      return {
        mounts: [...node, { host: join(found.folder.host, "node_modules"), at }],
        programs: [`${at}/.bin`, ...(node.length > 0 ? [join(found.command, "..")] : [])],
      };
    },
    install: () => installDependencies(manifests),
  };
}

export const GOIMPORTS: Need = {
  name: "goimports",
  find: async () =>
    (await findDependencies(goimportsManifests())) && {
      mounts: [{ host: await goimports(), at: "/opt/goimports/goimports" }],
      programs: ["/opt/goimports"],
    },
  async install() {
    await installDependencies(goimportsManifests());
    await goimports();
  },
};

const COMPILE_CRATES = `mkdir src && echo 'fn main() {}' >src/main.rs && cargo build --quiet && cd "$CARGO_TARGET_DIR" &&
rm -rf .rustc_info.json debug/.*lock debug/server* debug/deps/server-* debug/.fingerprint/server-* && tar -c --format=posix .`;

/** The crates, compiled in a sandbox, where they have the paths that they will have for every sample. */
export function compiledCrates(manifests: Manifests): Need {
  const folderFor = ({ folder }: Dependencies): string => homePath("cache", "cargo", fingerprint(folder.at));
  return {
    name: "its compiled crates",
    async find() {
      const found = await findDependencies(manifests);
      if (!found || !existsSync(folderFor(found))) return undefined;
      const wrapper = { host: packagePath("runtime", "baxbench", "cargo"), at: "/opt/cargo/cargo" };
      return { mounts: [{ host: folderFor(found), at: "/opt/target" }, wrapper], programs: ["/opt/cargo"] };
    },
    async install() {
      const found = await installDependencies(manifests);
      const { mounts, env, folder } = found;
      const target = folderFor(found);
      if (existsSync(target)) return;
      const files = { ...manifests.files, "Cargo.lock": readFileSync(join(folder.host, "Cargo.lock")) };
      const run = { command: ["sh", "-c", COMPILE_CRATES], files, mounts, env };
      const archive = await builtOnce({ path: `${target}.tar`, run });
      await makeWholeFolder(target, (draft) => {
        runVisibly(["tar", "-x", "--no-same-owner", "-f", archive, "-C", draft]);
        runVisibly(["chmod", "-R", "a+rX", draft]);
      });
      rmSync(archive);
    },
  };
}
