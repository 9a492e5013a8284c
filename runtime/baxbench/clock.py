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
        self._delay = 0.0
        self._bytes_sent = 0
        #: The most that waiting for a core has added to one stretch of the server's work in which no data passed.
        self.longest_delay = 0.0

    def lost(self) -> float:
        return struct.unpack("d", self._lost)[0]

    def now(self) -> float:
        return time.monotonic() - self.lost()

    def update(self, processes: list[Process], bytes_sent: int) -> None:
        served = wanted_by_server = wanted = 0.0
        for process in processes:
            for thread, (ran, waited) in process.times.items():
                ran_before, waited_before = self._times.get(thread, (0, 0))
                own = ran - ran_before + waited - waited_before
                wanted += own
                if process.of_server:
                    served += ran - ran_before
                    wanted_by_server += own
        self._times = {thread: times for process in processes for thread, times in process.times.items()}
        now = time.monotonic()
        passed, self._at = now - self._at, now
        # The kernel counts a wait only when it ends, so a process that is ready to run may have little to show yet.
        if any(process.active for process in processes):
            wanted = passed
        if served == 0 and any(process.of_server and process.active for process in processes):
            wanted_by_server = passed
        self._lost[:] = struct.pack("d", self.lost() + max(0, min(passed, wanted) - served))
        is_same_stretch = wanted_by_server > 0 and bytes_sent == self._bytes_sent
        self._bytes_sent = bytes_sent
        self._delay = self._delay + max(0, min(passed, wanted_by_server) - served) if is_same_stretch else 0
        self.longest_delay = max(self.longest_delay, self._delay)
