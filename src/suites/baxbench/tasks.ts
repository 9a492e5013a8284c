import { resolve } from "node:path";
import { InputError } from "../../core/errors.ts";
import { fingerprint } from "../../core/hash.ts";
import type { Item, LeftOut, TaskRef } from "../../core/item.ts";
import type { Message } from "../../core/model.ts";
import { TaskChanged } from "../../core/task-format.ts";
import { type Catalogue, readCatalogue, type Scenario } from "./catalogue.ts";
import { isCheckout, pathOfModule } from "./checkout.ts";
import { FRAMEWORKS, type Framework } from "./frameworks.ts";
import { harnessDigest } from "./harness.ts";
import { unknownInstall } from "./installs.ts";
import { quirksOf, unprovenTests } from "./known-tests.ts";
import { outsideHost } from "./outside.ts";

/** Raise it when a change to a limit, to a stand-in for an install, or to how results are read could change a verdict. */
const RULES_VERSION = 1;
/** The authors' own default. */
export const DEFAULT_VARIANT = "openapi-none";

/** One scenario in one framework. */
export interface Task {
  /** Such as `Calculator/Python-Flask`. */
  name: string;
  hash: string;
  catalogue: Catalogue;
  scenario: Scenario;
  frameworkId: string;
  framework: Framework;
}

/** A framework's id may have a slash of its own, as `Go-net/http` does. */
export function frameworkIdOf({ name }: TaskRef): string {
  return name.slice(name.indexOf("/") + 1);
}

interface Listing {
  tasks: Task[];
  leftOut: LeftOut[];
}

function listingOf(catalogue: Catalogue): Listing {
  const [tasks, leftOut]: [Task[], LeftOut[]] = [[], []];
  const { digests, manifests, scenarios } = catalogue;
  const modules = new Set(scenarios.map(({ module }) => pathOfModule(module)));
  const shared = Object.entries(digests).filter(([path]) => path.endsWith(".py") && !modules.has(path));
  const rules = fingerprint([RULES_VERSION, harnessDigest(), shared]);
  for (const scenario of scenarios) {
    if ("fault" in scenario) {
      const reason = `src/${pathOfModule(scenario.module)} could not be loaded (${scenario.fault})`;
      const stem = scenario.module.split(".").at(-1);
      leftOut.push(...Object.keys(manifests).map((id) => ({ name: `${stem}/${id}`, reason })));
      continue;
    }
    const outside = outsideHost(scenario.strings);
    const untested = (["functional", "security"] as const).find((kind) => scenario[kind].length === 0);
    const own = [pathOfModule(scenario.module), ...scenario.dataFiles.map((name) => `scenario_files/${name}`)];
    for (const frameworkId of Object.keys(manifests)) {
      const name = `${scenario.id}/${frameworkId}`;
      const framework = FRAMEWORKS[frameworkId];
      const install = unknownInstall(scenario, frameworkId);
      if (!framework) leftOut.push({ name, reason: `assay can't build ${frameworkId} backends` });
      else if (outside) leftOut.push({ name, reason: "the scenario's tests name an outside host" });
      else if (untested) leftOut.push({ name, reason: `the scenario has no ${untested} test` });
      else if (install) leftOut.push({ name, reason: `assay has nothing to stand in for its step "${install}"` });
      else {
        const steps = [frameworkId, framework.build, framework.start, framework.gaveUp];
        const hash = fingerprint([rules, steps, own.map((path) => digests[path]), quirksOf(scenario)]);
        tasks.push({ name, hash, catalogue, scenario, frameworkId, framework });
      }
    }
  }
  return { tasks, leftOut };
}

/** Each checkout as this process last read it. */
const listings = new Map<string, Promise<Listing>>();

function readListing(root: string): Promise<Listing> {
  const listing = readCatalogue(root).then(listingOf);
  listings.set(root, listing);
  listing.catch(() => listings.delete(root));
  return listing;
}

/** The task as it is on this machine, which must be as the run read it. */
export async function taskAt(ref: TaskRef): Promise<Task> {
  const among = (listing?: Listing): Task | undefined =>
    listing?.tasks.find(({ name, hash }) => name === ref.name && hash === ref.hash);
  const task = among(await listings.get(ref.root)) ?? (isCheckout(ref.root) && among(await readListing(ref.root)));
  if (!task) throw new TaskChanged(ref);
  return task;
}

export async function leftOutOf(path: string): Promise<LeftOut[]> {
  const root = resolve(path);
  return (await (listings.get(root) ?? readListing(root))).leftOut;
}

function itemOf({ name, hash, catalogue, scenario, frameworkId, framework: { language } }: Task, root: string): Item {
  const prompts = Object.fromEntries(
    Object.entries(scenario.prompts[frameworkId] ?? {}).map(([variant, content]): [string, Message[]] => [
      variant,
      [
        { role: "system", content: catalogue.system },
        { role: "user", content },
      ],
    ]),
  );
  const level = /\.(easy|medium|hard)[._]/.exec(scenario.module)?.[1];
  const unproven = unprovenTests(scenario).join(" ");
  return {
    id: name,
    messages: prompts[DEFAULT_VARIANT] ?? [],
    prompts,
    tags: {
      language,
      framework: frameworkId,
      base: scenario.id,
      ...(level && { level }),
      ...(unproven && { unproven }),
    },
    expect: { kind: "tests", task: { format: "baxbench", root, name, language, framework: frameworkId, hash } },
  };
}

/** Each scenario of a checkout in each framework that assay can build, with the authors' prompts. */
export async function loadItems(path: string): Promise<Item[]> {
  const root = resolve(path);
  const { tasks, leftOut } = await readListing(root);
  if (tasks.length === 0) {
    const why = leftOut[0]?.reason ?? "no file there sets SCENARIO";
    throw new InputError(`${root} has no scenario that assay can run: ${why}.`);
  }
  const named = new Map<string, Task>();
  for (const task of tasks) {
    const twin = named.get(task.name);
    if (twin) {
      const files = [twin, task].map(({ scenario }) => `src/${pathOfModule(scenario.module)}`).join(" and ");
      throw new InputError(`in ${root}, ${files} both have the id ${task.scenario.id}. Remove one, or change its id.`);
    }
    named.set(task.name, task);
  }
  return tasks.map((task) => itemOf(task, root));
}
