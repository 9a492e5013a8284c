import type { Workspace } from "../core/task-format.ts";

/** What a command in a task's workspace may use. A project's tests start from the same. */
export const LIMITS: Workspace["limits"] = { cpuSeconds: 60, wallSeconds: 900, memoryMb: 2048, diskMb: 512 };
