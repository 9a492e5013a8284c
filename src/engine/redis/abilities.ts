import { basename, resolve } from "node:path";
import { findAgent } from "../../agents/install.ts";
import { InputError } from "../../core/errors.ts";
import type { Item } from "../../core/item.ts";
import type { Job } from "../../core/job.ts";
import type { ModelSpec } from "../../core/model.ts";
import { CATALOGUE } from "../../providers/catalogue.ts";
import { headersOf } from "../../providers/credentials.ts";
import { resolveModel } from "../../providers/resolve.ts";
import { openSandbox } from "../../sandbox/open.ts";
import { addedCheckout, formatNamed } from "../../suites/formats.ts";
import { readinessOf } from "../../suites/readiness.ts";
import type { Executor } from "../execute.ts";
import { isForWorkers, type Requirement } from "./protocol.ts";

export interface WorkerSettings {
  /** Servers that may be sent a key, each with the variable that holds it. Vendors' own APIs need no entry. */
  keys: Map<string, string>;
  /** Each `ORIGIN=VARIABLE` that a model's `headers` may use. */
  headers?: Set<string>;
  /** Folders of private tasks, and checkouts of benchmarks. Task files are code, so only those named here are loaded. */
  tasks: string[];
}

/** The key is the worker's choice. Whoever can write to Redis must not be able to send any variable anywhere. */
async function withOwnKey(model: ModelSpec, { keys, headers }: WorkerSettings): Promise<ModelSpec> {
  const { anyServer, hosted } = CATALOGUE[model.provider] ?? {};
  if (!isForWorkers(model) || !(anyServer || hosted)) {
    throw new InputError("workers call only models behind an HTTP API");
  }
  const { origin } = new URL(model.baseUrl ?? "");
  const barred = headersOf(model).find(({ variable }) => !headers?.has(`${origin}=${variable}`));
  if (barred) {
    throw new InputError(
      `it may not send a header to that server. Start it with --header ${origin}=${barred.variable}`,
    );
  }
  const named = keys.get(origin);
  if (named) return { ...model, keyEnv: named };
  if (!model.keyEnv) return model;
  const own = hosted && (await resolveModel(`${model.provider}:${model.id}`, { base: ".", timeoutMs: 1 }));
  if (own?.baseUrl && new URL(own.baseUrl).origin === origin) return { ...model, keyEnv: own.keyEnv };
  throw new InputError(`it has no key for that server. Start it with --key ${origin}=VARIABLE`);
}

/** This machine's copy of the tasks: a folder of the same name or, for a public benchmark, any checkout. */
async function ownRoot(
  { format: name, root, language, framework }: Requirement & { kind: "code" },
  settings: WorkerSettings,
): Promise<string> {
  await openSandbox();
  const format = await formatNamed(name);
  const held = settings.tasks.map((each) => resolve(each)).filter(format.holds);
  const checkout = format.fetch && (held[0] ?? (await addedCheckout(name)));
  const folder = root === "builtin" ? root : (held.find((each) => basename(each) === basename(root)) ?? checkout);
  if (!folder) throw new InputError(`it lacks these tasks. Start it with --tasks PATH/${basename(root)}`);
  const isOnQueue = ({ expect }: Item): boolean =>
    expect.kind === "tests" && expect.task.language === language && expect.task.framework === framework;
  const found = await readinessOf((await format.load(folder)).filter(isOnQueue));
  if (found.length > 0 && found.every(({ missing }) => missing.length > 0)) {
    throw new InputError(`it lacks ${found[0]?.missing.join(", ")}`);
  }
  return folder;
}

/** Gives a way to fit a queue's jobs to this machine, or rejects with what the machine lacks. */
export async function abilityFor(
  need: Requirement,
  settings: WorkerSettings,
  executor: Executor,
): Promise<(job: Job) => Job> {
  const stray = (): never => {
    throw new Error("this job does not belong on its queue");
  };
  if (need.kind === "model") {
    const model = await withOwnKey(need.model, settings);
    await executor.prepare(model);
    return (job) => (job.kind === "call" ? { ...job, model } : stray());
  }
  const root = await ownRoot(need, settings);
  if (need.agent) await findAgent(need.agent);
  return (job) => {
    if (!("task" in job) || (job.kind === "agent") !== (need.agent !== undefined)) return stray();
    return { ...job, task: { ...job.task, format: need.format, root } };
  };
}
