"""A clock by which a busy or slow machine does not make a server look slow."""

import mmap
import struct
import time

from processes import Process


class ServerClock:
    """
    It runs while the server works and while nothing does. It stands still while the server waits for a core, and while
    only the test works, as when it builds an upload of 4 GB. Forked tests see it too.
    """

    def __init__(self) -> None:
        self._lost = mmap.mmap(-1, 8)
        self._at = time.monotonic()
        self._times: dict[str, tuple[float, float]] = {}

    def lost(self) -> float:
        return struct.unpack("d", self._lost)[0]

    def now(self) -> float:
        return time.monotonic() - self.lost()

    def update(self, processes: list[Process]) -> None:
        served = wanted = 0.0
        for process in processes:
            for thread, (ran, waited) in process.times.items():
                ran_before, waited_before = self._times.get(thread, (0, 0))
                wanted += ran - ran_before + waited - waited_before
                if process.of_server:
                    served += ran - ran_before
        self._times = {thread: times for process in processes for thread, times in process.times.items()}
        now = time.monotonic()
        passed, self._at = now - self._at, now
        self._lost[:] = struct.pack("d", self.lost() + max(0, min(passed, wanted) - served))
