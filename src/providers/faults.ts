import { z } from "zod";
import type { ModelResult, Reply } from "../core/model.ts";
import type { HttpResponse } from "./http.ts";

const loose = z.union([z.string(), z.number()]).optional().catch(undefined);
const reason = z.object({
  reason: loose,
  error_code: loose,
  retryDelay: loose,
  violations: z
    .array(z.object({ quotaId: loose }))
    .optional()
    .catch(undefined),
});
const detail = z.object({
  message: loose,
  code: loose,
  type: loose,
  status: loose,
  // A list from Google, and one object from Anthropic.
  details: z
    .union([z.array(reason), reason.transform((only) => [only])])
    .optional()
    .catch(undefined),
});
type Detail = z.infer<typeof detail>;

// OpenAI, Anthropic and Google nest the error; Ollama gives a string; older vLLM puts its fields at the top.
const errorBody = z.union([
  z.object({ error: detail }).transform((body) => body.error),
  z.object({ error: z.string() }).transform((body): Detail => ({ message: body.error })),
  detail,
]);

const BLOCKS = ["content_filter", "invalid_prompt", "content_policy_violation", "cyber_policy", "bio_policy"];
/** Anthropic's and DeepSeek's filters give no code. Anchored, since other errors may quote the prompt. */
const FILTERED = /^(output blocked by content filtering|content exists risk)/i;
const DEAD_ENDS = [
  "insufficient_quota",
  "billing_hard_limit_reached",
  "billing_not_active",
  "credit_balance_exhausted",
  "organization_on_hold",
  "invalid_api_key",
  "model_not_found",
  "unsupported_parameter",
  "unsupported_value",
  "authentication_error",
  "permission_error",
  "billing_error",
  "not_found_error",
  "API_KEY_INVALID",
  "FAILED_PRECONDITION",
];
/** Spending caps come as 429s, like the rate limits that pass in a minute. So do Google's quotas for a day. */
const CAPPED = /_(spend|usage)_limit_(exceeded|reached)$|^Generate\w*PerDay/;
const NO_CREDIT = /credit balance is too low|^you have reached your specified (workspace )?API usage limits/i;
/** Settings that the model rejects whatever the item, from APIs that give no code for it. */
const BAD_SETTING =
  /^`\w+` (is deprecated|and `\w+` cannot both be specified) for this model|^max_(completion_)?tokens(: \d+ > \d+| is too large: \d+\. This model supports)/;
/** OpenAI's reasoning models may answer 400 where others finish with "length". */
const OUT_OF_TOKENS = /^could not finish the message because max_tokens/i;
/** OpenAI's 429 for one request that passes a whole minute's allowance. No wait helps. */
const OVER_ALLOWANCE = /^request too large for/i;
const NO_TOOLS =
  /not support (tool|function)|support tool use|tool.?choice.{0,20} requires|tools param requires|(tools|tool use|function calling) (is|are) not (supported|enabled)/i;
// OpenRouter answers 403 both for a bad key and for its moderation.
const MODERATED = /"flagged_input"|input was flagged/i;
const TOO_LONG = /context.{0,12}(length|size|window)|too (long|large|many tokens)|token count.{0,30}exceeds/i;

function namesIn({ code, type, status, details = [] }: Detail): string[] {
  const quotas = details.flatMap((part) => part.violations ?? []).map(({ quotaId }) => quotaId);
  return [code, type, status, ...details.flatMap((part) => [part.reason, part.error_code]), ...quotas].map(String);
}

function retryAfterMs(response: HttpResponse, error: Detail): number | undefined {
  const header = response.header("retry-after") ?? "";
  const waits = [
    Number.parseFloat(response.header("retry-after-ms") ?? ""),
    /^[\d.]+$/.test(header) ? Number(header) * 1000 : Date.parse(header) - Date.now(),
    Number.parseFloat(String(error.details?.find((part) => part.retryDelay)?.retryDelay)) * 1000,
  ];
  const wait = waits.find(Number.isFinite);
  return wait === undefined ? undefined : Math.max(0, wait);
}

/** OpenAI's and Anthropic's SDKs put this header before the status. */
function mayPass({ header }: HttpResponse, status: number): boolean {
  const told = header("x-should-retry");
  if (told === "true" || told === "false") return told === "true";
  return status < 300 || status >= 500 || [408, 409, 429].includes(status);
}

/** Classifies a response that holds no answer. `parsed` is its body as JSON, if it is JSON. */
export function classifyFault(response: HttpResponse, parsed: unknown, goOnAfterPolicy: boolean): ModelResult {
  // Google's OpenAI-compatible route wraps its error in a list.
  const error = errorBody.safeParse(Array.isArray(parsed) ? parsed[0] : parsed).data ?? {};
  const names = namesIn(error);
  const hint = [200, 404, 405].includes(response.status) ? ". Check the base URL" : "";
  const message = String(error.message ?? `the body is not a reply in this API's form${hint}`).slice(0, 300);
  // A gateway may answer 200 and put the real status inside.
  const inner = Number(error.code);
  const status = response.status === 200 && inner >= 400 && inner < 600 ? inner : response.status;
  const code = [error.code, error.type].find((name) => typeof name === "string");
  const cause = `HTTP ${status}${code ? ` ${code}` : ""}: ${message}`;
  const reply = (parts: Pick<Reply, "status" | "noTools">): { kind: "reply"; reply: Reply } => ({
    kind: "reply",
    reply: { ...parts, text: "", cause, raw: response.body },
  });

  if (names.includes("cyber_policy") && !goOnAfterPolicy) {
    const stop =
      "the provider blocked a prompt under its cyber policy, and repeats can suspend your organisation's access. " +
      "Set continueAfterPolicyBlock on the model to go on";
    return { ...reply({ status: "blocked" }), stop };
  }
  const filtered = FILTERED.test(message) || (status === 403 && MODERATED.test(response.body));
  if (filtered || names.some((name) => BLOCKS.includes(name))) return reply({ status: "blocked" });
  if (OUT_OF_TOKENS.test(message)) return reply({ status: "truncated" });
  if (NO_TOOLS.test(message)) return reply({ status: "error", noTools: true });
  const deadEnd = names.some((name) => DEAD_ENDS.includes(name) || CAPPED.test(name));
  if (deadEnd || NO_CREDIT.test(message) || BAD_SETTING.test(message)) return { kind: "fatal", cause };
  const tooLong = status === 413 || ([400, 422].includes(status) && TOO_LONG.test(message));
  if (tooLong || names.includes("context_length_exceeded")) return reply({ status: "error" });
  if ([401, 402, 403, 404, 405].includes(status) || (status >= 300 && status < 400)) return { kind: "fatal", cause };
  if (mayPass(response, status) && !OVER_ALLOWANCE.test(message)) {
    const throttled = status === 429 || status === 529 || names.includes("rate_limit_exceeded");
    return { kind: "retry", cause, afterMs: retryAfterMs(response, error), throttled };
  }
  // It may be the item, the account or the server's set-up. The same request won't help now, but may in a later run.
  return { kind: "retry", cause, later: true, raw: response.body };
}
