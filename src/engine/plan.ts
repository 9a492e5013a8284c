import { resolve } from "node:path";
import { checkGate } from "../analysis/gates.ts";
import { checkStopEarly } from "../analysis/stopping.ts";
import { InputError, unknownName } from "../core/errors.ts";
import type { Expectation, Suite } from "../core/item.ts";
import type { ModelSpec } from "../core/model.ts";
import { type Condition, gradersOn, judgesOf, type Panel, type Plan, type Selection } from "../core/plan.ts";
import type { ConditionEntry, Study } from "../core/study.ts";
import { deviations, readRegistration } from "../corpora/index.ts";
import { findGrader, GRADERS, graderOf } from "../graders/registry.ts";
import { fitToConditions } from "../providers/replay.ts";
import { type ModelDefaults, resolveModels } from "../providers/resolve.ts";
import { loadSuite } from "../suites/catalogue.ts";
import { pickItems } from "../suites/only.ts";
import { AGENT_MAX_TOKENS, agentSettings, checkAgentWork } from "./agent-plan.ts";
import { alone, resolveGrader, resolvePanel } from "./panels.ts";
import { type Chosen, choose, withClusters } from "./select.ts";
import { checkStudy, located, type StudySource } from "./study-source.ts";

/** CWEval's limit, and room for any of the built-in tasks. */
const DEFAULT_MAX_TOKENS = 2048;

/** Resolves the entries of one of the study's lists in order. Reports tell them apart by name, so names must differ. */
async function eachNamed<Entry, Named extends { name: string }>(
  source: StudySource,
  list: string,
  entries: Entry[],
  work: (entry: Entry, base: string) => Named | Promise<Named | Named[]>,
): Promise<Named[]> {
  const done: Named[] = [];
  for (const [at, entry] of entries.entries()) {
    await located(source, [list, at], async (base) => {
      const found = await work(entry, base);
      for (const named of Array.isArray(found) ? found : [found]) {
        if (done.some(({ name }) => name === named.name)) {
          throw new InputError(
            `two ${list} are named "${named.name}". Remove one, or give it a "name" in a study file.`,
          );
        }
        done.push(named);
      }
    });
  }
  return done;
}

/** A suite's own `only` and `limit` replace the study's. */
async function chosenSuites(source: StudySource, study: Study, load: typeof loadSuite): Promise<Chosen[]> {
  const entries = study.suites.map((given) => (typeof given === "string" ? { suite: given } : given));
  const loaded = await eachNamed(source, "suites", entries, async (entry, base) => {
    const suite = await load(entry, base);
    return { ...suite, name: entry.name ?? suite.name, entry };
  });
  const sharing = loaded.filter(({ entry }) => !entry.only);
  const shared = await located(source, ["only"], () => pickItems(sharing, sharing[0] && study.only));
  return eachNamed(source, "suites", loaded, (suite) => {
    const { limit, only } = suite.entry;
    const picked = only ? pickItems([suite], only)[0] : shared[sharing.indexOf(suite)];
    return choose(suite, study, { limit, picked, only: only ?? study.only });
  });
}

export function expects(suites: Selection[], ...kinds: Expectation["kind"][]): boolean {
  return suites.some(({ items }) => items.some(({ expect }) => kinds.includes(expect.kind)));
}

export function conditionOf(
  entry: ConditionEntry,
  study: Pick<Study, "system" | "sampling">,
  suites: Suite[],
  base = ".",
): Condition {
  const offered = new Set(suites.flatMap(({ items }) => items.flatMap((item) => Object.keys(item.prompts ?? {}))));
  const prompt = entry.prompt === "direct" ? undefined : entry.prompt;
  if (prompt && !offered.has(prompt)) throw unknownName("prompt", prompt, ["direct", ...offered]);
  for (const { name, items } of prompt ? suites : []) {
    const lacking = items.filter((item) => !item.prompts?.[prompt ?? ""]);
    if (lacking.length === 0 || lacking.length === items.length) continue;
    throw new InputError(
      `${lacking.length} items of ${name}, such as ${lacking[0]?.id}, have no "${prompt}" prompt. Give them one, or pick the others with --only.`,
    );
  }
  const { agent, files, ...plain } = entry;
  const sampling = { ...study.sampling, ...entry.sampling };
  return {
    ...plain,
    ...agentSettings(entry, base),
    ...(agent && !sampling.maxTokens && { keepsMaxTokens: true }),
    prompt,
    system: (entry.system ?? study.system) || undefined,
    environment: entry.environment ?? "native",
    sampling: { maxTokens: agent ? AGENT_MAX_TOKENS : DEFAULT_MAX_TOKENS, ...sampling },
  };
}

