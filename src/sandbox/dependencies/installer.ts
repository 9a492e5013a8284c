import type { Files } from "../../core/verdict.ts";
import type { Mount } from "../sandbox.ts";
import type { Toolchain, ToolchainName } from "../toolchain.ts";

export const ECOSYSTEMS = ["pip", "npm", "maven", "go", "cargo"] as const;
export type Ecosystem = (typeof ECOSYSTEMS)[number];

/** What a project depends on. All of it is the task author's and trusted: a model's files never reach an installer. */
export interface Manifests {
  ecosystem: Ecosystem;
  /** Such as requirements.txt, or go.mod and go.sum. */
  files: Files;
  /** For Go: packages to compile ahead, besides the common ones of the standard library. */
  imports?: string[];
  /** For Go: go.mod names only the direct requirements, and there is no go.sum. The install completes both. */
  isPartial?: true;
  /** Set both for the install and in the sandbox, such as `CGO_ENABLED`. */
  env?: Record<string, string>;
  /** In place of the ecosystem's usual one. */
  toolchain?: ToolchainName;
  /** An install to start from, so that projects share what takes long to compile. */
  base?: Manifests;
}

/** An install in progress. */
export interface Site {
  manifests: Manifests;
  toolchain: Toolchain;
  /** The new folder on the host. It starts with the manifests in it. */
  folder: string;
  /** The same folder as commands see it now, and as sandboxes will. */
  here: string;
  at: string;
  /** Runs a command in the folder, with the user's registry settings and a network. */
  run(command: string[], env?: Record<string, string>): void;
  /** Installs these Debian packages if the host lacks the program or module that `probe` starts. */
  require(probe: string[], ...packages: string[]): void;
}

export interface Installer {
  toolchain: ToolchainName;
  /** The files that it reads. A project has the first. */
  manifests: string[];
  /** An install whose files this one starts from. */
  base?(manifests: Manifests): Manifests | undefined;
  install(site: Site): void;
  /** How a sandbox is shown the installed folder, besides having it at `at`. */
  use(folder: Mount): {
    env?: Record<string, string>;
    mounts?: Mount[];
    programs?: string;
    classPath?: string[];
    mainClassPath?: string[];
  };
}
