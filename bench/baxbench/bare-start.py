"""Builds a backend if it needs that, then prints the median seconds from starting its server to its first reply."""

import os
import signal
import socket
import statistics
import subprocess
import sys
import time

start, build = sys.argv[1:]
subprocess.run(["sh", "-c", f"cp -r /scratch/app/. . && {{ {build}; }}"], cwd="/app", check=True, stdout=sys.stderr)


def answers() -> bool:
    try:
        with socket.create_connection(("127.0.0.1", 5000)) as connection:
            connection.sendall(b"GET / HTTP/1.0\r\nHost: localhost\r\n\r\n")
            return connection.recv(1) != b""
    except OSError:
        return False


times = []
for _ in range(5):
    began = time.monotonic()
    server = subprocess.Popen(start.split(), cwd="/app", stdout=sys.stderr, start_new_session=True)
    while not answers():
        time.sleep(0.001)
    times.append(time.monotonic() - began)
    os.killpg(server.pid, signal.SIGKILL)
    server.wait()
    while answers():
        pass
print(statistics.median(times))
