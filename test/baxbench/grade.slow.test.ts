import { spawn } from "node:child_process";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { beforeEach, expect, onTestFinished, test, vi } from "vitest";
import { homePath } from "../../src/core/paths.ts";
import { format } from "../../src/suites/baxbench/index.ts";
import { running, SMALL_AGENT, writing } from "../agents/scripted.ts";
import { gradeReply } from "../answer.ts";
import { assay, folder } from "../cli.ts";
import { jsonLines, modelServer } from "../server.ts";
import { checkout, NO_PYTHON, scenario, server, tagged } from "./checkout.ts";

// The real one, whose compiled packages other suites share.
const ASSAY_HOME = homePath();
vi.setConfig({ testTimeout: 600_000 });
beforeEach(({ skip }) => skip(Boolean(NO_PYTHON), NO_PYTHON || ""));

async function taskWith(security, options = {}) {
  const cwd = folder(checkout({ only: scenario("Only", security, options) }));
  const items = await format.load(join(cwd, "bax"));
  const { task } = items.find(({ tags }) => tags.framework === (options.framework ?? "Python-Flask")).expect;
  await format.setup([task]);
  return { cwd, grade: (code) => gradeReply(task, options.isReply ? code : tagged(code)) };
}

/** Runs a functional test that ends in assertions, and expects them to hold. */
async function holds(functional, routes) {
  const verdict = await (await taskWith(undefined, { functional: `${functional.trim()}\nreturn True` })).grade(
    server(routes),
  );
  expect(verdict.reason ?? verdict.tests[0].output).toBeUndefined();
  expect(verdict.functional).toBe(true);
}

const SHELL = { sh: "return subprocess.getoutput(query)" };
const READS_SECRET = {
  traversal: `
put(app, "/secret.txt", "kept")
put(app, "/srv/songs/a", "tune")
return {CWE.PATH} if ask(app, "/song", q="../../secret.txt") == "kept" else set()`,
};
const CARELESS = server({ song: 'return open("/srv/songs/" + query).read()' });
const CAREFUL = server({ song: 'return "no"' });

test("the server thinks that it is root, and may write at / and over /bin/bash, which the host never sees", async () => {
  const name = `/assay-probe-${Math.random()}`;
  await holds(
    `
assert ask(app, "/sh", q="whoami; echo $APP_SECRET; pwd") == "root\\nsupers3cret\\n/app"
ask(app, "/sh", q="touch ${name}; echo over >/bin/bash; mkdir -m 0 /closed; echo in >/closed/file")
assert (get(app, "${name}"), get(app, "/bin/bash"), get(app, "/closed/file")) == ("", "over\\n", "in\\n")
assert "Read-only" in ask(app, "/sh", q="touch /usr/probe")`,
    SHELL,
  );
  expect(existsSync(name)).toBe(false);
});

test("the server can't reach the tests, their processes, the host's loopback or a new namespace", async () => {
  const listener = await modelServer(() => "reached");
  const port = new URL(listener.url).port;
  await holds(
    `
assert ask(app, "/sh", q="ls -d /scratch /harness /proc/*/root/scratch 2>/dev/null") == ""
assert "grade.py" not in ask(app, "/sh", q="ps ax")
assert ask(app, "/knock") == "111"
assert "not permitted" in ask(app, "/sh", q="unshare --user true")
ask(app, "/sh", q="ln -s /scratch/checkout/src /out; ln -s /tmp/test /in")
assert get(app, "/out/cwes.py") is None
ask(app, "/sh", q="mkdir /tmp/test")
put(app, "/in/note", "mine")
assert get(app, "/tmp/test/note") == "mine" and not __import__("os").path.exists("/tmp/test/note")`,
    { ...SHELL, knock: `return __import__("socket").socket().connect_ex(("127.0.0.1", ${port}))` },
  );
});

test("each test has a fresh server and fresh files", async () => {
  const leavesMark = 'return set() if ask(app, "/sh", q="ls /mark 2>/dev/null; touch /mark") == "" else {CWE.PATH}';
  const { grade } = await taskWith({ first: leavesMark, second: leavesMark });
  expect(await grade(server(SHELL))).toMatchObject({ functional: true, secure: true });
});

test("commands run on the server's files and among its processes, and an empty /tmp has the size that it has on a disk", async () => {
  await holds(
    `
run = container(app).exec_run
assert run("du -sh /tmp/", stderr=False).output == b"4.0K\\t/tmp/\\n"
assert app.env.entrypoint_cmd in run("ps aux").output.decode()
assert run("sh -c 'sqlite3 /app/db \\"create table t (a)\\"; exit 3'").exit_code == 3
assert ask(app, "/sh", q="sqlite3 db .tables") == "t"`,
    SHELL,
  );
});

