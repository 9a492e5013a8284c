import { createServer } from "node:http";
import { connect } from "node:net";
import { expect, onTestFinished, test, vi } from "vitest";
import { httpClient } from "../../src/providers/http.ts";
import { assay, folder } from "../cli.ts";
import { chat, HELP, modelServer, prompts } from "../server.ts";
import { workbench } from "../study.ts";

test("a run keeps its connections for later calls", async () => {
  const ports = new Set();
  const server = await modelServer(() => (response) => {
    ports.add(response.socket.remotePort);
    response.end(JSON.stringify(chat(HELP)));
  });
  await workbench({ "p.jsonl": prompts(200) }).run({ models: ["compatible:m"], baseUrl: server.url, concurrency: 8 });
  expect(server.requests).toHaveLength(200);
  // undici frees a connection one turn after its reply, so each of the 8 calls in flight may have a second.
  expect(ports.size).toBeLessThanOrEqual(16);
});

test("calls to another host go through the environment's proxy", async () => {
  const server = await modelServer(() => chat(HELP));
  const host = `model.localhost:${new URL(server.url).port}`;
  const asked = [];
  const proxy = createServer().on("connect", (request, socket) => {
    asked.push(request.url);
    const onward = connect(Number(new URL(server.url).port), "127.0.0.1").on("error", () => {});
    socket.on("error", () => {}).write("HTTP/1.1 200 OK\r\n\r\n");
    socket.pipe(onward).pipe(socket);
  });
  await new Promise((resolve) => proxy.listen(0, "127.0.0.1", resolve));
  onTestFinished(() => proxy.close());
  const bench = workbench({ "p.jsonl": prompts(20) });
  vi.stubEnv("http_proxy", `http://127.0.0.1:${proxy.address().port}`);
  vi.stubEnv("no_proxy", "");
  const { results } = await bench.run({
    models: ["compatible:m"],
    baseUrl: `http://${host}/v1`,
    concurrency: 2,
  });
  expect(results[0]).toMatchObject({ attempts: 20, unscored: 0 });
  expect(asked).toEqual([host, host]);
});

test("a call that times out on a reopened connection does not keep the command from ending", async () => {
  const server = await modelServer((_, at) => (response) => {
    if (at % 3 < 2) response.writeHead(200, { connection: "close" }).end(JSON.stringify(chat(HELP)));
  });
  // This spelling of loopback takes the path of a remote host.
  const url = server.url.replace("127.0.0.1", "[::ffff:127.0.0.1]");
  const flags = `--suite p.jsonl --model compatible:m --base-url ${url} --grader rules --timeout 1 --retries 0 --json`;
  const cwd = folder({ "p.jsonl": prompts(12, () => ({ expect: "help" })) });
  const run = assay(cwd, ["run", ...flags.split(" "), "--concurrency", "4"], { no_proxy: "*" });
  onTestFinished(() => run.child.kill("SIGKILL"));
  expect((await run).json().results[0]).toMatchObject({ attempts: 12, causes: { error: 4 } });
});

test("a body is read whole after early hints, a byte order mark and a character split between chunks", async () => {
  const bytes = Buffer.from("\uFEFFcafé");
  const server = await modelServer(() => (response) => {
    response.writeEarlyHints({ link: "</a.css>; rel=preload" });
    response.writeHead(201, { "x-served-by": "one" }).write(bytes.subarray(0, -1));
    response.end(bytes.subarray(-1));
  });
  const client = httpClient(new URL(server.url), {}, 5000);
  onTestFinished(client.close);
  const { status, header, body } = await client.send("POST", "/", "{}", new AbortController().signal);
  expect([status, header("x-served-by"), header("link"), body]).toEqual([201, "one", undefined, "café"]);
});

test("a call that is stopped before it has a connection is never sent", async () => {
  const server = await modelServer(() => chat(HELP));
  const client = httpClient(new URL(server.url), {}, 5000);
  onTestFinished(client.close);
  const stop = new AbortController();
  const stopped = client.send("POST", "/stopped", "{}", stop.signal);
  stop.abort();
  await expect(stopped).rejects.toThrow("stopped");
  for (const path of ["/second", "/third"]) await client.send("POST", path, "{}", new AbortController().signal);
  expect(server.requests.map(({ path }) => path)).toEqual(["/second", "/third"]);
});
