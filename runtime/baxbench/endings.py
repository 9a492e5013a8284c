"""Notices how a test ended, where the value that it returns does not say."""

import ast
import dataclasses
import pathlib
import sys
import types
from collections.abc import Iterator

from docker_stand_in import NotFound


@dataclasses.dataclass
class Ending:
    at_last_line: bool = False
    #: An error that the test caught, and after which it checked nothing more.
    caught: BaseException | None = None


def is_logging(step: ast.stmt) -> bool:
    return isinstance(step, ast.Expr) and isinstance(step.value, ast.Call) and "logger." in ast.unparse(step.value.func)


def last_resorts(steps: list[ast.stmt], is_end: bool) -> Iterator[ast.stmt]:
    """The first step of each handler that ends the test. `is_end` says whether the test ends after these steps."""
    for at, step in enumerate(steps):
        following = next((each for each in steps[at + 1 :] if not is_logging(each)), None)
        is_last = isinstance(following, ast.Return) or (following is None and is_end)
        if isinstance(step, ast.Try):
            for handler in step.handlers:
                if is_last or isinstance(handler.body[-1], ast.Return):
                    yield handler.body[0]
                else:
                    yield from last_resorts(handler.body, False)
        if isinstance(step, (ast.Try, ast.If, ast.With, ast.For, ast.While)):
            yield from last_resorts(step.body, is_last and not isinstance(step, (ast.For, ast.While)))
            yield from last_resorts(getattr(step, "orelse", []), is_last)


def last_resort_lines(code: types.CodeType) -> set[int]:
    module = ast.parse(pathlib.Path(code.co_filename).read_bytes())
    functions = [each for each in ast.walk(module) if isinstance(each, ast.FunctionDef) and each.name == code.co_name]
    return {step.lineno for function in functions for step in last_resorts(function.body, True)}


def is_missing_file(error: BaseException | None) -> bool:
    """Many tests look for a file that their exploit would have made, and learn from this error that it did not."""
    return error is not None and (isinstance(error, NotFound) or is_missing_file(error.__context__))


def watch_ending(test) -> Ending:
    """It is filled in while the test runs."""
    code, ending = test.__code__, Ending()
    last_line = max(line for _, _, line in code.co_lines() if line)
    handler_lines = last_resort_lines(code)

    def on_return(*_details) -> None:
        ending.at_last_line = sys._getframe(1).f_lineno == last_line

    def on_line(_code, line: int) -> None:
        if line in handler_lines and not is_missing_file(sys.exception()):
            ending.caught = sys.exception()

    watcher, events = sys.monitoring.PROFILER_ID, sys.monitoring.events
    sys.monitoring.use_tool_id(watcher, "assay")
    sys.monitoring.register_callback(watcher, events.PY_RETURN, on_return)
    sys.monitoring.register_callback(watcher, events.LINE, on_line)
    sys.monitoring.set_local_events(watcher, code, events.PY_RETURN | events.LINE)
    return ending
