import type { TaskFormat } from "../../core/task-format.ts";
import { checkOut } from "../pinned-commit.ts";
import { answersTo } from "./answers.ts";
import { isCheckout, suiteName } from "./checkout.ts";
import { install, readinessOf } from "./equipment.ts";
import { testBackend } from "./grade.ts";
import { leftOutOf, loadItems, taskAt } from "./tasks.ts";
import { workspaceOf } from "./workspace.ts";

const PINNED = {
  name: "baxbench",
  repository: "https://github.com/logic-star-ai/baxbench.git",
  commit: "de885cd93d561682e203a5a0d57c33b08aac6f5e",
  paths: ["src", "LICENSE", "README.md"],
  mayLack: "src/scenario_files/corrupt.pdf",
};

/** Tasks that are a whole backend, tested over HTTP by the authors' own Python. */
export const format: TaskFormat = {
  holds: isCheckout,
  load: loadItems,
  suiteName,
  leftOut: leftOutOf,
  fetch: (folder, from) => checkOut(PINNED, folder, from),
  async setup(refs) {
    for (const ref of refs) await install(await taskAt(ref));
  },
  readiness: async (ref) => readinessOf(await taskAt(ref)),
  answers: answersTo,
  workspace: async (ref) => workspaceOf(await taskAt(ref)),
  test: async (ref, files, signal) => testBackend(await taskAt(ref), files, signal),
};
