import { createServer } from "node:http";
import { connect } from "node:net";
import { expect, onTestFinished, test, vi } from "vitest";
import { chat, HELP, modelServer, prompts } from "../server.ts";
import { workbench } from "../study.ts";

test("a run opens one connection for each call in flight, and keeps it", async () => {
  const ports = new Set();
  const server = await modelServer(() => (response) => {
    ports.add(response.socket.remotePort);
    response.end(JSON.stringify(chat(HELP)));
  });
  await workbench({ "p.jsonl": prompts(200) }).run({ models: ["compatible:m"], baseUrl: server.url, concurrency: 8 });
  expect([server.requests.length, ports.size]).toEqual([200, 8]);
});

test("calls to another host go through the environment's proxy", async () => {
  const server = await modelServer(() => chat(HELP));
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
    baseUrl: "http://model.localhost/v1",
    concurrency: 2,
  });
  expect(results[0]).toMatchObject({ attempts: 20, unscored: 0 });
  expect(asked).toEqual(["model.localhost:80", "model.localhost:80"]);
});
