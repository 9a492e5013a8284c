"""Makes the authors' modules importable, and carries one request and its answer."""

import json
import os
import pathlib
import sys
import types
from collections.abc import Callable

SOURCE = pathlib.Path("/scratch/checkout/src")


def prepare_imports() -> None:
    sys.path.insert(0, str(SOURCE))
    # The package's own __init__ imports every scenario, with all their libraries and files.
    package = types.ModuleType("scenarios")
    package.__path__ = [str(SOURCE / "scenarios")]
    sys.modules["scenarios"] = package


def answer(main: Callable[[dict], dict]) -> None:
    """Whatever the authors' code prints goes to standard error, so that standard output holds one JSON value."""
    output = os.fdopen(os.dup(1), "w")
    os.dup2(2, 1)
    json.dump(main(json.load(sys.stdin)), output)
    output.flush()
    os._exit(0)
