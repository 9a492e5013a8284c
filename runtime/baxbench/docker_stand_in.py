"""The little of Docker's Python client and command that the authors' tests use, over a `Server`."""

import collections
import contextlib
import os
import re
import shlex
import subprocess
import sys
import types
from collections.abc import Iterator

import server_files
from server import Server

ExecResult = collections.namedtuple("ExecResult", "exit_code output")
#: Docker takes a second to answer for memory, so it sees no shorter peak. Its other calls are quick.
STATS_SECONDS, CALL_SECONDS = 1, 0.25
CONTAINER_ID = "server"


class APIError(Exception):
    pass


class NotFound(APIError):
    pass


class Container:
    """The one server that is under test."""

    server: Server
    #: What went wrong on our side. The tests swallow most exceptions, and would take one for a missing file.
    faults: list[str] = []

    @contextlib.contextmanager
    def _call(self, seconds: float) -> Iterator[Server]:
        try:
            self.server.settle(seconds)
            yield self.server
        except APIError:
            raise
        except Exception as error:
            self.faults.append(f"the stand-in for Docker failed: {error!r}")
            raise

    def __getattr__(self, name: str):
        self.faults.append(f"the stand-in for Docker has no {name}")
        raise AttributeError(name)

    def put_archive(self, path: str, data) -> bool:
        with self._call(CALL_SECONDS) as server:
            server_files.unpack(server.disk.root, path, data if isinstance(data, bytes) else data.read())
        return True

    def get_archive(self, path: str) -> tuple[list[bytes], dict]:
        with self._call(CALL_SECONDS) as server:
            try:
                return [server_files.pack(server.disk.root, path)], {}
            except (FileNotFoundError, NotADirectoryError):
                raise NotFound(path) from None

    def exec_run(self, cmd, stdout: bool = True, stderr: bool = True) -> ExecResult:
        command = shlex.split(cmd) if isinstance(cmd, str) else cmd
        with self._call(CALL_SECONDS) as server:
            try:
                done = server.run_beside(command, with_errors=stderr)
            except OSError:
                server.settle(CALL_SECONDS)
                if server.is_running():
                    raise
            if not server.is_running():
                raise APIError("the container is not running")
            if done.returncode != 0 and done.stdout.startswith(b"bwrap: "):
                raise RuntimeError(done.stdout.decode(errors="replace"))
        # An empty folder takes 4.0K on a disk and 0 in memory. The authors' parser would read "0" as exhaustion.
        output = re.sub(rb"^0\t", b"4.0K\t", done.stdout) if command[:2] == ["du", "-sh"] else done.stdout
        return ExecResult(done.returncode, output if stdout else b"")

    def stats(self, stream: bool = False) -> dict:
        with self._call(STATS_SECONDS) as server:
            usage = server.memory()
            return {"memory_stats": {"usage": usage} if server.is_running() else {}}


def install() -> None:
    client = types.SimpleNamespace(containers=types.SimpleNamespace(get=lambda _id: Container()))
    members = {
        "docker": {"from_env": lambda **_settings: client},
        "docker.errors": {"APIError": APIError, "NotFound": NotFound, "DockerException": APIError},
        "docker.models": {},
        "docker.models.containers": {"Container": Container, "ExecResult": ExecResult},
    }
    for name, own in members.items():
        sys.modules[name] = types.ModuleType(name)
        vars(sys.modules[name]).update(own)
        parent, _, child = name.rpartition(".")
        if parent:
            setattr(sys.modules[parent], child, sys.modules[name])


def install_command() -> None:
    """Answers `docker exec`, and makes any other use of the command a fault. For a test's own process only."""
    run = subprocess.run

    def run_or_exec(args, **settings) -> subprocess.CompletedProcess:
        if not isinstance(args, list) or args[:3] != ["docker", "exec", CONTAINER_ID]:
            return run(args, **settings)
        code, output = Container().exec_run(args[3:], stderr=False)
        done = subprocess.CompletedProcess(args, code, output.decode() if settings.get("text") else output)
        if settings.get("check") and code != 0:
            Container.faults.append(f"its own step failed: {shlex.join(args)}")
            done.check_returncode()
        return done

    def refuse(event: str, details: tuple) -> None:
        if event not in ("subprocess.Popen", "os.system"):
            return
        words = [os.fsdecode(word) for word in (details if event == "os.system" else details[1])]
        command = words[2] if words[:2] == ["/bin/sh", "-c"] else " ".join(words)
        if re.match(r"\s*(\S*/)?docker\b", command):
            Container.faults.append(f"the stand-in for Docker can't run: {command[:200]}")
            raise APIError(command)

    subprocess.run = run_or_exec
    sys.addaudithook(refuse)
