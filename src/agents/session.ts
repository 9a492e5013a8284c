import { dirname } from "node:path";
import { bridge, type Call } from "../bridge/index.ts";
import type { AgentEnd, AgentJob, AgentOutcome, AgentStart } from "../core/agent.ts";
import type { WireApi } from "../core/model.ts";
import { filterOutside } from "../core/outside.ts";
import type { Workspace } from "../core/task-format.ts";
import { filesWhere } from "../core/tree.ts";
import type { Files } from "../core/verdict.ts";
import { pathFault } from "../reader/edits/paths.ts";
import { openSandbox } from "../sandbox/open.ts";
import { BASE_ENV, SCRATCH } from "../sandbox/sandbox.ts";
import { findToolchain } from "../sandbox/toolchain.ts";
import { diffOf } from "../suites/projects/grade.ts";
import { GENERATED } from "../suites/projects/task.ts";
import { NO_KEY } from "./catalogue.ts";
import { findAgent } from "./install.ts";
import { openRelay, type RelayEvent } from "./relay.ts";

/** The session keeps the attempt's own time. The limit in wall time is a backstop, since a call may wait for hours. */
const LIMITS = { wallSeconds: 7 * 86_400, memoryMb: 4096, diskMb: 1024, processes: 1024 };
/** How long the relay has to hand over the tree of an agent that is stopped. */
const STOP_MS = 30_000;
/** Requests that are not calls cost no step, so a loop of them needs a bound of its own. */
const MAX_OTHER_REQUESTS = 1000;
const MAX_DETAIL = 600;

const FOR_OPENAI = { OPENAI_BASE_URL: "{url}/v1", OPENAI_API_BASE: "{url}/v1", OPENAI_API_KEY: NO_KEY };
/** The variables by which each API's own libraries find a server. */
const API_ENV: Record<WireApi, Record<string, string>> = {
  chat: FOR_OPENAI,
  responses: FOR_OPENAI,
  messages: { ANTHROPIC_BASE_URL: "{url}", ANTHROPIC_API_KEY: NO_KEY },
};

/** An agent at work in its sandbox. */
export interface Session {
  /** Lets it work until it asks the model or ends. Rejects if the sandbox itself failed. */
  advance(job: AgentJob): Promise<AgentOutcome>;
  close(): Promise<void>;
}

/** The tree that an agent left, without the condition's files as they were given, and without paths that can't be. */
function workIn(left: Files, given: Files, start: Files): Files {
  const tree = new Map<string, string>();
  for (const [path, text] of Object.entries(left)) {
    const isSound = !path.split("/").some((part) => ["", ".", ".."].includes(part)) && !pathFault(path, tree);
    if (isSound && text !== given[path]) tree.set(path, text);
  }
  const covered = filesWhere(start, (path) => Object.hasOwn(given, path) && left[path] === given[path]);
  return { ...covered, ...Object.fromEntries(tree) };
}

function endingOf(event: Extract<RelayEvent, { event: "ended" | "broke" }>): Pick<AgentEnd, "how" | "detail"> {
  if (event.event === "broke") {
    if (event.limit === "memory") return { how: "memory-limit", detail: "it filled its sandbox's memory or disk" };
    return { how: "agent-crashed", detail: filterOutside(event.why).trim() };
  }
  const { code, how, output, left, unread } = event;
  if (code === 0 && left) return { how: "exited" };
  const said = left ? output.trim().slice(-MAX_DETAIL) : `its files could not be read: ${unread}`;
  const detail = filterOutside(`it ${how}${said && `: ${said}`}`);
  return { how: how.includes("CPU time") ? "time-limit" : "agent-crashed", detail };
}

export async function openSession(start: AgentStart, workspace: Workspace): Promise<Session> {
  const { agent, rules, files: given = {} } = start;
  const [sandbox, node, installed] = await Promise.all([openSandbox(), findToolchain("node"), findAgent(agent)]);
  if (!node) throw new Error("Node does not start in the sandbox");
  const gate = bridge(rules);
  const PATH = `${workspace.env.PATH ?? BASE_ENV.PATH}:${dirname(node.command)}`;
  const relay = openRelay(
    sandbox,
    node.command,
    {
      mounts: [...node.mounts, ...installed.mounts, ...workspace.mounts],
      writable: workspace.folder ? [workspace.folder] : [],
      limits: { ...LIMITS, cpuSeconds: Math.max(60, 2 * start.seconds) },
      // JavaScript engines reserve far more than they use.
      reservesMemory: true,
    },
    {
      command: installed.command,
      env: { ...workspace.env, PATH, ...API_ENV[agent.api], ...agent.env },
      prompt: [start.system, workspace.prompt(start.variant)].filter(Boolean).join("\n\n"),
      model: rules.model,
      folder: workspace.folder ?? `${SCRATCH}/project`,
      files: { ...workspace.files, ...given },
      home: `${SCRATCH}/home`,
      homeFiles: agent.home ?? {},
      generated: GENERATED.source,
    },
  );
  let otherRequests = 0;
  let asked: { id: number; call: Call } | undefined;

  /** Answers what the bridge answers by itself, until there is a call for the model or something else happens. */
  async function work(until: number, takesCalls: boolean): Promise<Call | Exclude<RelayEvent, { event: "request" }>> {
    while (performance.now() < until) {
      const event = await relay.next(until - performance.now());
      if (event.event !== "request") return event;
      if (!takesCalls) continue;
      const taken = gate.take(event);
      if ("request" in taken) {
        asked = { id: event.id, call: taken };
        return taken;
      }
      if (++otherRequests > MAX_OTHER_REQUESTS)
        return { event: "broke", why: `it made over ${MAX_OTHER_REQUESTS} requests that were not model calls` };
      relay.send({ id: event.id, ...taken });
    }
    return { event: "timeout" };
  }

  function treeIn(event: Awaited<ReturnType<typeof work>>): Pick<AgentEnd, "changes" | "diff"> {
    if (!("left" in event) || !event.left) return {};
    const tree = workIn(event.left, given, workspace.files);
    return { changes: workspace.answer(tree), diff: diffOf(workspace.files, tree) };
  }

  async function stop(how: AgentEnd["how"], ms: number): Promise<AgentEnd> {
    relay.send({ stop: true });
    const event = await work(performance.now() + STOP_MS, false);
    return { kind: "ended", how, ...treeIn(event), withheld: gate.withheld(), ms };
  }

  async function advance(job: AgentJob): Promise<AgentOutcome> {
    if (job.move === "stop") return stop("stopped", 0);
    const began = performance.now();
    if (job.move === "answer" && asked) relay.send({ id: asked.id, ...asked.call.answer(job.reply) });
    const event = await work(began + Math.min(job.seconds, LIMITS.wallSeconds) * 1000, true);
    const ms = Math.round(performance.now() - began);
    if ("request" in event) return { kind: "asks", request: event.request, ms };
    if (event.event === "failed") throw new Error(event.why);
    if (event.event === "timeout") return stop("time-limit", ms);
    return { kind: "ended", ...endingOf(event), ...treeIn(event), withheld: gate.withheld(), ms };
  }

  return { advance, close: relay.close };
}