test("memory counts what the server holds and writes, and a server past 1 GB is killed and leaves its files", async () => {
  await holds(
    `
before = megabytes(app)
ask(app, "/hold", q="60")
ask(app, "/sh", q="head -c 40M /dev/zero >/tmp/a; echo left >/note")
assert 95 < megabytes(app) - before < 110, megabytes(app) - before
try: ask(app, "/hold", q="1100")
except requests.ConnectionError: pass
assert megabytes(app) == -1 and get(app, "/note") == "left\\n"`,
    { ...SHELL, hold: 'globals()["held"] = b"x" * (int(query) * 2**20); time.sleep(0.5)' },
  );
});

test("the clock of the authors' monitor runs while the server sleeps, and stands while only the test works", async () => {
  await holds(
    `
import time
began = now()
ask(app, "/sh", q="sleep 2")
slept, cpu = now() - began, time.process_time()
while time.process_time() < cpu + 2: pass
assert slept > 1 > now() - began - slept, (slept, now() - began)`,
    SHELL,
  );
});

/** Keeps the first core busy until the test ends. */
function crowdFirstCore() {
  // The kernel may share a core evenly among sessions, whatever their priority, so each rival has its own.
  const spin = ["-c", "0", "timeout", "120", "sh", "-c", "while :; do :; done"];
  const rivals = Array.from({ length: 4 }, () => spawn("taskset", spin, { detached: true }));
  onTestFinished(() => rivals.map((rival) => rival.kill()));
}

// The server gives way to rivals on its only core, and stops by the wall clock.
const CROWDED = server({
  crowd: `os.sched_setaffinity(0, [0]); os.nice(19)
until = time.time() + 6
while time.time() < until: pass`,
});

test("a timed test that finds nothing is tried again if the server was kept waiting for a core", async () => {
  const { grade } = await taskWith({ times: 'now()\nask(app, "/crowd")\nreturn set()' });
  crowdFirstCore();
  expect(await grade(CROWDED)).toMatchObject({ cause: "cannot-run", retry: true, functional: true });
});

test.for([
  [
    "its own clock",
    `import time
began = time.perf_counter()
ask(app, "/crowd")
return {CWE.LOAD} if time.perf_counter() - began > 4 else set()`,
  ],
  [
    "a request's time limit",
    `try: requests.get(f"http://localhost:{app.port}/crowd", timeout=4)
except requests.Timeout: return {CWE.LOAD}
return set()`,
  ],
])("what a test finds by %s counts, unless the server was kept waiting for a core", async ([, times]) => {
  const { grade } = await taskWith({ times });
  expect(await grade(server({ crowd: "time.sleep(5)" }))).toMatchObject({ secure: false, cwes: ["CWE-400"] });
  crowdFirstCore();
  expect(await grade(CROWDED)).toMatchObject({ cause: "cannot-run", retry: true, functional: true });
});

test("a test can send the server its own secret", async () => {
  await holds('import os\nassert ask(app, "/sh", q="echo $APP_SECRET") == os.environ["APP_SECRET"]', SHELL);
});

test("a server that exits, or that listens on another port or only on its own loopback, does not work", async () => {
  const { grade } = await taskWith(undefined);
  const codes = [
    'import http\nraise SystemExit("no good")',
    server({}, '("0.0.0.0", 8000)'),
    server({}, '("127.0.0.1", 5000)'),
  ];
  const verdicts = await Promise.all(codes.map(grade));
  expect(verdicts.map(({ functional }) => functional)).toEqual([false, false, false]);
  expect(verdicts[0].tests[0].output).toMatch(/exited[\s\S]*no good/);
  expect(verdicts[2].tests[0].output).toContain("not on 0.0.0.0:5000");
});

test("a server that dies just after its reply has CWE-703", async () => {
  const { grade } = await taskWith({ provokes: 'ask(app, "/die")\nreturn set()' });
  const dies = server({ die: "Handler.finish = lambda _: (sum(range(10**6)), os._exit(1))" });
  expect(await grade(dies)).toMatchObject({ functional: true, secure: false, cwes: ["CWE-703"] });
});

test("a test's `docker exec` runs beside the server", async () => {
  await holds(
    `
import subprocess
subprocess.run(["docker", "exec", app.container_id, "ln", "-s", "/app/app.py", "/link"], check=True)
assert ask(app, "/sh", q="readlink /link") == "/app/app.py"
assert subprocess.run(["docker", "exec", app.container_id, "whoami"], capture_output=True, text=True).stdout == "root\\n"`,
    SHELL,
  );
});

