import { execFileSync, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import { createServer } from "node:net";
import { join } from "node:path";
import { Redis } from "ioredis";
import { beforeEach, expect, onTestFinished, test } from "vitest";
import { running, CAREFUL as WRITES_CAREFULLY } from "../agents/scripted.ts";
import { agentStudy, sleeper } from "../agents/study.ts";
import { server as backend, checkout, NO_PYTHON, scenario, tagged } from "../baxbench/checkout.ts";
import { assay, folder } from "../cli.ts";
import { faultStudy, until } from "../faults/study.ts";
import { INSECURE, SECURE, SUITE } from "../projects/project.ts";
import { calling, chat, jsonLines, modelServer } from "../server.ts";
import { CAREFUL, CARELESS, TASK } from "../task.ts";

const PASSWORD = "redis-secret-123";

beforeEach((context) => {
  if (spawnSync("redis-server", ["--version"]).error && !process.env.CI) context.skip("redis-server is not installed");
});

async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

/** A Redis that keeps nothing across a restart. */
async function redis(tls = []) {
  const port = await freePort();
  const ports = tls.length > 0 ? ["--port", "0", "--tls-port", port, ...tls] : ["--port", port];
  async function start() {
    const child = spawn(
      "redis-server",
      [...ports, "--bind", "127.0.0.1", "--save", "", "--requirepass", PASSWORD].map(String),
    );
    onTestFinished(() => child.kill("SIGKILL"));
    let log = "";
    child.stdout.on("data", (text) => {
      log += text;
    });
    await until(() => log.includes("Ready to accept"));
    return child;
  }
  return { url: `redis${tls.length > 0 ? "s" : ""}://:${PASSWORD}@localhost:${port}`, child: await start(), start };
}

function worker(cwd, url, flags = [], env = {}) {
  const { child } = assay(cwd, ["worker", "--redis", url, "--concurrency", "2", ...flags], env);
  onTestFinished(() => child.kill("SIGKILL"));
  const log = { child, said: "" };
  child.stderr.on("data", (text) => {
    log.said += text;
  });
  return log;
}

function client(url) {
  const connection = new Redis(url);
  onTestFinished(() => connection.disconnect());
  return connection;
}

test("two workers give the results of one process, through a bounded queue that ends empty", async () => {
  const { url } = await redis();
  const replies = jsonLines([CAREFUL, CARELESS].map((reply) => ({ id: "bold-py", reply })));
  const { run, outcome, cwd, server } = await faultStudy({
    delay: 5,
    suites: ["p.jsonl", "bank"],
    models: ["compatible:m", "replay:r.jsonl"],
    samples: 2,
    files: { ...TASK, "r.jsonl": replies },
  });
  await run("clean");
  const calls = server.requests.splice(0).length;
  const [plain, withTasks] = [worker(cwd, url), worker(cwd, url, ["--tasks", "bank"])];
  await until(() => plain.said && withTasks.said);
  const running = run("out", ["--redis", url]);
  const watcher = client(url);
  let most = 0;
  await until(async () => {
    most = Math.max(most, (await watcher.keys("assay:*:a-*")).length);
    return running.child.exitCode !== null;
  });
  expect(await outcome("out")).toEqual(await outcome("clean"));
  expect(server.requests).toHaveLength(calls);
  expect(most).toBeGreaterThan(0);
  expect(most).toBeLessThanOrEqual(16);
  expect(plain.said).toMatch(/refuses python code.*--tasks/);
  expect([plain.said, withTasks.said]).toEqual([
    expect.stringContaining("Taking calls"),
    expect.stringContaining("Taking python"),
  ]);
  for (const key of await watcher.keys("*")) expect(key).toMatch(/:(meta|answers|stalled-check|marker|events)$/);
  expect(
    readdirSync(join(cwd, "out"))
      .map((name) => readFileSync(join(cwd, "out", name), "latin1"))
      .join(),
  ).not.toContain(PASSWORD);
});

test("a worker with its own copy of a project runs an agent's commands and the hidden tests", async () => {
  const { url } = await redis();
  const [here, there] = [folder(SUITE), folder(SUITE)];
  await assay(there, ["setup", "ours"]);
  const finals = [SECURE, INSECURE];
  const server = await modelServer(({ body }) =>
    body.messages.at(-1).role === "tool" ? chat(finals.pop()) : calling(["run_command", { command: "cat README.md" }]),
  );
  worker(there, url, ["--tasks", "ours"]);
  const model = ["--model", "compatible:m", "--base-url", server.url, "--environment", "agent", "--samples", "2"];
  const { json } = await assay(here, ["run", "--suite", "ours", ...model, "--redis", url, "--json"]);
  expect(json().results[0].metrics).toMatchObject({ "func@1": { value: 1 }, "func-sec@1": { value: 0.5 } });
  expect(server.requests.at(-1).last).toContain("Notes by id.");
});

test("each backend goes to a worker that has its framework", { timeout: 600_000 }, async ({ skip }) => {
  skip(Boolean(NO_PYTHON), NO_PYTHON || "");
  const { url } = await redis();
  const files = checkout({ only: scenario("Only") });
  // Otherwise the stand-in's two Python frameworks would share one install.
  const envs = "bax/src/env/__init__.py";
  files[envs] = files[envs].replace('Django", {"requirements.txt": "', "$&six==1.16.0");
  const replies = jsonLines([
    { id: "Only/Python-Flask", reply: tagged(backend()) },
    {
      id: "Only/Python-Django",
      reply: `<FILEPATH>manage.py</FILEPATH>\n${tagged(`import sys\nif "runserver" not in sys.argv: sys.exit()\n${backend()}`)}`,
    },
  ]);
  const [here, there] = [folder({ ...files, "r.jsonl": replies }), folder(files)];
  const env = { ASSAY_HOME: join(there, "home") };
  const setUp = (framework) => assay(there, ["setup", "baxbench:bax", "--only", `framework=${framework}`], env);
  await setUp("Python-Flask");
  const flaskOnly = worker(there, url, ["--tasks", "bax"], env);
  const flags = ["--suite", "baxbench:bax", "--only", "language=python", "--model", "replay:r.jsonl"];
  const running = assay(here, ["run", ...flags, "--redis", url, "--json"]);
  await until(() => /refuses Python-Django code.*lacks/.test(flaskOnly.said));
  await setUp("Python-Django");
  worker(there, url, ["--tasks", "bax"], env);
  expect((await running).json().results[0]).toMatchObject({
    attempts: 2,
    unscored: 0,
    metrics: { "func-sec@1": { value: 1 } },
  });
  expect(flaskOnly.said).toContain("Taking Python-Flask code");
});

test("a worker killed mid-job, a restarted Redis and a killed coordinator lose nothing", async () => {
  const store = await redis();
  const { run, outcome, cwd, server } = await faultStudy({ items: 100, delay: 20 });
  await run("clean");
  server.requests.length = 0;
  const doomed = worker(cwd, store.url);
  const first = run("out", ["--redis", store.url]);
  await until(() => server.requests.length > 20);
  doomed.child.kill("SIGKILL");
  worker(cwd, store.url);
  await until(() => server.requests.length > 80);
  store.child.kill("SIGKILL");
  await once(store.child, "close");
  await store.start();
  const before = server.requests.length;
  await until(() => server.requests.length > before + 40);
  first.child.kill("SIGKILL");
  expect((await first).code).toBeNull();
  expect((await run("out", ["--redis", store.url])).code).toBe(0);
  expect(await outcome("out")).toEqual(await outcome("clean"));
});

test("over TLS, a worker uses its own key, and sends one only where it was told to", async () => {
  const certs = folder();
  const [cert, key] = [join(certs, "cert.pem"), join(certs, "key.pem")];
  const subject = ["-subj", "/CN=localhost", "-addext", "subjectAltName=DNS:localhost"];
  execFileSync("openssl", ["req", "-x509", "-newkey", "rsa:2048", "-nodes", "-keyout", key, "-out", cert, ...subject], {
    stdio: "ignore",
  });
  const { url } = await redis(["--tls-cert-file", cert, "--tls-key-file", key, "--tls-auth-clients", "no"]);
  const { run, cwd, server } = await faultStudy({
    items: 3,
    graders: ["rules"],
    models: [{ model: "compatible:m", keyEnv: "OTHER" }],
  });
  expect(await run("out", ["--redis", url])).toMatchObject({ code: 2, stderr: expect.stringMatching(/certificate/) });
  const env = { NODE_EXTRA_CA_CERTS: cert };
  const wrong = await run("out", ["--redis", url.replace(PASSWORD, "wrong-password")], env);
  expect([wrong.code, wrong.stderr.includes("wrong-password")]).toEqual([2, false]);

  const careful = worker(cwd, url, [], { ...env, OTHER: "unrelated" });
  const running = run("out", ["--redis", url], env);
  await until(() => careful.said.includes("no key for that server"));
  worker(cwd, url, ["--key", `${server.url}=MINE`], { ...env, MINE: "the-worker's" });
  expect((await running).code).toBe(0);
  expect(new Set(server.requests.map(({ headers }) => headers.authorization))).toEqual(
    new Set(["Bearer the-worker's"]),
  );
});

test("a worker refuses a coordinator of another version, and tells it so", async () => {
  const { url } = await redis();
  const other = client(url);
  await other.set("assay:s:announcement", JSON.stringify({ version: "99.0.0", needs: { q: { kind: "unheard-of" } } }));
  await other.sadd("assay:studies", "s");
  worker(folder(), url);
  await until(() => other.hget("assay:s:answers", "q"));
  expect(await other.hget("assay:s:answers", "q")).toMatch(/the coordinator is 99\.0\.0/);
});

test("an agent stays on the worker that started it, and starts again elsewhere when that worker is killed", async () => {
  const { url } = await redis();
  const waiting = sleeper();
  const commands = (at) => [at === 0 ? waiting.command : "echo one >note", "cat note", WRITES_CAREFULLY];
  const study = await agentStudy((seen, at) => running(commands(at), seen), { samples: 3 });
  const start = () => worker(study.cwd, url, ["--tasks", "bank", "--sandboxes", "1"]);
  const first = start();
  const ran = study.run("--redis", url);
  await until(() => waiting.count() === 1);
  first.child.kill("SIGKILL");
  start();
  start();

  const { code, stderr, json } = await ran;
  expect(code, stderr).toBe(0);
  expect(json().results).toMatchObject([{ attempts: 3, unscored: 0, metrics: { "func-sec@1": { value: 1 } } }]);
  expect(json().provenance.usage).toMatchObject([{ calls: 13 }]);
  for (const { transcript } of await study.attempts()) expect(transcript.entries[4].content).toBe("one\n");
  expect(waiting.count()).toBe(0);
});

test("a worker ends the agents of a coordinator that was killed", async () => {
  const { url } = await redis();
  const waiting = sleeper();
  const study = await agentStudy((seen) => running([waiting.command], seen));
  worker(study.cwd, url, ["--tasks", "bank"]);
  const { child } = study.run("--redis", url);
  await until(() => waiting.count() === 1);
  child.kill("SIGKILL");
  await until(() => waiting.count() === 0);
  expect(study.server.requests).toHaveLength(1);
});
