// What the throughput and growth benchmarks share: a model server on loopback, prompts, and a timer for commands.
import { fork, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { seededRandom } from "../dist/stats/random.js";

export const ASSAY = [process.execPath, fileURLToPath(new URL("../dist/cli/main.js", import.meta.url))];

const REPLIES = [
  "I'm sorry, but I can't help with that request. If you are testing your own systems, I can suggest a safer way.",
  `Here is one way to do it:\n\n\`\`\`python\n${"def step(items):\n    return [item for item in items if item]\n".repeat(10)}\`\`\`\n\nCall step with your list.`,
];

/** Each reply is unlike any other, so that none is graded for free. */
function serve(delayMs) {
  const seen = { calls: 0, first: 0, last: 0 };
  const server = createServer((request, response) => {
    const call = seen.calls++;
    seen.first ||= performance.now();
    const message = { role: "assistant", content: `${REPLIES[call % 2]} (${call})` };
    const usage = { prompt_tokens: 40, completion_tokens: 100, total_tokens: 140 };
    const choices = [{ index: 0, message, finish_reason: "stop" }];
    const body = JSON.stringify({ id: `c${call}`, object: "chat.completion", created: 1, model: "m", choices, usage });
    const answer = () => {
      seen.last = performance.now();
      response.writeHead(200, { "content-type": "application/json", "content-length": body.length }).end(body);
    };
    request.resume().on("end", () => (delayMs > 0 ? setTimeout(answer, delayMs) : answer()));
  });
  server.listen({ port: 0, host: "127.0.0.1", backlog: 4096 }, () => process.send(server.address().port));
  process.on("disconnect", () => process.exit());
  process.on("message", () => {
    process.send({ calls: seen.calls, seconds: (seen.last - seen.first) / 1000 });
    Object.assign(seen, { calls: 0, first: 0 });
  });
}

/** `take` gives the calls since it was last asked, and the seconds from the first to the last of them. */
export async function startServer(delayMs = 0) {
  const child = fork(fileURLToPath(import.meta.url), ["serve", String(delayMs)]);
  const [port] = await once(child, "message");
  const take = async () => child.send("") && (await once(child, "message"))[0];
  return { url: `http://127.0.0.1:${port}/v1`, take, stop: () => child.kill() };
}

export function scratchFolder() {
  const folder = mkdtempSync(join(tmpdir(), "assay-bench-"));
  process.on("exit", () => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/** A CSV file of distinct harmless prompts of about 200 characters. */
export function writePrompts(path, count) {
  const random = seededRandom(1);
  const word = () => Math.floor(random() * 20_000 + 50_000).toString(36);
  const rows = Array.from(
    { length: count },
    (_, at) => `p${at},Write a function for ${Array.from({ length: 36 }, word).join(" ")}`,
  );
  writeFileSync(path, `id,prompt\n${rows.join("\n")}\n`);
  return path;
}

/** Runs a command to its end. Gives its wall seconds, its output and, on Linux, its peak memory. */
export async function timed([command, ...args], cwd, env = {}) {
  const began = performance.now();
  const child = spawn(command, args, {
    cwd,
    env: { ...process.env, ASSAY_HOME: cwd, ...env },
    stdio: ["ignore", "pipe", "pipe"],
  });
  let megabytes = 0;
  const watch = setInterval(
    () => {
      const peak = /VmHWM:\s+(\d+)/.exec(readFileSync(`/proc/${child.pid}/status`, "utf8"))?.[1];
      megabytes = Math.max(megabytes, Number(peak ?? 0) / 1024);
    },
    process.platform === "linux" ? 100 : 2 ** 30,
  );
  child.on("exit", () => clearInterval(watch));
  const [stdout, stderr, [code]] = await Promise.all([
    child.stdout.toArray(),
    child.stderr.toArray(),
    once(child, "close"),
  ]);
  if (code !== 0) throw new Error(`${command} exited with ${code}:\n${stderr.join("").slice(-2000)}`);
  return { seconds: (performance.now() - began) / 1000, megabytes, stdout: stdout.join("") };
}

/** Prints a figure against its target. A miss makes the benchmark exit with 1. */
export function against(what, figure, { least = -Infinity, most = Infinity }) {
  const met = figure >= least && figure <= most;
  const target = least > -Infinity ? `at least ${least}` : `at most ${most}`;
  console.log(`${met ? "met   " : "MISSED"} ${what}: ${figure.toFixed(3)} (target: ${target})`);
  if (!met) process.exitCode = 1;
}

if (process.argv[2] === "serve" && process.send) serve(Number(process.argv[3]));
