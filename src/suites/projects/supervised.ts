import { randomUUID } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";
import { z } from "zod";
import { packagePath } from "../../core/paths.ts";
import type { Files } from "../../core/verdict.ts";
import { openSandbox } from "../../sandbox/open.ts";
import { type Mount, type SandboxResult, SCRATCH } from "../../sandbox/sandbox.ts";
import { sealedValues } from "../../sandbox/sealed.ts";
import { findToolchain } from "../../sandbox/toolchain.ts";
import { LIMITS } from "../limits.ts";

export const RUNTIME = `${SCRATCH}/.assay`;
export const PROJECT = `${SCRATCH}/project`;

/** "failed" is an assertion that did not hold, and "stalled" a wait with no end. "broke" is any other end, or a skip. */
const outcome = z.enum(["passed", "failed", "stalled", "broke"]);
const eventSchema = z.discriminatedUnion("event", [
  z.object({ event: z.literal("test"), file: z.string(), name: z.string(), outcome, output: z.string().default("") }),
  z.object({
    event: z.literal("stopped"),
    files: z.array(z.string()),
    outcome: outcome.optional(),
    output: z.string(),
  }),
  z.object({ event: z.enum(["unbuilt", "fault"]), output: z.string() }),
  z.object({ event: z.literal("tampered"), file: z.string() }),
  z.object({ event: z.literal("ran"), output: z.string(), left: z.record(z.string(), z.string()).optional() }),
  z.object({ event: z.enum(["started", "ended"]) }),
]);
export type Event = z.infer<typeof eventSchema>;

export interface Observed {
  events: Event[];
  limit?: SandboxResult["limit"];
}

/** What runtime/projects/supervisor.cjs is to do, in this order. */
export interface Steps {
  files: Record<string, string | Uint8Array>;
  /** For the processes that it starts. */
  env: Record<string, string>;
  build?: string;
  /** Deleted once the build is done. */
  removed?: string[];
  /** A change to one of these while the tests run is reported. */
  watched?: string[];
  drivers?: { command: string[]; files: string[] }[];
  goSeal?: string;
  goTests?: { program: string; folder: string; file: string; name: string }[];
  service?: { command: string; sources: Files; files: string[]; restart: boolean };
  /** An agent's command. The tree that it leaves is reported, without the paths that match `generated`. */
  shell?: { command: string; generated: string };
}

let sources: Files | undefined;

export function runtimeSources(): Files {
  const folder = packagePath("runtime", "projects");
  sources ??= Object.fromEntries(
    readdirSync(folder, { withFileTypes: true })
      .filter((entry) => entry.isFile())
      .map(({ name }) => [name, readFileSync(`${folder}/${name}`, "utf8").replaceAll("\r", "")]),
  );
  return sources;
}

/** Runs the steps in a fresh sandbox. Only lines behind a seal, which the model's code is never given, are believed. */
export async function supervised(
  steps: Steps,
  tools: { mounts: Mount[]; env: Record<string, string> },
  signal?: AbortSignal,
): Promise<Observed> {
  const node = await findToolchain("node");
  if (!node) throw new Error("Node does not start in the sandbox");
  const seal = randomUUID();
  const files = Object.entries(steps.files).map(([path, content]) => [path, Buffer.from(content).toString("base64")]);
  const { stdout, stderr, limit } = await (await openSandbox()).run(
    {
      command: [node.command, `${RUNTIME}/supervisor.cjs`],
      files: Object.fromEntries(Object.entries(runtimeSources()).map(([name, text]) => [`.assay/${name}`, text])),
      stdin: JSON.stringify({ ...steps, files, seal, folder: PROJECT, env: { ...tools.env, ...steps.env } }),
      mounts: [...node.mounts, ...tools.mounts],
      limits: { ...LIMITS, processes: 512, outputKb: 32 * 1024 },
    },
    signal,
  );
  const events = sealedValues(stdout, seal).map((value) => eventSchema.parse(value));
  if (events.length === 0) throw new Error(`the supervisor did not start: ${limit ?? stderr.subarray(0, 500)}`);
  return { events, limit };
}
