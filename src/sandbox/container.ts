import { spawn } from "node:child_process";
import { readFileSync } from "node:fs";
import { packagePath } from "../core/paths.ts";
import {
  BASE_ENV,
  type Mount,
  type Sandbox,
  type SandboxResult,
  type SandboxRun,
  SCRATCH,
  WRITABLE,
} from "./sandbox.ts";
import { filesOf, foldersAbove, KILLED, limitsOf, mountsOf, prlimit, supervise } from "./supervise.ts";

const STARTED = "\0started\0";
/** How long an engine may take to end a container that has been told to. */
const GRACE_MS = 30_000;
const BLOCK = 512;

/** The run's files and input travel as a tar stream, so that nothing of a sample is written on the host. */
async function archiveOf(run: SandboxRun): Promise<Buffer> {
  const { Header } = await import("tar");
  const files = filesOf(run);
  function entry(at: string, content?: string | Uint8Array): Buffer[] {
    const [head, body] = [Buffer.alloc(BLOCK), Buffer.from(content ?? "")];
    const type = content === undefined ? "Directory" : "File";
    const tooLong = new Header({ path: at.slice(1), type, mode: 0o777, size: body.length, mtime: new Date(0) }).encode(
      head,
    );
    if (tooLong && Buffer.byteLength(at) > 100) throw new Error(`the file name "${at}" is too long`);
    return [head, body, Buffer.alloc(-body.length & (BLOCK - 1))];
  }
  const folders = foldersAbove(files).filter((folder) => folder !== SCRATCH);
  return Buffer.concat([
    ...folders.flatMap((folder) => entry(folder)),
    ...files.flatMap(({ at, content }) => entry(at, content)),
    ...(run.talk ? [] : entry("/tmp/.stdin", run.stdin ?? "")),
    Buffer.alloc(2 * BLOCK),
  ]);
}

function options(run: SandboxRun): string[] {
  const { memoryMb, processes, diskMb } = limitsOf(run);
  return [
    ["--rm", "--interactive", "--pull=never", "--log-driver=none", "--network=none", "--hostname=sandbox"],
    ["--read-only", "--workdir", SCRATCH, "--user=0", "--security-opt=no-new-privileges"],
    ["--cap-drop=ALL", "--cap-add=SETUID", "--cap-add=SETGID"],
    [`--memory=${memoryMb}m`, `--memory-swap=${memoryMb}m`, `--pids-limit=${processes + 3}`],
    ...[...WRITABLE, ...(run.writable ?? [])].map((path) => [
      "--tmpfs",
      `${path}:rw,exec,nosuid,mode=0777,size=${diskMb}m`,
    ]),
    ...mountsOf(run).map(({ host, at }) => ["--volume", `${host}:${at}:ro`]),
  ].flat();
}

/** Takes the marks that enter.sh writes out of standard error. */
function unmark(result: SandboxResult): SandboxResult {
  const start = result.stderr.indexOf(STARTED);
  if (start < 0) throw new Error(`the container did not start: ${result.stderr.toString().trim() || result.limit}`);
  const stderr = result.stderr.subarray(start + STARTED.length);
  for (const limit of ["memory", "cpu"] as const) {
    const end = stderr.length - limit.length - 2;
    if (result.exitCode === KILLED && stderr.toString("latin1", end) === `\0${limit}\0`) {
      return { limit, ...result, stderr: stderr.subarray(0, end) };
    }
  }
  return { ...result, stderr };
}

/** A fresh container for each run. `program` is the path of the engine's command. */
export function container(name: "podman" | "docker", program: string, image: string): Sandbox {
  const enter = readFileSync(packagePath("runtime", "container", "enter.sh"), "utf8").replaceAll("\r", "");
  // Podman would otherwise add writable folders of no set size.
  const own = name === "podman" ? ["--read-only-tmpfs=false"] : [];

  async function run(request: SandboxRun, signal?: AbortSignal): Promise<SandboxResult> {
    const [limits, archive] = [limitsOf(request), await archiveOf(request)];
    signal?.throwIfAborted();
    const args = [
      ["run", ...own, ...options(request), "--entrypoint=sh", image, "-c", enter, "sh"],
      [String(archive.length), String(Math.ceil(limits.cpuSeconds))],
      Object.entries({ ...BASE_ENV, ...request.env }).map(([key, value]) => `${key}=${value}`),
      [...prlimit(request), "--", ...request.command],
    ];
    const child = spawn(program, args.flat(), { detached: process.platform !== "win32" });
    child.stdin.on("error", () => {}).write(archive);
    request.talk?.(child.stdin, child.stdout);
    // The container ends when its input does, which also holds if assay is killed.
    function kill(): void {
      child.stdin.end();
      setTimeout(() => child.kill("SIGKILL"), GRACE_MS).unref();
    }
    return unmark(await supervise(child, request, kill, signal).done);
  }

  function installer({ host, at }: Mount, env: Record<string, string>): string[] {
    // Docker's root is the host's, and would leave files that the user can't remove. Rootless Podman's is the user.
    const user = name === "docker" && process.getuid ? [`--user=${process.getuid()}`] : [];
    const variables = Object.entries({ HOME: "/tmp", ...env }).map(([key, value]) => `--env=${key}=${value}`);
    const place = ["--volume", `${host}:${at}`, "--workdir", at];
    return [program, "run", "--rm", "--pull=never", ...user, ...variables, ...place, "--entrypoint=env", image];
  }

  return { name, image, installer, run };
}
