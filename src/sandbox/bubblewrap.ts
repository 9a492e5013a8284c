import { spawn, spawnSync } from "node:child_process";
import { randomInt } from "node:crypto";
import { existsSync, lstatSync, openSync, readdirSync, readFileSync, readlinkSync } from "node:fs";
import { homedir } from "node:os";
import { resolve } from "node:path";
import type { Readable, Writable } from "node:stream";
import { homePath, packagePath } from "../core/paths.ts";
import { BASE_ENV, type Sandbox, type SandboxResult, type SandboxRun, SCRATCH, WRITABLE } from "./sandbox.ts";
import { seccompFilter } from "./seccomp.ts";
import { feed, filesOf, foldersAbove, KILLED, limitsOf, mountsOf, prlimit, supervise } from "./supervise.ts";
import { usageOf } from "./usage.ts";

const [STARTED_FD, INFO_FD, FIRST_INPUT_FD] = [3, 4, 5];
const WATCH_MS = 200;
const CLOSE_ON_EXEC = 0o2000000;
const NOBODY = "65534";

/** Tells a failed sandbox from a failed program. If assay died during set-up, the write fails and nothing runs. */
const ANNOUNCE = ["sh", "-c", `echo >&${STARTED_FD} && umask 022 && exec "$@" ${STARTED_FD}>&-`, "sh"];

/** What a sandbox is built from on this machine. */
interface Host {
  /** Options that show the system's programs and libraries. */
  system: string[];
  /** Folders among those that are shown empty. */
  hidden: string[];
  /** Before 0.7, as on Ubuntu 22.04, bubblewrap can't give a tmpfs a size. The watch then holds the limit. */
  canSize: boolean;
}

/** Containers often keep the application, and so its stores and keys, under /usr. A global install keeps the tests there. */
function hiddenFolders(): string[] {
  const found = ["/usr/src", homedir(), homePath(), resolve(packagePath())].filter(
    (path) => path.startsWith("/usr/") && existsSync(path),
  );
  return [...new Set(found)].filter((path) => !found.some((other) => path.startsWith(`${other}/`)));
}

function systemView(): string[] {
  const top = ["/bin", "/sbin", "/lib", "/lib64"].filter((path) => existsSync(path));
  const settings = ["/etc/alternatives", "/etc/ld.so.cache"].filter((path) => existsSync(path));
  return [
    ...["--dir", "/etc"],
    ...["/usr", ...settings].flatMap((path) => ["--ro-bind", path, path]),
    ...top.flatMap((path) =>
      lstatSync(path).isSymbolicLink() ? ["--symlink", readlinkSync(path), path] : ["--ro-bind", path, path],
    ),
  ];
}

/**
 * The kernel's cap on processes does not bind real root, even in a user namespace. So root builds the sandbox and
 * then becomes a user that nothing else on the machine is. Anyone else gets a user namespace, which counts alone.
 */
function identity(nests = false): { options: string[]; become: string[] } {
  if (process.getuid?.() !== 0) return { options: ["--unshare-user", "--uid", NOBODY, "--gid", NOBODY], become: [] };
  const id = randomInt(0x70000000, 0x7ffe0000);
  const options = ["--cap-drop", "ALL", "--cap-add", "CAP_SETUID", "--cap-add", "CAP_SETGID"];
  const become = ["setpriv", `--reuid=${id}`, `--regid=${id}`, "--clear-groups", "--inh-caps=-all"];
  if (!nests) return { options, become };
  // For root, bubblewrap covers parts of /proc, and the kernel then gives no inner sandbox a /proc of its own.
  return { options: [...options, "--cap-add", "CAP_SYS_ADMIN"], become: ["unshare", "--mount-proc", ...become] };
}

/** Descriptors that assay inherited would pass on into the sandbox, so each is replaced there by /dev/null. */
function coverInherited(): ("ignore" | number)[] {
  const stdio: ("ignore" | number)[] = [];
  const nothing = openSync("/dev/null", "r");
  for (const fd of readdirSync("/proc/self/fdinfo").filter((fd) => existsSync(`/proc/self/fdinfo/${fd}`))) {
    const flags = /^flags:\s+(\d+)/m.exec(readFileSync(`/proc/self/fdinfo/${fd}`, "latin1"))?.[1] ?? "0";
    if ((Number.parseInt(flags, 8) & CLOSE_ON_EXEC) === 0) stdio[Number(fd)] = nothing;
  }
  return Array.from(stdio, (fd) => fd ?? "ignore");
}

