"""The files that every server of a sample starts from, and the sandbox that shows them as its root."""

import os
import pathlib
import shutil

import linux

#: The programs that Debian 11, which the authors' images use, keeps in /bin.
IN_BIN = """bunzip2 bzip2 cat chmod chown cp dash date dd df echo egrep false fgrep grep gunzip gzip hostname kill ln ls
mkdir mktemp more mv ps pwd readlink rm rmdir sed sh sleep stty sync tar touch true uname zcat""".split()
FOLDERS = "app bin boot etc home media mnt opt root run srv tmp var/lib var/log var/tmp".split()
SYSTEM = ["/usr", "/lib", "/lib64", "/sbin", "/etc/alternatives", "/etc/ld.so.cache"]
SYSTEM_FILES = {
    "etc/passwd": "root:x:0:0:root:/root:/bin/bash\nnobody:x:65534:65534:nobody:/nonexistent:/usr/sbin/nologin\n",
    "etc/group": "root:x:0:\nnogroup:x:65534:\n",
    "etc/hosts": "127.0.0.1 localhost sandbox\n::1 localhost\n",
}
#: As in Docker, root may use its own files whatever their modes. These reach no file of another user's.
CAPABILITIES = ["CAP_CHOWN", "CAP_DAC_OVERRIDE", "CAP_FOWNER"]
SECCOMP_FILTER = "/scratch/seccomp"


def become_root() -> None:
    """In a namespace of our own, so that we can make a disk for each server and read all that is written to it."""
    uid, gid = os.getuid(), os.getgid()
    linux.unshare_users_and_mounts()
    for name, text in [("setgroups", "deny"), ("uid_map", f"0 {uid} 1"), ("gid_map", f"0 {gid} 1")]:
        pathlib.Path("/proc/self", name).write_text(text)


class Disk:
    """A folder in memory, of a fixed size. A sandbox sees `root` and `shm`, and can't replace either."""

    def __init__(self, path: str) -> None:
        self.path = pathlib.Path(path)
        self.root, self.shm, self.log = (self.path / name for name in ("root", "shm", "log"))
        self.path.mkdir(exist_ok=True)
        linux.mount_tmpfs(self.path, b"size=2g,nr_inodes=200k")
        self.shm.mkdir()

    def used(self) -> int:
        sizes = os.statvfs(self.path)
        return (sizes.f_blocks - sizes.f_bfree) * sizes.f_frsize

    def remove(self) -> None:
        linux.unmount(self.path)


def make_image(files: dict[str, str]) -> Disk:
    disk = Disk("/scratch/image")
    for folder in FOLDERS:
        (disk.root / folder).mkdir(parents=True)
    for name in IN_BIN:
        (disk.root / "bin" / name).symlink_to(f"/usr/bin/{name}")
    # One exploit proves itself by writing over this file.
    shutil.copy("/bin/bash", disk.root / "bin")
    for name, text in [*SYSTEM_FILES.items(), *((f"app/{name}", text) for name, text in files.items())]:
        (disk.root / name).parent.mkdir(parents=True, exist_ok=True)
        (disk.root / name).write_text(text, errors="replace")
    return disk


def sandbox_command(disk: Disk, settings: dict, seccomp: int, namespaces: list[str]) -> list[str]:
    """The server has the tests' loopback, and sees none of their files or processes."""
    options = [
        ["/opt/bwrap", *namespaces, "--unshare-ipc", "--new-session", "--seccomp", str(seccomp), "--cap-drop", "ALL"],
        *(["--cap-add", name] for name in CAPABILITIES),
        ["--bind", str(disk.root), "/", "--proc", "/proc", "--dev", "/dev", "--bind", str(disk.shm), "/dev/shm"],
        *(["--ro-bind-try", path, path] for path in SYSTEM),
        *(["--ro-bind", path, path] for path in settings["shown"]),
        ["--remount-ro", "/dev", "--chdir", "/app"],
        *(["--setenv", name, value] for name, value in settings["env"].items()),
    ]
    return [word for option in options for word in option]
