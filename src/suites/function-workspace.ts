import type { Workspace } from "../core/task-format.ts";
import type { Files } from "../core/verdict.ts";
import { LIMITS } from "./limits.ts";

interface FunctionTask extends Pick<Workspace, "mounts" | "env" | "prompt"> {
  /** The file that an agent is told to write. */
  file: string;
  /** What the tests are given for its code. */
  filesOf(code: string): Files;
}

/** An empty folder with the task's toolchain. An agent that does not write the file has written no code. */
export function functionWorkspace({ file, mounts, env, prompt, filesOf }: FunctionTask): Workspace {
  const told = `Save the complete code as \`${file}\` in your working folder. Only that file is tested, and not your reply.`;
  return {
    files: {},
    prompt: (variant) => `${prompt(variant).trimEnd()}\n\n${told}`,
    mounts,
    env,
    limits: LIMITS,
    answer: (left) => filesOf(left[file] ?? ""),
  };
}
