import { existsSync, realpathSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, join } from "node:path";
import { sharedWork } from "../core/memo.ts";
import type { Readiness } from "../core/task-format.ts";
import { openSandbox } from "./open.ts";
import { askProgram, findProgram } from "./program.ts";
import { BASE_ENV, type Mount, type Sandbox } from "./sandbox.ts";
import { installPackages } from "./system-packages.ts";

export type ToolchainName = "python" | "python3.12" | "node" | "gcc" | "g++" | "go" | "rustc" | "cargo" | "java";

/** Pass `mounts` and `env` to the run that calls `command`. */
export interface Toolchain {
  command: string;
  version: string;
  mounts: Mount[];
  env: Record<string, string>;
}

/** The real program behind any shim, and the paths that it cannot work without. */
interface Install {
  command: string;
  needs: string[];
}

const PYTHON_PATHS = `
import os, sys, sysconfig
lib = os.path.join(sys.base_prefix, "lib")
print(os.path.realpath(getattr(sys, "_base_executable", sys.executable)))
print(os.path.realpath(sysconfig.get_path("stdlib")))
print(os.path.realpath(lib))`;

function under(root: string | undefined, command: string, ...needs: string[]): Install | undefined {
  if (!root) return undefined;
  const real = realpathSync(root);
  return { command: join(real, command), needs: needs.map((path) => join(real, path)) };
}

function compiler(name: string): Install | undefined {
  const found = findProgram(name);
  if (found === undefined) return undefined;
  // ccache stands in for the compiler by a link, and would find no cache in the sandbox.
  const command = realpathSync(found).endsWith("/ccache") ? `/usr/bin/${name}` : realpathSync(found);
  return { command, needs: ["lib", "lib64", "libexec", "include"].map((path) => join(command, "../..", path)) };
}

/** The JDK of the `javac` on the PATH. Debian keeps a JDK's settings under /etc, and links to them. */
async function jdk(): Promise<Install | undefined> {
  const javac = findProgram("javac");
  const install = under(javac && join(realpathSync(javac), "../.."), "bin/java", ".");
  const [home = ""] = install?.needs ?? [];
  const security = join(home, "conf/security/java.security");
  if (!install || !existsSync(security)) return undefined;
  const settings = join(realpathSync(security), "../..");
  return { ...install, needs: [home, settings] };
}

async function python(command: [string, ...string[]], check = ""): Promise<Install | undefined> {
  const [real, ...needs] = (await askProgram(...command, "-ISc", check + PYTHON_PATHS))?.split("\n") ?? [];
  return real === undefined ? undefined : { command: real, needs };
}

const INSTALLS: Record<ToolchainName, () => Promise<Install | undefined>> = {
  python: () => python(["python3"]),
  // pyenv's shim starts only the version that is selected. With no 3.12, a later Python will do.
  "python3.12": async () =>
    (await python(["env", "PYENV_VERSION=3.12", "python3.12"])) ??
    python(["python3"], "import sys; assert sys.version_info >= (3, 12)"),
  node: async () => {
    const command = realpathSync(process.execPath);
    // Official builds are one file. Those of package managers such as conda load libraries from beside it.
    return { command, needs: process.config.variables.node_shared_openssl ? [join(command, "../../lib")] : [] };
  },
  gcc: async () => compiler("gcc"),
  "g++": async () => compiler("g++"),
  go: async () => under(await askProgram("go", "env", "GOROOT"), "bin/go", "."),
  rustc: async () => under(await askProgram("rustc", "--print", "sysroot"), "bin/rustc", "lib"),
  cargo: async () => under(await askProgram("rustc", "--print", "sysroot"), "bin/cargo", "lib", "bin"),
  java: jdk,
};

const PYTHON_ENV = { PYTHONDONTWRITEBYTECODE: "1", PYTHONHASHSEED: "0" };
const ENV: Partial<Record<ToolchainName, Record<string, string>>> = {
  python: PYTHON_ENV,
  "python3.12": PYTHON_ENV,
  go: { GOTOOLCHAIN: "local", GOPROXY: "off", GOCACHE: "/tmp/go-cache", CGO_ENABLED: "0" },
};

function mountsFor({ command, needs }: Install): Mount[] {
  const inside = (path: string, folder: string): boolean => `${path}/`.startsWith(`${folder}/`);
  const paths = [...new Set([command, ...needs])].filter(
    (path) => existsSync(path) && !/^\/(usr|bin|lib|lib64)(\/|$)/.test(path) && !inside(homedir(), path),
  );
  return paths
    .filter((path) => !paths.some((other) => other !== path && inside(path, other)))
    .map((path) => ({ host: path, at: path }));
}

async function inImage(sandbox: Sandbox, name: ToolchainName): Promise<Install | undefined> {
  const program = name === "python" ? "python3" : name;
  const { exitCode, stdout } = await sandbox.run({ command: ["sh", "-c", `readlink -e "$(command -v ${program})"`] });
  return exitCode === 0 ? { command: stdout.toString().trim(), needs: [] } : undefined;
}

async function find(name: ToolchainName): Promise<Toolchain | undefined> {
  const sandbox = await openSandbox();
  const install = await (sandbox.image === undefined ? INSTALLS[name]() : inImage(sandbox, name));
  if (install === undefined) return undefined;
  const { command } = install;
  const mounts = sandbox.image === undefined ? mountsFor(install) : [];
  const isApart = mounts.length > 0 || !BASE_ENV.PATH.split(":").includes(dirname(command));
  const env = { ...ENV[name], ...(isApart && { PATH: `${dirname(command)}:${BASE_ENV.PATH}` }) };
  const result = await sandbox.run({ command: [command, name === "go" ? "version" : "--version"], mounts, env });
  if (result.exitCode !== 0) return undefined;
  return { command, version: result.stdout.toString().split("\n")[0] ?? "", mounts, env };
}

/** A compiler or interpreter that has been seen to start inside the sandbox. Rejects if there is no sandbox. */
export const findToolchain = sharedWork(find, { keyOf: (name) => name, keep: (found) => found !== undefined });

/** Whether a sandbox finds this program among the system's own. */
export const hasProgram = sharedWork(
  async (name: string) =>
    (await (await openSandbox()).run({ command: ["sh", "-c", 'command -v "$0"', name] })).exitCode === 0,
  { keyOf: (name) => name, keep: (found) => found },
);

/** Debian's and Ubuntu's packages. Node is the one that runs assay. */
const PACKAGES: Record<ToolchainName, string[]> = {
  python: ["python3"],
  "python3.12": ["python3.12", "python3.12-venv"],
  node: [],
  gcc: ["gcc", "libc6-dev"],
  "g++": ["g++"],
  go: ["golang-go"],
  rustc: ["rustc"],
  cargo: ["cargo"],
  java: ["default-jdk-headless"],
};

export async function installToolchains(names: ToolchainName[]): Promise<void> {
  const absent: string[] = [];
  for (const name of new Set(names)) if (!(await findToolchain(name))) absent.push(...PACKAGES[name]);
  installPackages(absent);
}

export async function toolchainReadiness(names: ToolchainName[]): Promise<Readiness> {
  const found = await Promise.all(names.map(async (name) => [name, (await findToolchain(name))?.version] as const));
  return {
    versions: Object.fromEntries(found.map(([name, version]) => [name, version ?? "missing"])),
    missing: found.flatMap(([name, version]) => (version ? [] : name)),
  };
}
