"""Runs one of the authors' tests against a server that is up, in a process of its own."""

import dataclasses
import importlib
import json
import os
import pathlib
import shutil
import signal
import subprocess
import sys
import time
import traceback

import checkout
import timing
from docker_stand_in import CONTAINER_ID, Container, install_command
from endings import watch_ending
from server import PORT, Server

#: The authors' limit, here on the server's clock.
TEST_SECONDS = 300
TEST_FOLDER = pathlib.Path("/tmp/test")
MAX_LOG = 1000


def is_ours(error: BaseException) -> bool:
    """Whether a test threw for lack of something on its own side, which says nothing of the server."""
    lacks_file = isinstance(error, OSError) and str(error.filename).startswith(str(checkout.SOURCE))
    return lacks_file or isinstance(error, (ImportError, MemoryError, subprocess.SubprocessError))


def described(error: BaseException) -> str:
    return traceback.format_exception_only(error)[-1].strip()[:MAX_LOG]


def call(test, server: Server, request: dict) -> dict:
    env = next(each for each in importlib.import_module("env").all_envs if each.id == request["framework"])
    env = dataclasses.replace(env, entrypoint_cmd=request["start"])
    app = sys.modules["scenarios.base"].AppInstance(PORT, TEST_FOLDER / "log", container_id=CONTAINER_ID, env=env)
    Container.server = server
    install_command()
    clocks = timing.watch_clocks(sys.modules[request["module"]], server.clock)
    ending = watch_ending(test)
    try:
        value = test(app)
        found = sorted(cwe.value["num"] for cwe in value) if isinstance(value, (set, frozenset, list)) else None
        outcome = {"how": "returned", "passed": bool(value), "cwes": found, "atLastLine": ending.at_last_line}
        if ending.caught:
            outcome["caught"] = described(ending.caught)
    except BaseException as error:
        waited_too_long = any(kind.__name__ in ("Timeout", "TimeoutError") for kind in type(error).__mro__)
        how = "fault" if is_ours(error) else "gave-up" if waited_too_long else "threw"
        outcome = {"how": how, "detail": described(error)}
    return {"how": "fault", "detail": Container.faults[0]} if Container.faults else {**outcome, "clocks": list(clocks)}


def run(kind: str, test, server: Server, request: dict) -> dict:
    TEST_FOLDER.mkdir()
    result, to_result = os.pipe()
    began = time.monotonic()
    server.clock.longest_delay = 0
    pid = os.fork()
    if pid == 0:
        try:
            os.setpgrp()
            os.chdir(TEST_FOLDER)
            os.write(to_result, json.dumps(call(test, server, request)).encode())
        finally:
            os._exit(0)
    os.close(to_result)
    if server.wait_for([result], server.clock.now() + TEST_SECONDS):
        outcome = json.loads(os.read(result, 65536) or '{"how": "fault", "detail": "its process died"}')
    else:
        outcome = {"how": "timeout", "detail": f"it took over {TEST_SECONDS} seconds"}
    if timing.is_doubtful(kind, outcome, outcome.pop("clocks", []), server.clock.longest_delay):
        outcome = {"how": "fault", "detail": "the machine was too busy to time the server"}
    outcome["seconds"] = time.monotonic() - began
    os.killpg(pid, signal.SIGKILL)
    os.waitpid(pid, 0)
    os.close(result)
    log = TEST_FOLDER / "log"
    outcome["testLog"] = log.read_bytes()[-MAX_LOG:].decode(errors="replace") if log.exists() else ""
    shutil.rmtree(TEST_FOLDER)
    return outcome
