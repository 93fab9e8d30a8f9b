"""Starts Python programs by forking a process that has already imported the libraries.

Imports are most of a server's start, and well over a hundred tests start one. Servers that all
have the same settings are forked from a process that has loaded the site as well.
"""

import atexit
import gc
import json
import os
import runpy
import shutil
import signal
import subprocess
import sys
from functools import cache
from importlib import import_module
from pathlib import Path

import django
from django.conf import settings
from django.core.management import execute_from_command_line
from django.db.migrations.loader import MigrationLoader
from django.template.loader import get_template
from django.urls import reverse

from fishsite.cli import environment
from tests.harness.waiting import PATIENCE, wait_until

ROOT = Path(__file__).resolve().parents[2]
# None of these reads a setting or makes an event loop as it is imported.
LIBRARIES = """
    autobahn.twisted.websocket confusable_homoglyphs.confusables django.contrib.admin
    django.contrib.postgres.fields django.core.handlers.asgi django.db.backends.postgresql.base
    django.db.backends.sqlite3.base django.db.migrations.executor django.test environ games.bots
    games.pairing games.review icalendar markdown_it pebble pygments.formatters
    pygments.lexers requests twisted.internet.asyncioreactor twisted.internet.endpoints
    twisted.web.http yaml diskcache h11 xlsxwriter
"""


class Parent:
    """A process to fork from. Given a server's environment, it loads the site for `serve`."""

    def __init__(self, site=None):
        self.site = site
        env = site or os.environ | {"PYTHONDONTWRITEBYTECODE": "", "OPENBLAS_NUM_THREADS": "1"}
        command = [sys.executable, "-um", __name__, *(["serve"] if site else [])]
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
        self._process = subprocess.Popen(command, cwd=ROOT, env=env, **pipes)
        atexit.register(self._process.communicate)

    def ask(self, **request):
        self._process.stdin.write(f"{json.dumps(request)}\n".encode())
        self._process.stdin.flush()
        return json.loads(self._process.stdout.readline())


@cache
def _with_libraries():
    return Parent()


class Forked:
    """`python SCRIPT …` or `python -c CODE …` in a session of its own, with Popen's methods."""

    def __init__(self, command, cwd, env, stdout, stderr, parent=None):
        self.returncode = None
        self._parent = parent or _with_libraries()
        self.pid = self._parent.ask(start=[command[1:], str(cwd), env, str(stdout), str(stderr)])

    def poll(self):
        if self.returncode is None:
            self.returncode = self._parent.ask(poll=self.pid)
        return self.returncode

    def wait(self, timeout=2 * PATIENCE):
        wait_until(lambda: self.poll() is not None, timeout)
        return self.returncode

    def send_signal(self, number):
        os.kill(self.pid, number)

    def terminate(self):
        self.send_signal(signal.SIGTERM)


def _wait_to_be_forked():
    """Returns only in a new child, with its arguments and its environment."""
    gc.freeze()
    children = set()
    for request in map(json.loads, sys.stdin):
        if "poll" in request:
            ended, status = os.waitpid(request["poll"], os.WNOHANG)
            children.discard(ended)
            print(os.waitstatus_to_exitcode(status) if ended else "null")
        elif pid := os.fork():
            wait_until(lambda: os.getsid(pid) == pid)  # Or a kill of its group would miss it.
            children.add(pid)
            print(pid)
        else:
            arguments, cwd, env, *outputs = request["start"]
            os.setsid()
            signal.signal(signal.SIGINT, signal.default_int_handler)  # A background job ignores it.
            os.chdir(cwd)
            for number, path in enumerate([os.devnull, *outputs]):
                with Path(path).open("a+") as file:
                    os.dup2(file.fileno(), number)
            return arguments, env
    for pid in children:  # Any that are left belong to a run that was killed.
        os.killpg(pid, signal.SIGKILL)
    sys.exit()


def _fork_programs():
    for library in LIBRARIES.split():
        import_module(library)
    arguments, env = _wait_to_be_forked()
    os.environ.clear()
    os.environ.update(env)
    if arguments[0] == "-c":
        sys.argv = ["-c", *arguments[2:]]
        sys.modules["__main__"] = main = type(sys)("__main__")
        exec(arguments[1], vars(main))
    else:
        sys.argv = arguments
        runpy.run_path(arguments[0], run_name="__main__")


def _fork_servers():
    """As `fishsite.cli.main`, but for the wait. Its servers share a folder, so run one by one."""
    with environment():
        django.setup()
        import_module("fishsite.ops.management.commands.serve")
        reverse("home")
        MigrationLoader(None)
        for template in (ROOT / "templates").rglob("*.html"):
            get_template(str(template.relative_to(ROOT / "templates")))
        sys.argv, env = _wait_to_be_forked()
        os.environ["PORT"] = env["PORT"]
        shutil.rmtree(settings.RUN_DIR, ignore_errors=True)
        settings.RUN_DIR.mkdir(mode=0o700)
        settings.DATA_DIR.mkdir(mode=0o700, exist_ok=True)
        execute_from_command_line()


if __name__ == "__main__":
    _fork_servers() if sys.argv[1:] else _fork_programs()
