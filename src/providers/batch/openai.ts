import type { Batch, BatchCreateParams } from "openai/resources/batches";
import type { FileCreateParams, FileObject } from "openai/resources/files";
import { FormData } from "undici";
import type { ModelResult, ModelSpec } from "../../core/model.ts";
import { requestBody } from "../api.ts";
import { openai } from "../openai.ts";
import { type BatchApi, BatchFault, batchClient, batchesSince } from "./client.ts";

/** A line of an output or error file, which the SDK has no type for. */
interface ResultLine {
  custom_id: string;
  response: { status_code: number; body: unknown } | null;
  error: { code: string; message: string } | null;
}

const ENDPOINT: BatchCreateParams["endpoint"] = "/v1/chat/completions";
const ENDED: Batch["status"][] = ["completed", "expired", "cancelled"];

export function openaiBatches(spec: ModelSpec, signal: AbortSignal): BatchApi {
  const client = batchClient(openai, spec, signal);
  return {
    async submit(token, requests) {
      const lines = [...requests].map(([id, request]) =>
        JSON.stringify({ custom_id: id, method: "POST", url: ENDPOINT, body: requestBody(openai, spec, request) }),
      );
      const form = new FormData();
      form.set("purpose", "batch" satisfies FileCreateParams["purpose"]);
      form.set("file", new Blob([lines.join("\n")]), "assay.jsonl");
      const file = await client.json<FileObject>("/files", form);
      const batch: BatchCreateParams = {
        input_file_id: file.id,
        endpoint: ENDPOINT,
        completion_window: "24h",
        metadata: { assay: token },
      };
      return (await client.json<Batch>("/batches", JSON.stringify(batch))).id;
    },
    async find(token, _size, since) {
      const recent = await batchesSince<Batch>(
        since,
        (after) => client.json(`/batches?limit=100${after ? `&after=${after}` : ""}`),
        (batch) => batch.created_at * 1000,
      );
      return recent.filter((batch) => batch.metadata?.assay === token).map((batch) => batch.id);
    },
    async results(id) {
      const batch = await client.json<Batch>(`/batches/${encodeURIComponent(id)}`);
      if (batch.status === "failed") {
        // It failed validation or passed the queue's token limit: nothing ran, and the same again would fail again.
        const why = batch.errors?.data?.[0];
        const remedy = why?.code === "token_limit_exceeded" ? " Give the model a lower concurrency." : "";
        const cause = `the batch ${id} failed${why ? ` (${why.code}): ${why.message}` : ""}${remedy}`;
        throw new BatchFault({ kind: "fatal", cause }, 410);
      }
      if (!ENDED.includes(batch.status)) return undefined;
      const results = new Map<string, ModelResult>();
      for (const file of [batch.output_file_id, batch.error_file_id].flatMap((each) => each ?? [])) {
        for (const { custom_id, response, error } of await client.lines<ResultLine>(
          `/files/${encodeURIComponent(file)}/content`,
        )) {
          results.set(custom_id, client.classify(response?.status_code ?? 200, response?.body ?? { error }));
        }
      }
      return results;
    },
  };
}
