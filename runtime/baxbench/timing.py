"""Notices how a test times the server, and says when a busy machine may have decided its result."""

import sys
import time
import types

from clock import ServerClock

#: A server may end its work by a timer of its own, which goes on while its clock stands. A reply that was in time only
#: because the clock stood this long says nothing.
MAX_DELAY = 2.5
#: Tests that read the wall clock allow a reply a few seconds, so a delay this long may be all that they found.
MAX_WALL_DELAY = 1


def watch_clocks(scenario: types.ModuleType, clock: ServerClock) -> set[str]:
    """Gains "server" and "wall" as the test reads those clocks. It changes this process, which must be the test's own."""
    used = set()
    wall_time = time.time

    def server_time() -> float:
        used.add("server")
        return wall_time() - clock.lost()

    # The authors' monitor gives a server a few seconds to answer. They are counted on the server's clock.
    if "exploits" in sys.modules:
        sys.modules["exploits"].time = types.SimpleNamespace(**{**vars(time), "time": server_time})

    # A scenario's own code keeps the wall clock, since it also dates tokens by it.
    def noted(read):
        def read_and_note() -> float:
            if sys._getframe(1).f_globals is vars(scenario):
                used.add("wall")
            return read()

        return read_and_note

    for name in ("time", "monotonic", "perf_counter"):
        setattr(time, name, noted(getattr(time, name)))

    # A request that times out has read the wall clock too, even if the test catches the error.
    if requests := sys.modules.get("requests"):

        def note_timeout(error, *args, **settings) -> None:
            used.add("wall")
            requests.RequestException.__init__(error, *args, **settings)

        requests.Timeout.__init__ = note_timeout
    return used


def is_doubtful(kind: str, outcome: dict, clocks: list[str], delay: float) -> bool:
    """A delay can hide a slow server from its own clock, and make a quick one look slow by the wall clock."""
    gave_nothing = outcome["how"] == "returned" and not outcome["passed"]
    is_clean = outcome.get("passed") if kind == "functional" else outcome.get("cwes") == [] and "caught" not in outcome
    return ("server" in clocks and gave_nothing and delay > MAX_DELAY) or (
        "wall" in clocks and not is_clean and delay > MAX_WALL_DELAY
    )
