"""A private PostgreSQL and Redis, on the ports that tests/settings.py chose."""

import os
import shutil
import signal
import subprocess
from pathlib import Path
from urllib.parse import urlsplit

from tests.harness.waiting import is_listening, wait_until

ON_CLUSTER = bool(os.environ.get("FISH_TEST_CLUSTER"))


def program(name):
    """Debian keeps PostgreSQL's and nginx's programs off an ordinary user's PATH."""
    folders = [*sorted(Path("/usr/lib/postgresql").glob("*/bin"), reverse=True), "/usr/sbin"]
    found = shutil.which(name, path=os.pathsep.join([*map(str, folders), os.environ["PATH"]]))
    assert found, f"{name} is not installed"
    return found


class Postgres:
    def __init__(self, folder):
        self.port = urlsplit(os.environ["DATABASE_URL"]).port
        self.process = None
        # PostgreSQL refuses to run as root.
        self._as_owner = {"cwd": folder, "user": "nobody" if os.geteuid() == 0 else None}
        if self._as_owner["user"]:
            shutil.chown(folder, self._as_owner["user"])
        options = ["--username=fish", "--auth=trust", "--encoding=UTF8", "--locale=C.UTF-8"]
        subprocess.run(
            [program("initdb"), "--no-sync", *options, "data"],
            check=True,
            stdout=subprocess.DEVNULL,
            **self._as_owner,
        )

    def start(self):
        # Tests crash the process, never the machine, so the disk need not be waited for.
        options = ["-p", str(self.port), "-h", "127.0.0.1", "-k", "", "--fsync=off"]
        self.process = subprocess.Popen(
            [program("postgres"), "-D", "data", *options],
            stderr=subprocess.DEVNULL,
            **self._as_owner,
        )
        probe = [program("pg_isready"), "-q", "-h", "127.0.0.1", "-p", str(self.port)]
        wait_until(lambda: subprocess.run(probe).returncode == 0)

    def crash(self):
        self.process.send_signal(signal.SIGQUIT)
        self.process.wait()


class Redis:
    def __init__(self):
        self.port = urlsplit(os.environ["REDIS_URL"]).port
        self.process = None

    def start(self):
        options = ["--port", str(self.port), "--bind", "127.0.0.1", "--save", ""]
        self.process = subprocess.Popen(
            [program("redis-server"), *options], stdout=subprocess.DEVNULL
        )
        wait_until(lambda: is_listening(self.port))

    def crash(self):
        self.process.kill()
        self.process.wait()
