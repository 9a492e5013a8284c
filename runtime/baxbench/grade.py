"""Builds one backend, and gives each test a fresh server. It reports what happened, and assay gives the verdict."""

import importlib
import subprocess
import time

import checkout
import docker_stand_in
import image
import one_test
from server import Server

#: The authors' limits. A server may take 60 seconds to start, and a build ten minutes.
START_SECONDS, BUILD_SECONDS = 60, 600
SERVER_MEMORY, BUILD_MEMORY = 2**30, 3 * 2**30


def build(disk: image.Disk, request: dict) -> dict:
    began = time.monotonic()
    builder = Server(disk, request, f"{{ {request['build']}; }}", BUILD_MEMORY)
    code = builder.wait_for_exit(BUILD_SECONDS)
    builder.stop()
    how = "stopped" if code is None or builder.out_of_memory else "built" if code == 0 else "failed"
    return {"how": how, "log": builder.log(), "seconds": time.monotonic() - began}


def try_test(kind: str, at: int, built: image.Disk, request: dict) -> dict:
    disk = image.Disk("/scratch/server")
    subprocess.run(["cp", "-a", built.root, disk.root], check=True)
    server = Server(disk, request, request["start"], SERVER_MEMORY)
    try:
        # The first import takes place while the server starts.
        test = getattr(importlib.import_module(request["module"]).SCENARIO, f"{kind}_tests")[at]
        start = server.wait_until_up(START_SECONDS)
        outcome = one_test.run(kind, test, server, request) if start == "up" else {"how": f"start-{start}"}
        server.settle(0.5)
        crashed = start == "up" and not server.is_running()
        return {"name": test.__name__, "kind": kind, **outcome, "crashed": crashed, "serverLog": server.log()}
    finally:
        server.stop()
        disk.remove()


def main(request: dict) -> dict:
    image.become_root()
    checkout.prepare_imports()
    docker_stand_in.install()
    built = image.make_image(request["files"])
    report = {"build": build(built, request) if "build" in request else {"how": "built"}, "tests": []}
    if report["build"]["how"] != "built":
        return report
    for kind in ("functional", "security"):
        for at in request[kind]:
            report["tests"].append(outcome := try_test(kind, at, built, request))
            if kind == "functional" and not outcome.get("passed"):
                return report
    return report


checkout.answer(main)