function invocation(run: SandboxRun, { system, hidden, canSize }: Host): [string[], (string | Uint8Array)[]] {
  const limits = limitsOf(run);
  const inputs: (string | Uint8Array)[] = [];
  const input = (content: string | Uint8Array): string => String(FIRST_INPUT_FD + inputs.push(content) - 1);
  const [files, mounts] = [filesOf(run), mountsOf(run)];
  const { options, become } = identity(run.nests);
  const filter = seccompFilter(run);
  const size = canSize ? ["--size", String(limits.diskMb * 2 ** 20)] : [];
  const args = [
    ["--unshare-pid", "--unshare-net", "--unshare-ipc", "--unshare-uts", "--hostname", "sandbox", ...options],
    ["--die-with-parent", "--new-session", "--info-fd", String(INFO_FD)],
    filter === undefined ? [] : ["--seccomp", input(filter)],
    [...system, "--proc", "/proc", "--dev", "/dev"],
    ...hidden.map((path) => ["--tmpfs", path]),
    ...[...WRITABLE, ...(run.writable ?? [])].map((path) => ["--perms", "0777", ...size, "--tmpfs", path]),
    ...foldersAbove([...files, ...mounts]).map((path) => ["--perms", "0777", "--dir", path]),
    ...mounts.map(({ host, at }) => ["--ro-bind", host, at]),
    ...files.map(({ at, content }) => ["--perms", "0777", "--file", input(content), at]),
    ...[...hidden, "/dev", "/"].map((path) => ["--remount-ro", path]),
    ["--chdir", SCRATCH],
    ...Object.entries({ ...BASE_ENV, ...run.env }).map(([name, value]) => ["--setenv", name, value]),
    ["--", ...become, ...prlimit(run), `--nproc=${limits.processes}`, ...ANNOUNCE, ...run.command],
  ];
  return [args.flat(), inputs];
}

/** `program` is the path of `bwrap`. */
export function bubblewrap(program: string): Sandbox {
  const help = spawnSync(program, ["--help"], { env: {}, encoding: "utf8" }).stdout ?? "";
  const host = {
    system: systemView(),
    hidden: hiddenFolders(),
    canSize: help.includes("--size"),
  };
  const covers = coverInherited();

  async function run(request: SandboxRun, signal?: AbortSignal): Promise<SandboxResult> {
    signal?.throwIfAborted();
    const limits = limitsOf(request);
    const [args, inputs] = invocation(request, host);
    // Detached, so that Ctrl-C reaches assay alone and is never taken for the program's own failure.
    const pipes = Array<"pipe">(FIRST_INPUT_FD + inputs.length).fill("pipe");
    const stdio = [...pipes, ...covers.slice(pipes.length)];
    const child = spawn(program, args, { env: {}, stdio, detached: true });
    let [started, doomed, info, cpuSeconds] = [false, false, "", 0];
    const firstPid = (): number => Number(/"child-pid": (\d+)\D/.exec(info)?.[1]);

    // The end of the first process ends all in its namespace, even before it has tied itself to its parent.
    function kill(): void {
      doomed = true;
      if (!firstPid() || child.exitCode !== null) return;
      try {
        process.kill(firstPid(), "SIGKILL");
      } catch {
        // It has just ended by itself.
      }
    }
    const { stop, done } = supervise(child, request, kill, signal);
    if (child.pid === undefined) return done;
    (child.stdio[STARTED_FD] as Readable).on("data", () => {
      started = true;
    });
    (child.stdio[INFO_FD] as Readable).on("data", (chunk) => {
      info += chunk;
      if (doomed) kill();
    });
    if (request.talk)
      request.talk(
        (child.stdin as Writable).on("error", () => {}),
        child.stdout as Readable,
      );
    else feed(child.stdin, request.stdin ?? "");
    for (const [index, content] of inputs.entries()) feed(child.stdio[FIRST_INPUT_FD + index], content);

    const watch = setInterval(() => {
      if (!started) return;
      const usage = usageOf(firstPid(), request.writable);
      cpuSeconds = Math.max(cpuSeconds, usage.cpuSeconds);
      // The writable folders are in memory too.
      if (usage.memoryMb > limits.memoryMb || usage.diskMb > limits.diskMb) stop("memory");
    }, WATCH_MS);
    const result = await done.finally(() => clearInterval(watch));
    if (!started) throw new Error(`the sandbox did not start: ${result.stderr.toString().trim() || result.limit}`);
    return result.exitCode === KILLED && cpuSeconds >= limits.cpuSeconds ? { limit: "cpu", ...result } : result;
  }

  return { name: "bubblewrap", run };
}
