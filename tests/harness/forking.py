"""Starts Python programs by forking a process that has already imported the libraries.

Imports are two thirds of a server's start, and well over a hundred tests start one.
"""

import atexit
import gc
import json
import os
import runpy
import signal
import subprocess
import sys
from functools import cache
from importlib import import_module
from pathlib import Path

from tests.harness.waiting import PATIENCE, wait_until

ROOT = Path(__file__).resolve().parents[2]
# None of these reads a setting or makes an event loop as it is imported.
LIBRARIES = """
    autobahn.twisted.websocket confusable_homoglyphs.confusables django.contrib.admin
    django.contrib.postgres.fields django.core.handlers.asgi django.db.backends.postgresql.base
    django.db.backends.sqlite3.base django.db.migrations.executor django.test environ games.bots
    games.pairing games.review icalendar markdown_it pebble pygments.formatters
    pygments.lexers requests twisted.internet.asyncioreactor twisted.internet.endpoints
    twisted.web.http yaml diskcache h11
"""


class Forked:
    """`python SCRIPT …` or `python -c CODE …` in a session of its own, with Popen's methods."""

    def __init__(self, command, cwd, env, stdout, stderr):
        self.returncode = None
        self.pid = _ask(start=[command[1:], str(cwd), env, str(stdout), str(stderr)])

    def poll(self):
        if self.returncode is None:
            self.returncode = _ask(poll=self.pid)
        return self.returncode

    def wait(self, timeout=2 * PATIENCE):
        wait_until(lambda: self.poll() is not None, timeout)
        return self.returncode

    def send_signal(self, number):
        os.kill(self.pid, number)

    def terminate(self):
        self.send_signal(signal.SIGTERM)


@cache
def _parent():
    env = os.environ | {"PYTHONDONTWRITEBYTECODE": "", "OPENBLAS_NUM_THREADS": "1"}
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    parent = subprocess.Popen([sys.executable, "-um", __name__], cwd=ROOT, env=env, **pipes)
    atexit.register(parent.communicate)
    return parent


def _ask(**request):
    parent = _parent()
    parent.stdin.write(f"{json.dumps(request)}\n".encode())
    parent.stdin.flush()
    return json.loads(parent.stdout.readline())


def _answer_requests():
    for request in map(json.loads, sys.stdin):
        if "poll" in request:
            ended, status = os.waitpid(request["poll"], os.WNOHANG)
            print(os.waitstatus_to_exitcode(status) if ended else "null")
        elif pid := os.fork():
            wait_until(lambda: os.getsid(pid) == pid)  # Or a kill of its group would miss it.
            print(pid)
        else:
            _become(*request["start"])
            return


def _become(arguments, cwd, env, stdout, stderr):
    os.setsid()
    signal.signal(signal.SIGINT, signal.default_int_handler)  # A background job ignores it.
    os.chdir(cwd)
    os.environ.clear()
    os.environ.update(env)
    for number, path in enumerate([os.devnull, stdout, stderr]):
        with Path(path).open("a+") as file:
            os.dup2(file.fileno(), number)
    if arguments[0] == "-c":
        sys.argv = ["-c", *arguments[2:]]
        sys.modules["__main__"] = main = type(sys)("__main__")
        exec(arguments[1], vars(main))
    else:
        sys.argv = arguments
        runpy.run_path(arguments[0], run_name="__main__")


if __name__ == "__main__":
    for library in LIBRARIES.split():
        import_module(library)
    gc.freeze()
    _answer_requests()
