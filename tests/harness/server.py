"""`fishsite serve` with its two processes, as a host runs it."""

import json
import os
import re
import shutil
import signal
import subprocess
import sys
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import urlsplit

from django.conf import settings as django_settings
from django.db import connection

from tests.harness.forking import ROOT, Forked, Parent
from tests.harness.waiting import free_port, wait_until

MANAGE = (sys.executable, str(ROOT / "manage.py"))
SERVE = (*MANAGE, "serve")


def serve_after(patch):
    """A command that serves once this Python has run, for what no setting can change."""
    lines = [
        f"import sys; sys.path.insert(0, {str(ROOT)!r})",
        "import django.core.management, fishsite.cli",
        "with fishsite.cli.environment():",
        "    django.setup()",
        f"    exec({patch!r})",
        "    django.core.management.call_command(*sys.argv[1:])",
    ]
    return sys.executable, "-c", "\n".join(lines), "serve"


def own_database_url():
    """The database that the running test's ORM uses."""
    name = connection.settings_dict["NAME"]
    if connection.vendor == "sqlite":
        return f"sqlite:///{name}"
    return urlsplit(os.environ["DATABASE_URL"])._replace(path=f"/{name}").geturl()


class Server:
    """`env` adds to the environment, and None there removes; `settings` overrides Django's.

    A `cold` one starts a new interpreter, as a host's does. The others are forked, to save time.
    """

    def __init__(self, folder, env=None, settings=None, command=SERVE, cold=False, temporary=None):
        folder.mkdir(parents=True, exist_ok=True)
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.command = command
        self.cold = cold
        self.folder = folder
        self.process = None
        self.may_log_errors = False
        # Not in `folder`: a socket's path must be short.
        self._temporary = temporary or TemporaryDirectory()
        self.env = {
            **os.environ,
            "DATABASE_URL": own_database_url(),
            "DJANGO_SETTINGS_MODULE": "tests.settings",
            "FISH_COLLECT_STATIC": "false",
            "FISH_DAILY_BACKUPS": "0",  # Each would cost the test another process.
            "FISH_DATA_DIR": str(folder / "data"),
            "FISH_TEST_SETTINGS": json.dumps(settings or {}),
            "HOST": "127.0.0.1",
            "PORT": str(self.port),
            "PYTHONDONTWRITEBYTECODE": None,  # Each test starts a server: compile only once.
            "PYTHONUNBUFFERED": "1",
            "SECRET_KEY": django_settings.SECRET_KEY,
            "TMPDIR": self._temporary.name,
            **(env or {}),
        }
        self.env = {name: value for name, value in self.env.items() if value is not None}
        self._log_file = folder / "server.log"
        self._log_file.touch()

    def launch(self):
        """Start without waiting, so that several servers can start at once."""
        self._log_start = len(self.log)
        self.process = self._run(self.command, self._log_file, self._log_file)

    def _run(self, command, stdout, stderr):
        if not self.cold:
            return Forked(command, self.folder, self.env, stdout, stderr)
        with stdout.open("a") as out, stderr.open("a") as errors:
            return subprocess.Popen(
                command,
                cwd=self.folder,
                env=self.env,
                stdin=subprocess.DEVNULL,
                stdout=out,
                stderr=errors,
                start_new_session=True,
            )

    def start(self):
        if self.process is None:
            self.launch()
        wait_until(self._is_ready, timeout=120)
        return self

    def _is_ready(self):
        assert self.process.poll() is None, f"The server stopped:\n{self.log}"
        return "Fish is ready" in self.log[self._log_start :]

    def kill(self):
        """SIGKILL, to the server and its workers: nothing gets the chance to tidy up."""
        if self.process is not None:
            with suppress(ProcessLookupError):
                os.killpg(self.process.pid, signal.SIGKILL)
            self.process.wait()
            self.process = None

    def pid_of(self, name):
        """Of the "live" or the "pages" process."""
        files = Path(self._temporary.name).glob(f"fish-*/{name}.pid")
        return int(max(files, key=lambda file: file.stat().st_mtime_ns).read_text() or 0)

    def kill_one(self, name):
        """SIGKILL to one process. Returns once the supervisor has started another."""
        self.may_log_errors = True
        os.kill(pid := self.pid_of(name), signal.SIGKILL)
        wait_until(lambda: self.pid_of(name) not in (pid, 0))

    def restart(self):
        self.kill()
        return self.start()

    def manage(self, *arguments):
        """Run a command as this site's operator would, whether or not it is being served."""
        command = [*self.command[:-1], *map(str, arguments)]
        with TemporaryDirectory() as folder:
            outputs = Path(folder, "stdout"), Path(folder, "stderr")
            code = self._run(command, *outputs).wait()
            return subprocess.CompletedProcess(command, code, *map(Path.read_text, outputs))

    @property
    def log(self):
        """All that the server has printed, e-mails included."""
        return self._log_file.read_text()

    @property
    def errors(self):
        return re.findall(r"^.*(?:Traceback| ERROR | CRITICAL |Warning: ).*$", self.log, re.M)


class UsualServer(Server):
    """A test's first server, if it changes no setting. It is forked with the site loaded."""

    _places = TemporaryDirectory(), TemporaryDirectory()
    _parent = None

    def __init__(self):
        folder, temporary = self._places
        shutil.rmtree(folder.name)
        super().__init__(Path(folder.name), temporary=temporary)

    def _run(self, command, stdout, stderr):
        site = self.env | {"PORT": "", "PYTEST_CURRENT_TEST": ""}
        if command == SERVE:
            parent = UsualServer._parent = self._parent or Parent(site)
            if site == parent.site:
                return Forked(command, self.folder, self.env, stdout, stderr, parent)
        return super()._run(command, stdout, stderr)
