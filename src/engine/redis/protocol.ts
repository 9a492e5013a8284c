import { Redis } from "ioredis";
import { type AgentSpec, agentTitle } from "../../core/agent.ts";
import { InputError, messageOf } from "../../core/errors.ts";
import type { TaskRef } from "../../core/item.ts";
import type { Job } from "../../core/job.ts";
import type { ModelSpec } from "../../core/model.ts";

/** What a worker must have to take a job. Each has a queue of its own. */
export type Requirement =
  | { kind: "model"; model: ModelSpec }
  | ({ kind: "code"; agent?: AgentSpec } & Pick<TaskRef, "format" | "root" | "language" | "framework">);

/** A coordinator keeps this in Redis while it lives. Its `version` field must stay as it is in every release. */
export interface Announcement {
  version: string;
  /** By queue name. */
  needs: Record<string, Requirement>;
}

export const PREFIX = "assay";
export const BEAT_MS = 500;
/** An announcement outlives its coordinator by this long. */
export const ALIVE_MS = 15_000;
/** An outcome waits this long for a stopped coordinator to resume. */
export const KEEP_SECONDS = 24 * 3600;

/** `study` is the id of a store, so a resumed run finds what was done in its absence. */
export const KEYS = {
  studies: `${PREFIX}:studies`,
  announcement: (study: string): string => `${PREFIX}:${study}:announcement`,
  /** By queue name: a worker's word that it takes these jobs, or why it does not. */
  answers: (study: string): string => `${PREFIX}:${study}:answers`,
  outcome: (study: string, job: string): string => `${PREFIX}:${study}:outcome:${job}`,
  /** For a live agent: a mark that it was begun, the coordinator's lease, the worker's, and the list that carries its later jobs. */
  session: (study: string, id: string): Record<"begun" | "wanted" | "held" | "inbox", string> => {
    const start = `${PREFIX}:${study}:session:${id}`;
    return { begun: `${start}:begun`, wanted: `${start}:wanted`, held: `${start}:held`, inbox: `${start}:inbox` };
  },
  done: (study: string): string => `${PREFIX}:${study}:done`,
};

/** Files, modules, local weights and batch ids belong to the coordinator's machine. */
export function isForWorkers({ baseUrl, batch }: ModelSpec): boolean {
  return baseUrl !== undefined && !batch;
}

export function requirementOf(job: Job): Requirement | undefined {
  if (job.kind === "call") return isForWorkers(job.model) ? { kind: "model", model: job.model } : undefined;
  if (job.kind === "grade") return undefined;
  const { format, root, language, framework } = job.task;
  return { kind: "code", format, root, language, framework, agent: "agent" in job ? job.agent : undefined };
}

export function describeRequirement(need: Requirement): string {
  if (need.kind === "model") return `calls to ${need.model.name}`;
  return `${need.agent ? `${agentTitle(need.agent)} on ` : ""}${need.framework ?? need.language} code of ${need.root} tasks`;
}

/** Fails at once if Redis can't be reached now. Later it reconnects without end. Messages never hold the password. */
export async function connect(url: string): Promise<Redis> {
  if (!URL.canParse(url) || !/^rediss?:$/.test(new URL(url).protocol)) {
    throw new InputError("the Redis URL must look like redis://:PASSWORD@HOST:6379, or rediss:// for TLS.");
  }
  const redis = new Redis(url, { lazyConnect: true, maxRetriesPerRequest: null, retryStrategy: () => BEAT_MS });
  let fault: unknown;
  redis.on("error", (error) => {
    fault ??= error;
  });
  try {
    await redis.connect();
    return redis;
  } catch (error) {
    redis.disconnect();
    throw new InputError(
      `Redis at ${new URL(url).host} can't be used: ${messageOf(fault ?? error)}. ` +
        "Check the address and password; for a private certificate, set NODE_EXTRA_CA_CERTS.",
    );
  }
}
