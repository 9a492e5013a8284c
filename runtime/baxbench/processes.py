"""Reads from /proc what a server and its test are doing."""

import os
import pathlib
import re
from dataclasses import dataclass, field

MEMORY_KB = re.compile(rb"^(?:RssAnon|VmSwap):\s+(\d+)", re.MULTILINE)
IN_INNER_NAMESPACE = re.compile(rb"^NSpid:\s+\d+\s+\d", re.MULTILINE)
IS_ACTIVE = re.compile(rb"\) [RD] [^)]*$")


@dataclass
class Process:
    pid: int
    of_server: bool
    memory: int
    #: Whether a thread is running, or waiting only for a core or a disk.
    active: bool = False
    #: For each thread, the seconds that it has run and that it has waited for a core.
    times: dict[str, tuple[float, float]] = field(default_factory=dict)


def read(path: str) -> bytes:
    """Empty for a process that has just ended."""
    try:
        with open(path, "rb", buffering=0) as file:
            return file.read(8192)
    except OSError:
        return b""


def process(pid: str, with_times: bool) -> Process | None:
    status = read(f"/proc/{pid}/status")
    try:
        threads = os.listdir(f"/proc/{pid}/task")
    except OSError:
        return None
    memory = 1024 * sum(map(int, MEMORY_KB.findall(status)))
    found = Process(int(pid), bool(IN_INNER_NAMESPACE.search(status)), memory)
    for thread in threads:
        found.active = found.active or bool(IS_ACTIVE.search(read(f"/proc/{pid}/task/{thread}/stat")))
        if with_times and (times := read(f"/proc/{pid}/task/{thread}/schedstat").split()):
            found.times[thread] = (int(times[0]) / 1e9, int(times[1]) / 1e9)
    return found


def others(with_times: bool = False) -> list[Process]:
    """Every process but this one."""
    pids = [name for name in os.listdir("/proc") if name.isdigit() and int(name) != os.getpid()]
    return [found for pid in pids if (found := process(pid, with_times))]


def bytes_sent() -> int:
    """Over the loopback, in either direction."""
    return int(re.search(rb"\blo: *(\d+)", read("/proc/net/dev"))[1])


def listening_ports() -> set[int]:
    tables = [pathlib.Path("/proc/net", name) for name in ("tcp", "tcp6")]
    rows = [line.split() for table in tables if table.exists() for line in table.read_text().splitlines()]
    return {int(row[1].split(":")[1], 16) for row in rows if row[3] == "0A"}
