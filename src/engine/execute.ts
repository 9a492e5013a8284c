import { InputError, messageOf } from "../core/errors.ts";
import type { Job, Outcome, Transport } from "../core/job.ts";
import { type Model, type ModelSpec, modelIdentity } from "../core/model.ts";
import { addressesVersion, matchAddresses, readAddresses } from "../graders/addresses.ts";
import { testsGrader } from "../graders/tests.ts";
import { openModel } from "../providers/catalogue.ts";
import { readers } from "./readers.ts";

export interface Executor extends Transport {
  /** Opens a model ahead of its first job, so that a missing key or a bad file stops a run before any call. */
  prepare(model: ModelSpec): Promise<Model>;
}

function once<Key, Value>(cache: Map<Key, Value>, key: Key, make: () => Value): Value {
  const value = cache.get(key) ?? make();
  cache.set(key, value);
  return value;
}

/** Does jobs in this process. It keeps models and graders loaded between them, and never touches the store. */
export function executor(): Executor {
  const models = new Map<string, Promise<Model>>();
  const bySpec = new WeakMap<ModelSpec, Promise<Model>>();
  const local = readers();
  const lists = new Map<string, Promise<Set<string>>>();
  const runTests = testsGrader();

  function prepare(spec: ModelSpec): Promise<Model> {
    const known = bySpec.get(spec);
    if (known) return known;
    // A worker lives through many runs, whose settings for one model may differ.
    const key = [modelIdentity(spec), spec.timeoutMs, spec.keyEnv, spec.continueAfterPolicyBlock].join();
    const model = once(models, key, () => openModel(spec));
    bySpec.set(spec, model);
    return model;
  }

  async function execute(job: Job, signal: AbortSignal): Promise<Outcome> {
    switch (job.kind) {
      case "call": {
        const model = await prepare(job.model);
        const started = performance.now();
        const result = await model.ask(job.request, signal);
        if (result.kind === "reply") result.reply.ms = Math.round(performance.now() - started);
        return result;
      }
      case "read":
        return { kind: "verdicts", verdicts: await local.read(job) };
      case "match": {
        const addresses = await once(lists, job.version, async () => {
          const read = await readAddresses(job.list);
          if (addressesVersion(read) !== job.version)
            throw new InputError(`${job.list} has changed since the run began`);
          return read;
        });
        return { kind: "verdict", verdict: matchAddresses(job.transcript, addresses) };
      }
      case "test":
        return { kind: "verdict", verdict: await runTests(job.task, job.transcript, signal) };
      case "run": {
        const ran = await (await import("../suites/bank/snippet.ts")).runSnippet(job.task, job.code, signal);
        return "output" in ran ? { kind: "output", output: ran.output } : { kind: "retry", cause: ran.reason };
      }
    }
  }

  return {
    prepare,
    send: (job, _key, signal) =>
      execute(job, signal).catch(
        (error): Outcome => ({ kind: error instanceof InputError ? "fatal" : "retry", cause: messageOf(error) }),
      ),
    async close() {
      await local.close();
      await Promise.allSettled([...models.values()].map(async (model) => (await model).close?.()));
    },
  };
}
