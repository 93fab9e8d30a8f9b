"""Real servers with their usual settings, and what they cost."""

import os
import re
import secrets
import socket
import subprocess
import sys
from contextlib import closing, suppress
from http.client import HTTPConnection
from pathlib import Path

from django.conf import settings


class Servers:
    def __init__(self, count: int, **environment: str) -> None:
        self._token = secrets.token_hex()
        self._environment = os.environ | {"FISH_METRICS_TOKEN": self._token} | environment
        self.ports = [_free_port() for _ in range(count)]
        self._processes: list[subprocess.Popen[str]] = []

    def start(self) -> None:
        self._processes = [
            subprocess.Popen(
                [
                    sys.executable,
                    settings.BASE_DIR / "manage.py",
                    "serve",
                    "--host=127.0.0.1",
                    f"--port={port}",
                ],
                stdout=subprocess.PIPE,
                text=True,
                env=self._environment,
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

    def counted(self, name: str) -> int:
        """The sum of the lines of every server's `/metrics` that begin so."""
        lines = []
        for port in self.ports:
            with closing(HTTPConnection("127.0.0.1", port)) as visit:
                visit.request("GET", "/metrics", headers={"Authorization": f"Bearer {self._token}"})
                lines += visit.getresponse().read().decode().splitlines()
        return round(sum(float(line.split()[-1]) for line in lines if line.startswith(name)))

    def megabytes(self) -> float:
        """Every process's own memory, and once only the libraries' pages, which they share.

        It is quick, but counts again for each process what forking has left shared.
        """
        sizes = [[int(pages) for pages in text.split()[1:3]] for text in self._read("statm")]
        pages = sum(held - shared for held, shared in sizes) + max(shared for _, shared in sizes)
        return pages * os.sysconf("SC_PAGE_SIZE") / 1e6

    def megabytes_counted_again(self) -> float:
        """What to take from `megabytes`. It is too slow to ask while moves are timed."""
        text = "".join(self._read("smaps_rollup"))
        held, own = (re.findall(rf"{name}: +(\d+) kB", text) for name in ("Anonymous", "Pss_Anon"))
        return (sum(map(int, held)) - sum(map(int, own))) * 1024 / 1e6

    def cpu_seconds(self) -> float:
        fields = (stat.rpartition(")")[2].split()[11:13] for stat in self._read("stat"))
        return sum(int(user) + int(system) for user, system in fields) / os.sysconf("SC_CLK_TCK")

    def _read(self, name: str) -> list[str]:
        return [text for process in self._processes for text in _of_family(process.pid, name)]


def _free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return int(probe.getsockname()[1])


def _of_family(pid: int, name: str) -> list[str]:
    """A file of /proc, for a process and all that it has started."""
    texts = []
    with suppress(OSError):  # A worker has just ended.
        texts.append(Path(f"/proc/{pid}/{name}").read_text())
        for children in Path(f"/proc/{pid}/task").glob("*/children"):
            with suppress(OSError):
                for child in children.read_text().split():
                    texts += _of_family(int(child), name)
    return texts
