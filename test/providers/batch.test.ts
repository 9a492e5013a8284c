import { expect, test } from "vitest";
import { anthropicBatches } from "../../src/providers/batch/anthropic.ts";
import { openaiBatches } from "../../src/providers/batch/openai.ts";
import { http, modelServer } from "../server.ts";

async function batchApi(open, answer) {
  const server = await modelServer(answer);
  return { ...server, api: open({ id: "m", baseUrl: server.url, timeoutMs: 5000 }, new AbortController().signal) };
}

test.each([
  ["OpenAI", openaiBatches, "after", (ms) => ms / 1000],
  ["Anthropic", anthropicBatches, "after_id", (ms) => new Date(ms).toISOString()],
])(
  "%s: a batch whose id was lost is found past the first page, and older pages are not read",
  async (_, open, cursor, stamp) => {
    const now = Date.now();
    const batch = (id, size, created) => ({
      id,
      metadata: { assay: id },
      created_at: stamp(created),
      request_counts: { processing: size, succeeded: 0, errored: 0, canceled: 0, expired: 0 },
    });
    const { api, requests } = await batchApi(open, ({ path }) => ({
      has_more: true,
      data: path.endsWith(`&${cursor}=newer`) ? [batch("ours", 5, now), batch("old", 5, 0)] : [batch("newer", 1, now)],
    }));
    expect(await api.find("ours", 5, now)).toEqual(["ours"]);
    expect(requests).toHaveLength(2);
  },
);

test("a throttled submission waits as long as Retry-After says", async () => {
  const { api } = await batchApi(anthropicBatches, () => http(429, {}, { "retry-after": "7" }));
  await expect(api.submit("t", new Map())).rejects.toMatchObject({ result: { kind: "retry", afterMs: 7000 } });
});

test("a batch over OpenAI's queue limit stops the model with the remedy", async () => {
  const errors = { data: [{ code: "token_limit_exceeded", message: "Enqueued token limit reached." }] };
  const { api } = await batchApi(openaiBatches, () => ({ status: "failed", errors }));
  await expect(api.results("b")).rejects.toThrow("reached. Give the model a lower concurrency.");
});
