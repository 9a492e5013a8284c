import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { InputError, unknownName } from "../core/errors.ts";
import { hashOfFile } from "../core/hash.ts";
import { type ModelSpec, PROVIDERS, type Provider } from "../core/model.ts";
import type { ModelEntry } from "../core/study.ts";
import { CATALOGUE } from "./catalogue.ts";

/** Calls waiting in batches at one time. Both APIs take more, but each is held in memory. */
const BATCH_WIDTH = 10_000;

export interface ModelDefaults {
  /** The folder that relative paths start from. */
  base: string;
  concurrency?: number;
  timeoutMs: number;
  /** For `compatible` models that give none. */
  baseUrl?: string;
  /** With no `compatible` model in the study, `baseUrl` can only be meant for the vendors' APIs. */
  redirectsAll?: boolean;
  /** Told of downloads. Without it, a local model that is not yet here stays where it is. */
  fetching?: (text: string) => void;
}

export function splitModelName(name: string): { provider: Provider; id: string } {
  const [, prefix, id] = /^([^:]+):(.+)$/.exec(name) ?? [];
  if (!prefix || !id) {
    throw new InputError(`a model is PROVIDER:ID, such as openai:gpt-4o-mini, and "${name}" is not.`);
  }
  const provider = PROVIDERS.find((known) => known === prefix.toLowerCase());
  if (provider) return { provider, id };
  const { message } = unknownName("provider", prefix, PROVIDERS);
  const other = " For any other server that speaks OpenAI's API, use compatible:ID with --base-url.";
  throw new InputError(message.endsWith("?") ? message : message + other);
}

/** The address is stored with the results, so it may hold no secret. A bare host gets the API's usual path. */
function cleanUrl(given: string, usualPath: string): string {
  const url = URL.canParse(given) ? new URL(given) : undefined;
  if (!url || !/^https?:$/.test(url.protocol)) {
    throw new InputError("the base URL must start with http:// or https://, as in http://localhost:8000/v1.");
  }
  if (url.username || url.password || url.search) {
    throw new InputError("the base URL may hold no password or query. Put a key in the variable that keyEnv names.");
  }
  return url.origin + (url.pathname.replace(/(\/chat\/completions)?\/*$/, "") || usualPath);
}

/** Anthropic's and Google's SDKs add the API's version to their variables, so a gateway's address there lacks it. */
function urlInEnvironment(provider: Provider, variable: string, usualPath: string): string | undefined {
  const given = process.env[variable]?.trim().replace(/\/+$/, "");
  return !given || provider === "openai" || /\/v\d\w*$/.test(given) ? given : given + usualPath;
}

function endpoint(
  provider: Provider,
  entry: ModelEntry,
  defaults: ModelDefaults,
): Pick<ModelSpec, "baseUrl" | "keyEnv"> {
  const { hosted } = CATALOGUE[provider];
  if (hosted) {
    const usualPath = new URL(hosted.baseUrl).pathname;
    const redirect =
      (defaults.redirectsAll && defaults.baseUrl) || urlInEnvironment(provider, hosted.urlEnv, usualPath);
    return {
      baseUrl: cleanUrl(entry.baseUrl ?? (redirect || hosted.baseUrl), usualPath),
      keyEnv: entry.keyEnv ?? hosted.keyEnvs.find((name) => process.env[name]) ?? hosted.keyEnvs[0],
    };
  }
  const given = entry.baseUrl ?? defaults.baseUrl;
  if (!given) {
    throw new InputError(`${entry.model} needs --base-url (baseUrl in a study), such as http://localhost:8000/v1.`);
  }
  const baseUrl = cleanUrl(given, "/v1");
  // One vendor's key is never sent to another's server, so OPENAI_API_KEY is not read here.
  const own = process.env.COMPATIBLE_API_KEY ? "COMPATIBLE_API_KEY" : undefined;
  return {
    baseUrl,
    keyEnv: entry.keyEnv ?? (new URL(baseUrl).hostname === "openrouter.ai" ? "OPENROUTER_API_KEY" : own),
  };
}

export async function resolveModel(given: string | ModelEntry, defaults: ModelDefaults): Promise<ModelSpec> {
  const entry = typeof given === "string" ? { model: given } : given;
  const { model, name = model, baseUrl: _url, keyEnv: _key, ...settings } = entry;
  const { provider, id } = splitModelName(model);
  if (entry.batch && provider !== "openai" && provider !== "anthropic") {
    throw new InputError(`${name}: only openai and anthropic models have a batch API. Remove "batch".`);
  }
  // Not quoted, and stopped before it can be stored, since it may be the key itself.
  if (
    entry.keyEnv &&
    !(entry.keyEnv in process.env) &&
    !/^([A-Z_][A-Z\d_]*|[a-z]*\d*(_[a-z]*(\d+[a-z]?)?)*)$/.test(entry.keyEnv)
  ) {
    throw new InputError(`${name}: keyEnv takes the name of a variable that holds the key, such as MY_API_KEY.`);
  }
  const concurrency =
    entry.concurrency ?? (entry.batch ? BATCH_WIDTH : defaults.concurrency) ?? (provider === "replay" ? 256 : 8);
  const spec: ModelSpec = { ...settings, name, provider, id, concurrency, timeoutMs: defaults.timeoutMs };
  const path = resolve(defaults.base, id);
  if (provider === "local") {
    const source = existsSync(path) ? path : id;
    const { isAtHand, locateModel } = await import("./local/locate.ts");
    const weights = defaults.fetching || isAtHand(source) ? await locateModel(source, defaults.fetching) : undefined;
    return { ...spec, id: source, digest: weights && (await hashOfFile(weights)), concurrency: 1 };
  }
  if (provider !== "replay" && provider !== "module") return { ...spec, ...endpoint(provider, entry, defaults) };
  if (!existsSync(path)) throw new InputError(`${model}: there is no file ${path}. Check the path.`);
  return { ...spec, id: path, digest: await hashOfFile(path) };
}

const PRIVATE_HOST =
  /^([^.]+|.+\.(local|localhost|internal|lan)|(127|10)(\.\d+){3}|(192\.168|172\.(1[6-9]|2\d|3[01]))(\.\d+){2})$/;

/** Whether prompts go to someone else's service, whose terms then apply. */
export function isHosted({ provider, baseUrl }: ModelSpec): boolean {
  if (provider !== "compatible") return CATALOGUE[provider].hosted !== undefined;
  return !PRIVATE_HOST.test(new URL(baseUrl ?? "").hostname);
}
