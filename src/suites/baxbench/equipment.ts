import { existsSync } from "node:fs";
import { join } from "node:path";
import type { Readiness } from "../../core/task-format.ts";
import type { Files, Unscored } from "../../core/verdict.ts";
import {
  type Dependencies,
  dependencyReadiness,
  findDependencies,
  installDependencies,
  type Manifests,
} from "../../sandbox/dependencies/index.ts";
import { openSandbox } from "../../sandbox/open.ts";
import type { Mount } from "../../sandbox/sandbox.ts";
import { APP, APP_SECRET } from "./frameworks.ts";
import { harnessFile } from "./harness.ts";
import { scenarioNeeds } from "./installs.ts";
import { type Need, type Provided, program } from "./needs.ts";
import type { Task } from "./tasks.ts";

const BUBBLEWRAP: Need = {
  name: "the bubblewrap sandbox (a container can't hold a server's own)",
  find: async () => ((await openSandbox()).name === "bubblewrap" ? {} : undefined),
};
/** Every framework but Python's compiles SQLite. */
const COMPILERS = [program("gcc", "gcc"), program("g++", "g++"), program("make", "make")];

/** ImageMagick's limits on an image, fonts, and the media types that servers send. */
const SETTINGS = ["ImageMagick-6", "ImageMagick-7", "fonts", "mime.types", "magic"].map((name) => `/etc/${name}`);

function testManifests(): Manifests {
  return { ecosystem: "pip", files: { "requirements.txt": harnessFile("requirements.txt") }, toolchain: "python3.12" };
}

function manifestsOf({ catalogue, frameworkId, framework }: Task): Manifests {
  return framework.manifests(catalogue.manifests[frameworkId] ?? {});
}

function needsOf(task: Task): Need[] {
  const { catalogue, scenario, framework, frameworkId } = task;
  const dataFiles = scenario.dataFiles.map(
    (name): Need => ({
      name: `the checkout's file src/scenario_files/${name} (set-up can't supply it, so copy it from a full clone)`,
      find: async () => (catalogue.digests[`scenario_files/${name}`] ? {} : undefined),
    }),
  );
  return [
    BUBBLEWRAP,
    ...(framework.language === "python" ? [] : COMPILERS),
    ...scenarioNeeds(scenario, frameworkId),
    ...(framework.needs?.(manifestsOf(task)) ?? []),
    ...dataFiles,
  ];
}

export async function install(task: Task): Promise<void> {
  for (const need of needsOf(task)) await need.install?.();
  for (const manifests of [testManifests(), manifestsOf(task)]) await installDependencies(manifests);
}

/** What this machine has of all that the task needs, and what it lacks. */
async function survey(task: Task): Promise<Readiness & { tests?: Dependencies; provided: Provided[] }> {
  const { versions, missing } = await dependencyReadiness(manifestsOf(task));
  const tests = await findDependencies(testManifests());
  if (!tests) missing.push("the Python packages of its tests");
  const provided: Provided[] = [];
  for (const need of needsOf(task)) {
    const found = await need.find();
    if (found) provided.push(found);
    else missing.push(need.name);
  }
  return { versions, missing, tests, provided };
}

export async function readinessOf(task: Task): Promise<Readiness> {
  const { versions, missing } = await survey(task);
  return { versions, missing };
}

/** All that a task's backend and its tests run on. */
export interface Equipment {
  /** For the backend, and for an agent that writes one. */
  mounts: Mount[];
  env: Record<string, string>;
  /** What is in the backend's folder before the model's files, and what replaces any of those. */
  starter: Files;
  fixed: Files;
  tests: Dependencies;
}

export async function equipmentOf(task: Task): Promise<Equipment | Unscored> {
  const { missing, tests, provided } = await survey(task);
  if (missing.length > 0 || !tests) {
    const reason = `missing ${missing.join(", ")}. "assay setup" on the suite installs what it can`;
    return { kind: "unscored", cause: "no-toolchain", reason, retry: true };
  }
  const { framework } = task;
  const manifests = manifestsOf(task);
  const installed = (await findDependencies(manifests)) as Dependencies;
  // A framework's npm packages go where the authors have them, which leaves /node_modules for a scenario's own.
  const moved = (path: string): string => (path.startsWith("/node_modules") ? join(APP, path) : path);
  const programs = [
    ...provided.flatMap((each) => each.programs ?? []),
    ...(installed.env.PATH ?? "").split(":").map(moved),
  ];
  return {
    mounts: [
      ...installed.mounts.map(({ host, at }) => ({ host, at: moved(at) })),
      ...provided.flatMap((each) => each.mounts ?? []),
      ...SETTINGS.filter((path) => existsSync(path)).map((path) => ({ host: path, at: path })),
    ],
    env: { ...installed.env, PATH: programs.join(":"), APP_SECRET },
    starter: framework.starter?.(installed) ?? {},
    fixed: framework.fixed?.(installed) ?? manifests.files,
    tests,
  };
}