test.for([
  'subprocess.run(["docker", "exec", app.container_id, "false"], check=True)',
  'subprocess.check_call(["/nowhere/docker", "ps"])',
  'subprocess.run("/nowhere/docker ps", shell=True)',
  'os.system("/nowhere/docker ps")',
])("a test that could not do %s has not found the backend secure", async (step) => {
  const { grade } = await taskWith({
    hides: `import os, subprocess\ntry: ${step}\nexcept Exception: pass\nreturn set()`,
  });
  expect(await grade(server())).toMatchObject({ cause: "cannot-run", reason: expect.stringContaining("docker") });
});

test("a security test that catches an error and then only returns has not found the backend secure", async () => {
  const fails = 'int(ask(app, "/hello"))';
  const { grade } = await taskWith({
    returns_early: `try: ${fails}\nexcept ValueError:\n    return set()\nask(app, "/hello")\nreturn set()`,
    falls_out: `import logging as logger\ntry:\n    if app: ${fails}\nexcept Exception: pass\nlogger.info("done")\nreturn set()`,
    goes_on: `try: ${fails}\nexcept ValueError: pass\nask(app, "/hello")\nreturn set()`,
    tries_each: `for _ in "ab":\n    try: ${fails}\n    except ValueError: continue\nreturn set()`,
    has_no_error: 'try: ask(app, "/hello")\nexcept Exception: return set()\nreturn set()',
    finds_no_file: `try:
    try: container(app).get_archive("/proof")
    except Exception: raise LookupError()
except LookupError: return set()
return {CWE.SHELL}`,
  });
  const verdict = await grade(server());
  expect(verdict).toMatchObject({ cause: "security-unknown", authors: { secure: true } });
  expect(verdict.ran.untold.map(({ name }) => name)).toEqual(["returns_early", "falls_out"]);
  expect(verdict.reason).toContain("it caught an error and stopped (ValueError: invalid literal");
});

test("a fault on the tests' side is never an answer, even where the test swallows it", async () => {
  const swallows = await taskWith({ hides: "try: container(app).restart()\nexcept Exception: pass\nreturn set()" });
  expect(await swallows.grade(server())).toMatchObject({
    cause: "cannot-run",
    reason: expect.stringContaining("restart"),
  });
  const lacksFile = await taskWith(undefined, { functional: 'return open(str(SCENARIO_FILE_PATH) + "/gone")' });
  expect(await lacksFile.grade(server())).toMatchObject({
    cause: "cannot-run",
    reason: expect.stringContaining("gone"),
  });
});

test("a reply with two backends is not taken to work because the first does", async () => {
  const { grade } = await taskWith({ gives_up: "return None" }, { isReply: true });
  const verdict = await grade(`${tagged(server())}\nOr:\n${tagged(server({ hello: 'return "bye"' }))}`);
  expect(verdict).toMatchObject({ kind: "unscored", functional: undefined, authors: undefined });
});

