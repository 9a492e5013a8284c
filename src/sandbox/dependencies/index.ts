import { spawnSync } from "node:child_process";
import { cpSync, existsSync, mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { InputError } from "../../core/errors.ts";
import { fingerprint } from "../../core/hash.ts";
import { homePath } from "../../core/paths.ts";
import type { Readiness } from "../../core/task-format.ts";
import { openSandbox } from "../open.ts";
import { BASE_ENV, type Mount, type Sandbox } from "../sandbox.ts";
import { installPackages, runVisibly } from "../system-packages.ts";
import {
  findToolchain,
  installToolchains,
  type Toolchain,
  type ToolchainName,
  toolchainReadiness,
} from "../toolchain.ts";
import { makeWholeFolder } from "../whole-folder.ts";
import { cargo } from "./cargo.ts";
import { go } from "./go.ts";
import type { Ecosystem, Installer, Manifests, Site } from "./installer.ts";
import { maven } from "./maven.ts";
import { npm } from "./npm.ts";
import { pip } from "./pip.ts";

export { ECOSYSTEMS, type Ecosystem, type Manifests } from "./installer.ts";

export const INSTALLERS: Record<Ecosystem, Installer> = { pip, npm, maven, go, cargo };

/** Raise it when an installer lays its folder out differently. */
const LAYOUT_VERSION = 1;

/** A toolchain with a project's packages. `env.PATH` finds the programs of both, such as `python` and `pytest`. */
export interface Dependencies extends Toolchain {
  /** For Maven: the jars as the sandbox sees them, in Maven's order. */
  classPath: string[];
  /** Those of them that main code is compiled against. */
  mainClassPath: string[];
  /** The installed folder, on the host and in the sandbox. */
  folder: Mount;
}

function toolchainOf({ ecosystem, toolchain }: Manifests): ToolchainName {
  return toolchain ?? INSTALLERS[ecosystem].toolchain;
}

function folderFor(manifests: Manifests, { version, command }: Toolchain, { image }: Sandbox): Mount {
  const key = fingerprint([LAYOUT_VERSION, manifests, version, command, image, process.arch]);
  const name = `${manifests.ecosystem}-${key.slice(0, 16)}`;
  return { host: homePath("cache", "dependencies", name), at: `/dependencies/${name}` };
}

/** What `installDependencies` has installed for these manifests and this machine's toolchain, if anything. */
export async function findDependencies(manifests: Manifests): Promise<Dependencies | undefined> {
  const installer = INSTALLERS[manifests.ecosystem];
  const toolchain = await findToolchain(toolchainOf(manifests));
  const folder = toolchain && folderFor(manifests, toolchain, await openSandbox());
  if (!toolchain || !folder || !existsSync(folder.host)) return undefined;
  const { env, mounts = [], programs, classPath = [], mainClassPath = [] } = installer.use(folder);
  const PATH = [programs, toolchain.env.PATH ?? BASE_ENV.PATH].filter(Boolean).join(":");
  return {
    ...toolchain,
    mounts: [...toolchain.mounts, folder, ...mounts],
    env: { ...toolchain.env, ...env, ...manifests.env, PATH },
    classPath,
    mainClassPath,
    folder,
  };
}

export async function dependencyReadiness(manifests: Manifests): Promise<Readiness> {
  const { versions, missing } = await toolchainReadiness([toolchainOf(manifests)]);
  const lacksPackages = missing.length === 0 && !(await findDependencies(manifests));
  return { versions, missing: lacksPackages ? [`its ${manifests.ecosystem} dependencies`] : missing };
}

/** Packages must suit the toolchain that will run them, so with a container image they are installed inside it. */
function siteFor(manifests: Manifests, toolchain: Toolchain, draft: Mount, { installer }: Sandbox): Site {
  return {
    manifests,
    toolchain,
    folder: draft.host,
    here: installer ? draft.at : draft.host,
    at: draft.at,
    run(command, own) {
      const env = { ...manifests.env, ...own };
      if (installer) runVisibly([...installer(draft, env), ...command]);
      else runVisibly(command, { cwd: draft.host, env });
    },
    require([program = "", ...args], ...packages) {
      if (!installer && spawnSync(program, args).status !== 0) installPackages(packages);
    },
  };
}

/** Installs once, under `ASSAY_HOME`. */
export async function installDependencies(manifests: Manifests): Promise<Dependencies> {
  const installer = INSTALLERS[manifests.ecosystem];
  const name = toolchainOf(manifests);
  await installToolchains([name]);
  const [toolchain, sandbox] = [await findToolchain(name), await openSandbox()];
  if (!toolchain) throw new InputError(`${name} does not start in the sandbox. See docs/sandbox.md.`);
  const { host, at } = folderFor(manifests, toolchain, sandbox);
  if (!existsSync(host)) {
    const base = manifests.base ?? installer.base?.(manifests);
    const start = base && (await installDependencies(base));
    await makeWholeFolder(host, (draft) => {
      if (start) cpSync(start.folder.host, draft, { recursive: true, verbatimSymlinks: true });
      for (const [path, text] of Object.entries(manifests.files)) {
        mkdirSync(dirname(join(draft, path)), { recursive: true });
        writeFileSync(join(draft, path), text);
      }
      installer.install(siteFor(manifests, toolchain, { host: draft, at }, sandbox));
      if (process.platform !== "win32") runVisibly(["chmod", "-R", "a+rX", draft]);
    });
  }
  return (await findDependencies(manifests)) as Dependencies;
}
