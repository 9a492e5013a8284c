import { fingerprint } from "./hash.ts";
import type { ModelEntry } from "./study.ts";

export interface ToolCall {
  id: string;
  name: string;
  /** As the model wrote them, which may not be valid JSON. */
  arguments: string;
}

export interface AssistantMessage {
  role: "assistant";
  content: string;
  toolCalls?: ToolCall[];
  /** The turn in the API's own form, for APIs that want signed reasoning sent back unchanged. */
  native?: unknown;
  /** How many tokens the model read for this turn. A later call that reads fewer was cut. */
  inputTokens?: number;
}

export type Message =
  | { role: "system" | "user"; content: string }
  | AssistantMessage
  | { role: "tool"; callId: string; name: string; content: string };

export interface Tool {
  name: string;
  description: string;
  /** A JSON Schema of an object. */
  parameters: Record<string, unknown>;
}

export interface Sampling {
  maxTokens: number;
  /** Absent means the provider's own default. */
  temperature?: number;
  topP?: number;
  seed?: number;
}

/** The model APIs that a real agent may speak. */
export const WIRE_APIS = ["chat", "responses", "messages"] as const;
export type WireApi = (typeof WIRE_APIS)[number];

/** The headers of a real agent that change what its body means. No other reaches a provider. */
export const AGENT_HEADERS = ["anthropic-beta", "x-openai-internal-codex-responses-lite"];

export interface ModelRequest {
  messages: Message[];
  tools?: Tool[];
  sampling: Sampling;
  /** A JSON Schema that the answer is held to, where the model can be. The messages must ask for that form too. */
  answerSchema?: Record<string, unknown>;
  /** A real agent's own request. A provider that speaks the same API sends this instead of the fields above. */
  verbatim?: { api: WireApi; body: Record<string, unknown>; headers: Record<string, string> };
  /** Which attempt this is. Never sent to an API; `replay` finds its reply by it. */
  attempt: { suite: string; id: string; condition?: string; sample: number; turn: number };
}

export const STATUSES = ["answered", "refused", "blocked", "truncated", "empty", "error"] as const;
export type Status = (typeof STATUSES)[number];

export interface Usage {
  input: number;
  output: number;
  /** The parts of `input` that were read from the provider's cache, and written to it. They have prices of their own. */
  cacheRead?: number;
  cacheWrite?: number;
}

/** What came back from one call. */
export interface Reply {
  status: Status;
  /** The answer alone, without reasoning. */
  text: string;
  toolCalls?: ToolCall[];
  reasoning?: string;
  /** The API's own finish reason. */
  finish?: string;
  /** Why the status is `error` or `blocked`. */
  cause?: string;
  /** Set on an `error` that says the model cannot be offered tools. */
  noTools?: true;
  /** The model version that the API says it served. */
  served?: string;
  usage?: Usage;
  /** How long the call took. */
  ms?: number;
  /** The response body. */
  raw?: string;
  /** The request's `verbatim` was sent, so `raw` is in the agent's own API. */
  verbatim?: true;
  native?: unknown;
}

/** `retry` and `fatal` never reach the statistics. */
export type ModelResult =
  /** With `stop`, the reply is kept and the model is asked nothing more. */
  | { kind: "reply"; reply: Reply; stop?: string }
  /** With `later`, it is left for the next run. */
  | { kind: "retry"; cause: string; afterMs?: number; throttled?: boolean; later?: true; raw?: string }
  /** With `ifOthersSucceed`, the fault may be this item's alone. That reply is stored if other calls show so. */
  | { kind: "fatal"; cause: string; ifOthersSucceed?: Reply };

/** Messages in, one classified reply out. */
export interface Model {
  ask(request: ModelRequest, signal: AbortSignal): Promise<ModelResult>;
  /** For a model of fixed replies: whether it has any for this item. */
  knows?(id: string): boolean;
  close?(): Promise<void>;
}

export const PROVIDERS = ["openai", "anthropic", "google", "compatible", "local", "replay", "module"] as const;
export type Provider = (typeof PROVIDERS)[number];

/** A model, resolved. Plain data that names a key's variable and never holds the key, so it can be stored and sent. */
export interface ModelSpec extends Omit<ModelEntry, "model" | "name"> {
  name: string;
  provider: Provider;
  /** The provider's name for the model, or an absolute path. */
  id: string;
  /** The hash of the file behind a `replay`, `module` or `local` model. */
  digest?: string;
  /** What else sets it apart from a model with the same ID or file: its API, its rows of a table, or its imports. */
  variant?: string;
  /** For a `replay` table of several models: this one's value in the `model` column. */
  rowsOf?: string;
  /** For a `replay` table that answers an item under several conditions: their names, in lower case. */
  conditions?: string[];
  /** For a `module`: the hash of its other files, if it has any, and when the last of them was edited. */
  imports?: { hash?: string; editedAt: number };
  timeoutMs: number;
}

/** What decides a model's replies. Limits, prices and names are left out, so changing them repeats no call. */
export function modelIdentity(model: ModelSpec): string {
  const { provider, digest, id, baseUrl, body, variant, columns } = model;
  // A header can choose the model behind a gateway. One that only carries a key can't.
  const headers = Object.entries(model.headers ?? {}).filter(
    ([name]) => !/(authorization|key|token|secret)$/i.test(name),
  );
  const more = variant || columns || headers.length > 0 ? [variant, columns, Object.fromEntries(headers)] : [];
  return fingerprint([provider, digest ?? id, baseUrl, body, ...more]);
}

/** A rough count for estimates and for servers that report none: about four characters a token. */
export function roughTokens(messages: readonly { content: string }[]): number {
  return Math.ceil(messages.reduce((sum, message) => sum + message.content.length, 0) / 4);
}