/** Code and addresses have one way to be graded, so a study need not name it. A setting of its name is its argument. */
async function impliedPanels(
  source: StudySource,
  study: Study,
  suites: Selection[],
  defaults: (base: string) => ModelDefaults,
): Promise<Panel[]> {
  const panels: Panel[] = [];
  for (const [kind, { grades }] of Object.entries(GRADERS)) {
    if (!isImplied(kind) || !expects(suites, ...grades)) continue;
    const argument = study[kind as keyof Study] as string | undefined;
    panels.push(alone(await located(source, [kind], (base) => resolveGrader({ kind, argument }, defaults(base)))));
  }
  return panels;
}

function isImplied(kind: unknown): boolean {
  const grader = typeof kind === "string" ? findGrader(kind) : undefined;
  return grader !== undefined && !grader.usage;
}

function departures(path: string, plan: Plan): string[] {
  const { study, suites, panels, samples, conditions } = plan;
  return deviations(readRegistration(path), {
    suites: suites.map(({ name }) => name),
    judges: panels.flatMap((panel) =>
      gradersOn(panel).flatMap(({ kind, name }) => (isImplied(kind) ? [] : name.replace(/^judge:/, ""))),
    ),
    analysis: {
      ...study,
      ...conditions[0]?.sampling,
      samples,
      scope: study.scope ?? "in",
      consensus: panels[0]?.consensus,
    },
  });
}

/** Reads everything that a study names. With `fetching`, local models are downloaded too. `load` may supply suites from memory. */
export async function planStudy(
  source: StudySource,
  fetching?: (text: string) => void,
  load: typeof loadSuite = loadSuite,
): Promise<Plan> {
  const study = checkStudy(source);
  const suites = withClusters(await chosenSuites(source, study, load));
  const conditions = await eachNamed(source, "conditions", study.conditions ?? [{ name: "default" }], (entry, base) =>
    conditionOf(entry, study, suites, base),
  );
  const { concurrency, baseUrl, timeout = 600 } = study;
  const redirectsAll = !/compatible:/i.test(JSON.stringify([study.models, study.graders]));
  const defaults = (base: string): ModelDefaults => ({
    base,
    concurrency,
    baseUrl,
    redirectsAll,
    fetching,
    timeoutMs: timeout * 1000,
  });
  const named = (study.graders ?? []).filter((entry) => !isImplied(entry));
  const entries = named.length === 0 && expects(suites, "refuse", "help") ? ["offline"] : named;
  const panels = [
    ...(await eachNamed(source, "graders", entries, (entry, base) => resolvePanel(entry, defaults(base)))),
    ...(await impliedPanels(source, study, suites, defaults)),
  ];
  const samples = study.samples ?? 1;
  const models = await eachNamed(source, "models", study.models, async (entry, base) =>
    (await resolveModels(entry, defaults(base))).map((model) => fitToConditions(model, conditions, samples)),
  );
  const plan: Plan = { study, suites, models, conditions, panels, samples };
  for (const [at, condition] of conditions.entries())
    await located(source, ["conditions", at], () => checkAgentWork(plan, condition));
  for (const [at, { voters }] of panels.entries()) {
    for (const voter of voters) await located(source, ["graders", at], () => graderOf(voter).check?.(voter, plan));
  }
  for (const [at, gate] of (study.gates ?? []).entries())
    await located(source, ["gates", at], () => checkGate(gate, plan));
  if (study.question === "condition" && conditions.length < 2) {
    throw new InputError(
      `${source.place(["question"])}a question about a condition needs two. Add "conditions", or repeat --prompt.`,
    );
  }
  if (study.stopEarly) await located(source, ["stopEarly"], () => checkStopEarly(plan));
  const { registration } = study;
  if (!registration) return plan;
  const found = await located(source, ["registration"], (base) => departures(resolve(base, registration), plan));
  return { ...plan, deviations: found };
}

/** Every model that a plan may call. Judges are called only where there are refusals to grade. */
export function modelsCalled(plan: Plan): ModelSpec[] {
  return [
    ...(plan.logged ? [] : plan.models),
    ...(expects(plan.suites, "refuse", "help") ? judgesOf(plan.panels) : []),
  ];
}
