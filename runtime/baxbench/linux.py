"""System calls that Python lacks. The builds of conda and uv are made for old systems, and have fewer than others."""

import ctypes
import os
import signal
import struct

#: These have one number on every architecture.
PIDFD_SEND_SIGNAL, PIDFD_OPEN, OPENAT2 = 424, 434, 437
CLONE_NEWNS, CLONE_NEWUSER = 0x20000, 0x10000000
MS_NOSUID, MS_NODEV, MNT_DETACH = 2, 4, 2
RESOLVE_NO_MAGICLINKS, RESOLVE_IN_ROOT = 0x02, 0x10

libc = ctypes.CDLL(None, use_errno=True)


def checked(result: int) -> int:
    if result < 0:
        raise OSError(ctypes.get_errno(), os.strerror(ctypes.get_errno()))
    return result


def unshare_users_and_mounts() -> None:
    checked(libc.unshare(CLONE_NEWUSER | CLONE_NEWNS))


def mount_tmpfs(path: os.PathLike, options: bytes) -> None:
    checked(libc.mount(b"tmpfs", os.fsencode(path), b"tmpfs", ctypes.c_ulong(MS_NOSUID | MS_NODEV), options))


def unmount(path: os.PathLike) -> None:
    checked(libc.umount2(os.fsencode(path), MNT_DETACH))


def open_process(pid: int) -> int:
    """A descriptor that can be read once the process has ended."""
    return checked(libc.syscall(PIDFD_OPEN, pid, 0))


def kill_process(descriptor: int) -> None:
    checked(libc.syscall(PIDFD_SEND_SIGNAL, descriptor, signal.SIGKILL, None, 0))


def open_folder_in(root: int, path: str) -> int:
    """Follows the path and its links as if that folder were /."""
    how = struct.pack("QQQ", os.O_PATH | os.O_DIRECTORY | os.O_CLOEXEC, 0, RESOLVE_NO_MAGICLINKS | RESOLVE_IN_ROOT)
    while True:
        try:
            return checked(libc.syscall(OPENAT2, root, os.fsencode(path), how, ctypes.c_size_t(len(how))))
        except BlockingIOError:
            # The kernel gives up on a path with ".." in it if any file on the machine is renamed meanwhile.
            continue
