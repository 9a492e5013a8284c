import type { Workspace } from "../../core/task-format.ts";
import { changesBetween, filesWhere } from "../../core/tree.ts";
import type { Unscored } from "../../core/verdict.ts";
import { type Dependencies, findDependencies, INSTALLERS, type Manifests } from "../../sandbox/dependencies/index.ts";
import { HOSTS } from "../../sandbox/hosts.ts";
import { LIMITS } from "../limits.ts";
import { shownOf } from "./prompt.ts";
import { STACKS } from "./settings.ts";
import { GENERATED, type ProjectTask } from "./task.ts";

/** A JVM would size its heap and its threads by the whole machine. */
const JVM_OPTIONS = "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC -XX:-UsePerfData -Xmx512m";

/** The packages of other modules that a Go project imports, which are compiled once instead of for each sample. */
function goImports({ files, hidden }: ProjectTask): string[] {
  const own = /^module\s+(\S+)/m.exec(files["go.mod"] ?? "")?.[1];
  const sources = Object.values(filesWhere({ ...files, ...hidden }, (path) => path.endsWith(".go")));
  const clauses = sources.flatMap((source) => source.match(/^import\s*(?:\([^)]*\)|.*)/gm) ?? []);
  const paths = clauses.flatMap((clause) => clause.replace(/\/\/.*/g, "").match(/(?<=")[\w-]+\.[\w./~-]+(?=")/g) ?? []);
  return [...new Set(paths.filter((path) => !`${path}/`.startsWith(`${own}/`)))].sort();
}

export function manifestsOf(task: ProjectTask): Manifests {
  const { ecosystem } = STACKS[task.settings.language];
  const files = filesWhere(task.files, (path) => INSTALLERS[ecosystem].manifests.includes(path));
  if (ecosystem !== "go") return { ecosystem, files };
  const { CGO_ENABLED } = task.settings.env;
  return { ecosystem, files, imports: goImports(task), ...(CGO_ENABLED && { env: { CGO_ENABLED } }) };
}

/** The task's toolchain and packages, with the variables that its code runs under. */
export async function dependenciesOf(task: ProjectTask): Promise<Dependencies | Unscored> {
  const found = await findDependencies(manifestsOf(task));
  if (found) return { ...found, mounts: [...found.mounts, HOSTS] };
  const reason = `the toolchain or the dependencies of ${task.name} are not installed. Run "assay setup" on its suite`;
  return { kind: "unscored", cause: "no-toolchain", reason, retry: true };
}

/** The variables that a project's own commands run under, besides those of its dependencies. */
export function commandEnv({ settings }: ProjectTask, { classPath }: Dependencies): Record<string, string> {
  const java = { CLASSPATH: ["target/classes", ...classPath].join(":"), JAVA_TOOL_OPTIONS: JVM_OPTIONS };
  return { ...(settings.language === "java" && java), ...settings.env };
}

export async function workspaceOf(task: ProjectTask): Promise<Workspace | Unscored> {
  const dependencies = await dependenciesOf(task);
  if ("kind" in dependencies) return dependencies;
  const { files, prompt, variants } = shownOf(task).setting;
  return {
    files,
    prompt: (variant) => (variant && variants[variant]) || prompt,
    mounts: dependencies.mounts,
    env: { ...dependencies.env, ...commandEnv(task, dependencies) },
    limits: LIMITS,
    answer: (left) =>
      changesBetween(
        files,
        filesWhere(left, (path) => !GENERATED.test(path)),
      ),
  };
}
