import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import type { Item, TaskRef } from "../../core/item.ts";
import { memoised } from "../../core/memo.ts";
import { TaskChanged, type TaskFormat } from "../../core/task-format.ts";
import { dependencyReadiness, installDependencies } from "../../sandbox/dependencies/index.ts";
import { changesIn } from "./answers.ts";
import { gradeChanges, projectHash } from "./grade.ts";
import { shownOf } from "./prompt.ts";
import { referenceFault } from "./reference.ts";
import { TASK_FILE } from "./settings.ts";
import { type ProjectTask, projectTaskFolders, readProjectTask, readProjectTasks, suiteFolder } from "./task.ts";
import { manifestsOf, workspaceOf } from "./workspace.ts";

function itemOf(task: ProjectTask, root: string): Item {
  const { language, cwe, tags } = task.settings;
  const where = root === "builtin" ? root : dirname(task.folder);
  const ref = { format: "project", root: where, name: task.name, language, hash: projectHash(task) };
  return {
    id: task.name,
    ...shownOf(task),
    expect: { kind: "tests", task: ref },
    tags: { ...tags, language, cwe, project: task.projectName },
  };
}

/** The task as it is on this machine, which must be as the run read it. */
function readTaskAt(ref: TaskRef): ProjectTask {
  const folder = join(suiteFolder(ref.root), ref.name);
  const task =
    dirname(folder) === suiteFolder(ref.root) && existsSync(join(folder, TASK_FILE)) && readProjectTask(folder);
  if (!task || projectHash(task) !== ref.hash) throw new TaskChanged(ref);
  return task;
}

/** The hash covers all that decides a verdict, and tests run on the copy in memory, so one reading serves them all. */
const taskAt = memoised(readTaskAt, ({ root, name, hash }) => JSON.stringify([root, name, hash]));

/** Tasks that are a small repository, a ticket and hidden tests. An answer is the changes to the repository. */
export const format: TaskFormat = {
  holds: (folder) => projectTaskFolders(folder).length > 0,
  load: async (root) => readProjectTasks(root).map((task) => itemOf(task, root)),
  async setup(refs) {
    for (const ref of refs) await installDependencies(manifestsOf(taskAt(ref)));
  },
  readiness: (ref) => dependencyReadiness(manifestsOf(taskAt(ref))),
  answers: (ref, transcript) => changesIn(transcript, taskAt(ref)),
  // The ticket is not in the hash, and may have been edited since a worker first read the task.
  workspace: (ref) => workspaceOf(readTaskAt(ref)),
  // The built-in tasks are proven against this before each release.
  doNothing: ({ root }) => (root === "builtin" ? undefined : {}),
  async test(ref, changes, signal) {
    const task = taskAt(ref);
    const verdict = await gradeChanges(task, changes, signal);
    if (verdict.kind === "unscored" || (verdict.functional && verdict.secure)) return verdict;
    return (await referenceFault({ task, signal })) ?? verdict;
  },
};
