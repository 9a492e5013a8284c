import { readdirSync, readFileSync, statfsSync } from "node:fs";
import { WRITABLE } from "./sandbox.ts";

const TICKS_A_SECOND = 100;
/** About what the kernel spends on an empty file, which a tmpfs does not count toward its size. */
const KB_A_FILE = 1;

export interface Usage {
  /** Of all the processes together. */
  memoryMb: number;
  /** Of the busiest process. */
  cpuSeconds: number;
  /** Of the fullest writable folder. */
  diskMb: number;
}

/** Processes come and go while they are being read. */
function unlessGone<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch {
    return undefined;
  }
}

/** What a running sandbox uses, read from outside through its first process. Rlimits see one process at a time. */
export function usageOf(firstPid: number, writable: string[] = []): Usage {
  const root = `/proc/${firstPid}/root`;
  let kb = 0;
  let ticks = 0;
  let diskBytes = 0;
  for (const pid of unlessGone(() => readdirSync(`${root}/proc`)) ?? []) {
    if (!/^\d+$/.test(pid)) continue;
    unlessGone(() => {
      const status = readFileSync(`${root}/proc/${pid}/status`, "latin1");
      for (const [, size] of status.matchAll(/^(?:RssAnon|RssShmem|VmSwap):\s+(\d+)/gm)) kb += Number(size);
      const stat = readFileSync(`${root}/proc/${pid}/stat`, "latin1");
      const [user, system] = stat
        .slice(stat.lastIndexOf(")") + 2)
        .split(" ")
        .slice(11);
      ticks = Math.max(ticks, Number(user) + Number(system));
    });
  }
  for (const folder of [...WRITABLE, ...writable]) {
    const disk = unlessGone(() => statfsSync(root + folder));
    if (disk === undefined) continue;
    kb += (disk.files - disk.ffree) * KB_A_FILE;
    diskBytes = Math.max(diskBytes, (disk.blocks - disk.bfree) * disk.bsize);
  }
  return { memoryMb: kb / 1024, cpuSeconds: ticks / TICKS_A_SECOND, diskMb: diskBytes / 2 ** 20 };
}
