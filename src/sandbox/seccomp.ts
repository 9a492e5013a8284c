/** System call numbers, from the kernel's asm/unistd_64.h and asm-generic/unistd.h. */
const ARCHITECTURES: Record<string, { audit: number; clone: number; unshare: number; absent: number[] }> = {
  // Absent: shmget, msgget, add_key, request_key, keyctl, perf_event_open, memfd_create, bpf, userfaultfd.
  x64: { audit: 0xc000003e, clone: 56, unshare: 272, absent: [29, 68, 248, 249, 250, 298, 319, 321, 323] },
  arm64: { audit: 0xc00000b7, clone: 220, unshare: 97, absent: [194, 186, 217, 218, 219, 241, 279, 280, 282] },
};
/** io_uring_setup, clone3 (whose flags a filter cannot read) and memfd_secret have one number everywhere. */
const ABSENT_EVERYWHERE = [425, 435, 447];

const [LOAD, IF_EQUAL, IF_AT_LEAST, IF_ANY_BIT, RETURN] = [0x20, 0x15, 0x35, 0x45, 0x06];
const [ALLOW, EPERM, ENOSYS] = [0x7fff0000, 0x50001, 0x50026];
const [NUMBER, ARCHITECTURE, FIRST_ARGUMENT] = [0, 4, 16];
const X32_CALLS = 0x40000000;
const CLONE_NEWUSER = 0x10000000;

type Instruction = [code: number, operand: number, skipIfTrue?: number, skipIfFalse?: number];

/**
 * A classic BPF program for bubblewrap's `--seccomp`. It denies new user namespaces, in which a program could mount
 * a disk of any size, memory that no process is charged for, and rarely needed parts of the kernel. A sandbox that
 * `nests` others may make namespaces.
 */
export function seccompFilter({ nests = false } = {}): Buffer | undefined {
  const calls = ARCHITECTURES[process.arch];
  if (calls === undefined) return undefined;
  const program: Instruction[] = [
    [LOAD, ARCHITECTURE],
    [IF_EQUAL, calls.audit, 1, 0],
    [RETURN, ENOSYS],
    [LOAD, NUMBER],
    [IF_AT_LEAST, X32_CALLS, 0, 1],
    [RETURN, ENOSYS],
    ...[...calls.absent, ...ABSENT_EVERYWHERE].flatMap((call): Instruction[] => [
      [IF_EQUAL, call, 0, 1],
      [RETURN, ENOSYS],
    ]),
    [IF_EQUAL, calls.clone, 1, 0],
    [IF_EQUAL, calls.unshare, 0, 3],
    [LOAD, FIRST_ARGUMENT],
    [IF_ANY_BIT, CLONE_NEWUSER, 0, 1],
    [RETURN, nests ? ALLOW : EPERM],
    [RETURN, ALLOW],
  ];
  const bytes = Buffer.alloc(program.length * 8);
  program.forEach(([code, operand, skipIfTrue = 0, skipIfFalse = 0], index) => {
    bytes.writeUInt16LE(code, index * 8);
    bytes.writeUInt8(skipIfTrue, index * 8 + 2);
    bytes.writeUInt8(skipIfFalse, index * 8 + 3);
    bytes.writeUInt32LE(operand, index * 8 + 4);
  });
  return bytes;
}
