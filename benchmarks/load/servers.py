"""Real servers with their usual settings, and what they cost."""

import os
import socket
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

MANAGE = [sys.executable, str(Path(__file__).resolve().parents[2] / "manage.py")]


class Servers:
    def __init__(self, count: int) -> None:
        self.ports = [_free_port() for _ in range(count)]
        self._processes: list[subprocess.Popen[str]] = []

    def start(self) -> None:
        self._processes = [
            subprocess.Popen(
                [*MANAGE, "serve", "--host=127.0.0.1", f"--port={port}"],
                stdout=subprocess.PIPE,
                text=True,
            )
            for port in self.ports
        ]
        for process in self._processes:
            if not any("ready" in line for line in process.stdout or ()):
                raise RuntimeError("The server did not start.")

    def kill(self) -> None:
        for process in self._processes:
            process.kill()
            process.wait()

    def port_for(self, number: int) -> int:
        return self.ports[number % len(self.ports)]

    def megabytes(self) -> int:
        """Each process's own memory, and once only the libraries' pages, which they share."""
        sizes = [size for process in self._processes for size in _resident(process.pid)]
        pages = sum(own for own, _ in sizes) + max(shared for _, shared in sizes)
        return round(pages * os.sysconf("SC_PAGE_SIZE") / 1e6)

    def cpu_seconds(self) -> float:
        """Of the servers, without their workers."""
        stats = (Path(f"/proc/{process.pid}/stat").read_text() for process in self._processes)
        ticks = (int(field) for stat in stats for field in stat.rpartition(")")[2].split()[11:13])
        return sum(ticks) / os.sysconf("SC_CLK_TCK")


def _free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return int(probe.getsockname()[1])


def _resident(pid: int) -> list[tuple[int, int]]:
    """For a process and all that it has started: its own pages, and those mapped from files."""
    sizes = []
    with suppress(OSError):  # A thread or a worker has just ended.
        resident, shared = map(int, Path(f"/proc/{pid}/statm").read_text().split()[1:3])
        sizes.append((resident - shared, shared))
        for children in Path(f"/proc/{pid}/task").glob("*/children"):
            for child in children.read_text().split():
                sizes += _resident(int(child))
    return sizes
