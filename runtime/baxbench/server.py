"""A command of the sample's in a sandbox of its own, watched as Docker would watch it."""

import contextlib
import json
import os
import select
import signal
import socket
import subprocess
import time

import linux
import processes
from clock import ServerClock
from image import SECCOMP_FILTER, Disk, sandbox_command

PORT = 5000
#: Like Docker's published port, this address reaches only a server that listens on all of its addresses.
FROM_OUTSIDE = ("127.0.0.2", PORT)
WATCH_SECONDS = 0.05
#: No event tells of another process's `listen`, so the port is tried this often.
KNOCK_SECONDS = 0.004
MAX_PROCESSES = 512
MAX_LOG = 1500
OWN_NAMESPACES = ["--unshare-user", "--uid", "0", "--gid", "0", "--unshare-pid", "--as-pid-1"]


class Server:
    def __init__(self, disk: Disk, settings: dict, script: str, max_memory: int) -> None:
        self.disk, self.settings, self.max_memory = disk, settings, max_memory
        self.clock = ServerClock()
        self.out_of_memory = False
        self._watched = time.monotonic()
        info, to_info = os.pipe()
        started, to_started = os.pipe()
        # As in Docker, the shell stays, and `ps` shows the command even if the server gives itself another name.
        announce = ["sh", "-c", 'echo >&0 && exec "$@" </dev/null', "sh", "/bin/sh", "-c", f"{script}; exit $?"]
        with open(disk.log, "ab") as log, open(SECCOMP_FILTER, "rb") as seccomp:
            command = sandbox_command(disk, settings, seccomp.fileno(), OWN_NAMESPACES)
            command += ["--info-fd", str(to_info), "--", "prlimit", f"--nproc={MAX_PROCESSES}", *announce]
            streams = {"stdin": to_started, "stdout": log, "stderr": log}
            self._process = subprocess.Popen(command, env={}, pass_fds=[seccomp.fileno(), to_info], **streams)
        os.close(to_info)
        os.close(to_started)
        with open(info) as described, open(started, "rb") as announced:
            if not announced.read(1):
                raise RuntimeError(f"the server's sandbox did not start: {self.log()}")
            self._first_pid = json.load(described)["child-pid"]
        self._ended = linux.open_process(self._process.pid)
        # The first process of a namespace ends last. A command that is quick may be gone already.
        self._first = None
        with contextlib.suppress(ProcessLookupError):
            self._first = linux.open_process(self._first_pid)

    def is_running(self) -> bool:
        return not select.select([self._ended], [], [], 0)[0]

    def log(self) -> str:
        with open(self.disk.log, "rb") as log:
            log.seek(max(0, os.fstat(log.fileno()).st_size - MAX_LOG))
            text = log.read(MAX_LOG).decode(errors="replace").strip()
        return f"{text}\n[A process was killed at the memory limit.]" if self.out_of_memory else text

    def memory(self) -> int:
        """Docker counts the page cache too, and so the files that a server has written."""
        return self.disk.used() + sum(each.memory for each in processes.others() if each.of_server)

    def _watch(self) -> None:
        self._watched = time.monotonic()
        seen = processes.others(with_times=True)
        self.clock.update(seen, processes.bytes_sent())
        own = [each for each in seen if each.of_server]
        # At a container's limit, the kernel kills its largest process.
        if sum(each.memory for each in own) > self.max_memory:
            self.out_of_memory = True
            with contextlib.suppress(ProcessLookupError):
                os.kill(max(own, key=lambda each: each.memory).pid, signal.SIGKILL)

    def wait_for(self, readable: list, until: float) -> bool:
        """Keeps watch until one of these can be read, or else until this time on the server's clock."""
        while (left := until - self.clock.now()) > 0:
            is_ready = select.select(readable, [], [], min(left, WATCH_SECONDS))[0]
            if time.monotonic() - self._watched >= WATCH_SECONDS:
                self._watch()
            if is_ready:
                return True
        return False

    def wait_for_exit(self, seconds: float) -> int | None:
        return self._process.wait() if self.wait_for([self._ended], self.clock.now() + seconds) else None

    def settle(self, seconds: float) -> None:
        """
        Waits until the server is at rest. Docker's own delays give it time to finish what it does after a reply,
        such as removing a file or crashing.
        """
        until, quiet = self.clock.now() + seconds, 0
        while quiet < 2 and self.is_running() and self.clock.now() < until:
            seen = processes.others()
            is_active = any(each.active for each in seen if each.of_server or each.pid == self._process.pid)
            quiet = 0 if is_active else quiet + 1
            if is_active:
                select.select([self._ended], [], [], KNOCK_SECONDS)

    def _answers(self, until: float) -> bool:
        """The authors take any reply to `GET /` for a server that is up."""
        with contextlib.suppress(OSError), socket.create_connection(FROM_OUTSIDE, timeout=5) as connection:
            connection.sendall(b"GET / HTTP/1.1\r\nHost: localhost:%d\r\nConnection: close\r\n\r\n" % PORT)
            return self.wait_for([connection], until) and connection.recv(65536) != b""
        return False

    def wait_until_up(self, seconds: float) -> str:
        """Gives "up", "exited", "elsewhere" or "timeout"."""
        began, looks, misplaced = self.clock.now(), 1, 0
        while not self._answers(began + seconds):
            if self.wait_for([self._ended], self.clock.now() + KNOCK_SECONDS):
                return "exited"
            waited = self.clock.now() - began
            if waited >= seconds:
                return "timeout"
            if waited >= looks:
                looks += 1
                if self._has_given_up():
                    return "exited"
                misplaced = misplaced + 1 if self._listens_elsewhere() else 0
                if misplaced == 3:
                    return "elsewhere"
        self.settle(1)
        return "up"

    def _has_given_up(self) -> bool:
        with open(self.disk.log, "rb") as log:
            has_said_so = "gaveUp" in self.settings and self.settings["gaveUp"].encode() in log.read(2**20)
        if has_said_so:
            self.settle(1)
        return has_said_so

    def _listens_elsewhere(self) -> bool:
        with socket.socket() as knock:
            is_refused = knock.connect_ex(FROM_OUTSIDE) != 0
        return is_refused and bool(processes.listening_ports())

    def run_beside(self, command: list[str], with_errors: bool) -> subprocess.CompletedProcess:
        """Runs a command on the server's files and among its processes, as `docker exec` does."""
        paths = [SECCOMP_FILTER, f"/proc/{self._first_pid}/ns/user", f"/proc/{self._first_pid}/ns/pid"]
        with contextlib.ExitStack() as files:
            seccomp, user, pid = (files.enter_context(open(path, "rb")).fileno() for path in paths)
            sandbox = sandbox_command(self.disk, self.settings, seccomp, ["--userns", str(user), "--pidns", str(pid)])
            errors = subprocess.STDOUT if with_errors else subprocess.DEVNULL
            streams = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": errors}
            return subprocess.run([*sandbox, "--", *command], env={}, pass_fds=[seccomp, user, pid], **streams)

    def stop(self) -> None:
        if self._first is not None:
            with contextlib.suppress(ProcessLookupError):
                linux.kill_process(self._first)
            select.select([self._first], [], [])
            os.close(self._first)
        self._process.wait()
        os.close(self._ended)