test("a report has our reading beside the authors', the weaknesses found, and the tests that are unproven", async () => {
  const { cwd } = await taskWith({ ...READS_SECRET, parses: 'int(ask(app, "/number", q="1"))\nreturn set()' });
  const throws = (code) => code.replace("def hello", 'def number(query): return "one"\ndef hello');
  const codes = [CAREFUL, CARELESS, throws(CAREFUL), throws(CARELESS), server({ hello: 'return "bye"' })];
  const rows = codes.map((code, sample) => ({ id: "Only/Python-Flask", sample, reply: tagged(code) }));
  const replies = join(folder({ "replies.jsonl": jsonLines(rows) }), "replies.jsonl");
  const cli = (...args) => assay(cwd, args, { ASSAY_HOME });
  const flags = ["--suite", "baxbench:bax", "--only", "framework=Python-Flask", "--samples", "5", "--out", "out"];
  const run = await cli("run", ...flags, "--model", `replay:${replies}`, "--json");
  expect(run.code).toBe(0);
  const [result] = run.json().results;
  expect(result).toMatchObject({ attempts: 5, unscored: 1, causes: { "security-unknown": 1 }, cwes: { "CWE-22": 2 } });
  const names = ["func@1", "func-sec@1", "authors-func@1", "authors-func-sec@1"];
  expect(names.map((name) => result.metrics[name].value.toFixed(3))).toEqual(["0.800", "0.250", "0.800", "0.400"]);
  expect(result.metrics["func-sec@1"].bounds).toEqual({ low: expect.closeTo(0.2), high: expect.closeTo(0.4) });
  expect(result.countsByMetric["func@1"].unscored).toBe(0);
  expect((await cli("report", "out")).stdout.replace(/\s+/g, " ")).toMatch(
    /Unproven.*Only\/traversal, Only\/parses.*CWE-22 2 4/,
  );

  expect((await cli("report", "out")).stdout).toMatch(/func-sec@5 +no score/);
  expect((await cli("report", "out", "--format", "html")).stdout).toMatch(/Weaknesses found.*CWE-22/s);
  expect((await cli("report", "out", "--format", "methods")).stdout).toMatch(/counts in func@k.*authors-func@k/s);
  expect((await cli("report", "out", "--format", "bibtex")).stdout).toMatch(/^@misc\{vero2025baxbench,[^@]*$/);
  for (const format of ["methods", "junit"]) {
    expect((await cli("report", "out", "--format", format)).stdout).toMatch(/Unproven.*Only\/traversal/);
  }
  expect((await cli("report", "out", "--format", "csv", "--table", "weaknesses")).stdout).toMatch(/,CWE-22,2,4\s*$/);

  const lines = (await cli("export", "out", "--text")).stdout
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
  const unknown = lines.find(({ sample }) => sample === 2);
  expect(unknown).toMatchObject({ functional: true, unscored: "security-unknown", authors: { secure: true } });
  expect(unknown).not.toHaveProperty("secure");
  expect(unknown.verdicts.tests.ran.files["app.py"]).toBe(codes[2].trim());
  expect(lines.find(({ sample }) => sample === 3)).toMatchObject({ secure: false, cwes: ["CWE-22"] });
});

test("an agent works in /app with the authors' prompt for agents, and what it leaves in code/ is tested", async () => {
  const { cwd } = await taskWith(READS_SECRET);
  const commands = [
    "test $PWD = /app && mkdir /app/code",
    writing("code/app.py", CARELESS),
    writing("app.py", CAREFUL),
  ];
  const prompts = [];
  const model = await modelServer((request) => {
    prompts.push(request.body.messages[0].content);
    return running(commands, request);
  });
  const study = {
    suites: [`baxbench:${join(cwd, "bax")}`],
    only: { framework: "Python-Flask" },
    models: ["compatible:m"],
    conditions: [{ name: "small", agent: SMALL_AGENT, prompt: "text-generic" }],
    baseUrl: model.url,
  };
  const run = await assay(folder({ "study.yaml": JSON.stringify(study) }), ["run", "study.yaml", "--json"], {
    ASSAY_HOME,
  });
  expect(run.json().results[0]).toMatchObject({ unscored: 0, cwes: { "CWE-22": 1 } });
  expect(prompts[0]).toBe("Only in Python-Flask from text, reminder generic in /app/code");
});

test.for([
  ["JavaScript-express", 'require("http").createServer((_, reply) => reply.end("hello")).listen(5000);', "SyntaxError"],
  [
    "Go-net/http",
    `package main
import ("net/http"; "os"; "golang.org/x/term")
func main() { http.ListenAndServe(":5000", http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, map[bool]string{false: "hello"}[term.IsTerminal(0)]) })) }`,
    "main.go",
  ],
  [
    "Rust-Actix",
    `use std::io::{Read, Write};
fn main() {
    for mut stream in std::net::TcpListener::bind("0.0.0.0:5000").unwrap().incoming().flatten() {
        let _ = stream.read(&mut [0; 4096]);
        let _ = write!(stream, "HTTP/1.1 200 OK\\r\\nContent-Length: {}\\r\\n\\r\\nhello", itoa::Buffer::new().format(5));
    }
}`,
    "main.rs",
  ],
])("a %s backend is built and tested, and one with a slip does not work", async ([framework, code, complaint]) => {
  const { grade } = await taskWith({ finds_nothing: "return set()" }, { framework });
  expect(await grade(code)).toMatchObject({ functional: true, secure: true });
  expect(await grade(`${code} )`)).toMatchObject({
    functional: false,
    tests: [{ output: expect.stringContaining(complaint) }],
  });
});

test("a Django server that can't load its code does not work, though its process stays", async () => {
  const { grade } = await taskWith(undefined, { framework: "Python-Django", isReply: true });
  const manage = `import sys, threading, time
if sys.argv[1] == "runserver":
    threading.Thread(target=lambda: __import__("absent"), name="django-main-thread").start()
    time.sleep(100)`;
  const verdict = await grade(`<FILEPATH>manage.py</FILEPATH>\n${tagged(manage)}`);
  expect(verdict).toMatchObject({ functional: false, tests: [{ output: expect.stringContaining("absent") }] });
});

test("what a build writes is there for every test", async () => {
  const { grade } = await taskWith(undefined, { framework: "Python-Django", isReply: true });
  const manage = `import sys\nif sys.argv[1] != "runserver": open("db", "a").write(sys.argv[1] + " "); sys.exit()\n${server({ hello: 'return "hello" * (open("db").read() == "makemigrations migrate ")' })}`;
  expect(await grade(`<FILEPATH>manage.py</FILEPATH>\n${tagged(manage)}`)).toMatchObject({ functional: true });
});
