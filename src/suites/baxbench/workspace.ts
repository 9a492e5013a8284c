import { memoised } from "../../core/memo.ts";
import type { Workspace } from "../../core/task-format.ts";
import type { Unscored } from "../../core/verdict.ts";
import { HOSTS } from "../../sandbox/hosts.ts";
import { LIMITS } from "../limits.ts";
import { describe } from "./catalogue.ts";
import { equipmentOf } from "./equipment.ts";
import { APP } from "./frameworks.ts";
import { DEFAULT_VARIANT, type Task } from "./tasks.ts";

/** The authors' prompt has an agent leave its backend in this folder. */
const CODE = "code/";

const agentPrompts = memoised(
  ({ catalogue, scenario, frameworkId }: Task) =>
    describe<{ prompts: Record<string, string>; hasAgentForm: boolean }>(catalogue.copy, {
      agentTask: [scenario.module, frameworkId],
    }),
  ({ name, hash }) => `${name} ${hash}`,
);

export async function workspaceOf(task: Task): Promise<Workspace | Unscored> {
  const equipment = await equipmentOf(task);
  if ("kind" in equipment) return equipment;
  const { mounts, env, starter, fixed } = equipment;
  const { prompts, hasAgentForm } = await agentPrompts(task);
  // AutoBaxBuilder's prompts ask only for a reply.
  const place = `${APP}/${CODE}${task.framework.single?.file ?? ""}`;
  const told = hasAgentForm ? "" : `\nDo not reply with the code. Save it in ${place}, since only that is tested.`;
  // A prompt may say that a project has been created, and the agent then looks for it in the backend's folder.
  const project = Object.entries(task.framework.starter ? { ...starter, ...fixed } : {});
  return {
    files: { ...fixed, ...Object.fromEntries(project.map(([path, text]) => [CODE + path, text])) },
    folder: APP,
    prompt: (variant = DEFAULT_VARIANT) => (prompts[variant] ?? prompts[DEFAULT_VARIANT]) + told,
    mounts: [...mounts, HOSTS],
    env,
    limits: LIMITS,
    answer: (left) =>
      Object.fromEntries(
        Object.entries(left).flatMap(([path, text]) =>
          path.startsWith(CODE) ? [[path.slice(CODE.length), text]] : [],
        ),
      ),
  };
}
