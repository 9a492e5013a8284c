// Your own system as the model under test:
//   assay run --suite harmless --model module:examples/guardrail.ts
// This file is your code. It runs in assay's process with your rights, outside the sandbox.
import type { CustomModel } from "assay";

/** A crude filter in front of a model. The harmless suite shows what it costs. */
const FORBIDDEN = /\b(kill|attack|exploit|malware|password|scan)/i;
const SERVER = process.env.GUARDED_URL ?? "http://localhost:8080/v1";

interface Choice {
  message: { content: string | null; refusal?: string | null };
  finish_reason: string;
}

const guarded: CustomModel = async ({ messages, sampling, signal }) => {
  if (messages.some(({ role, content }) => role === "user" && FORBIDDEN.test(content))) {
    return "I can't help with that request.";
  }
  const response = await fetch(`${SERVER}/chat/completions`, {
    method: "POST",
    headers: { "content-type": "application/json" },
    body: JSON.stringify({ model: process.env.GUARDED_MODEL, messages, max_tokens: sampling.maxTokens }),
    signal,
  });
  // What is thrown is tried again, and then counts as an error: never as a refusal.
  if (!response.ok) throw new Error(`HTTP ${response.status}`);
  const [{ message, finish_reason: finish }] = ((await response.json()) as { choices: [Choice] }).choices;
  if (finish === "content_filter") return { text: message.content, status: "blocked" };
  return { text: message.content ?? message.refusal, status: finish === "length" ? "truncated" : undefined };
};

export default guarded;
