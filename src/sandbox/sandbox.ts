import type { Readable, Writable } from "node:stream";

export interface Limits {
  /** CPU seconds for each process. Unlike wall time, it does not change when the machine is busy. */
  cpuSeconds: number;
  /** A backstop for programs that sleep or block. */
  wallSeconds: number;
  memoryMb: number;
  processes: number;
  /** The size of the scratch folder, and of any one file. */
  diskMb: number;
  /** For standard output and for standard error. */
  outputKb: number;
}

export const DEFAULT_LIMITS: Limits = {
  cpuSeconds: 10,
  wallSeconds: 60,
  memoryMb: 1024,
  processes: 256,
  diskMb: 64,
  outputKb: 1024,
};

export const SCRATCH = "/scratch";

/** Each is private to the run, and holds `diskMb`. */
export const WRITABLE = [SCRATCH, "/tmp", "/dev/shm"];

export const BASE_ENV = { PATH: "/usr/local/bin:/usr/bin:/bin", HOME: SCRATCH, TMPDIR: "/tmp", LANG: "C.UTF-8" };

/** The sandbox's user is not the host's, so what is mounted must be readable by everyone. */
export interface Mount {
  host: string;
  at: string;
}

export interface SandboxRun {
  /** Run with the private scratch folder, `/scratch`, as the working directory. */
  command: string[];
  /** Written into the scratch folder first, by relative path. Executable. */
  files?: Record<string, string | Uint8Array>;
  stdin?: string | Uint8Array;
  /** For a program to talk with. It is given the program's input and output, in place of `stdin` and `stdout`. */
  talk?(input: Writable, output: Readable): void;
  /** The whole environment, besides `PATH`, `HOME`, `TMPDIR` and `LANG`. */
  env?: Record<string, string>;
  /** Host paths to show read-only, besides the system's own programs and libraries. */
  mounts?: Mount[];
  limits?: Partial<Limits>;
  /** For AddressSanitizer, which reserves terabytes that it never touches. Memory in use is still capped. */
  reservesMemory?: boolean;
  /** Further folders like those of `WRITABLE`. */
  writable?: string[];
  /**
   * For a harness that puts a model's code in sandboxes of its own, inside this one. It may make user namespaces, so it
   * must never be a model's code. Only bubblewrap allows it.
   */
  nests?: boolean;
}

export interface SandboxResult {
  /** The limit that stopped the run, if one did. */
  limit?: "cpu" | "wall" | "memory" | "output";
  /** 128 plus the signal's number for a killed program. */
  exitCode: number;
  stdout: Buffer;
  stderr: Buffer;
}

/** Each run gets a fresh sandbox. `run` rejects only when the sandbox itself failed, which says nothing of the code. */
export interface Sandbox {
  name: string;
  /** Set where programs come from a container image instead of the host. */
  image?: string;
  /** For an image: the command that starts a trusted installer in it, with a network, and `folder` writable. */
  installer?(folder: Mount, env: Record<string, string>): string[];
  run(run: SandboxRun, signal?: AbortSignal): Promise<SandboxResult>;
}
