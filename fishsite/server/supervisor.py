"""Starts the site's processes, starts either again if it dies, and takes both with it as it ends.

They are forked, so that they share what has been imported and start in a moment. This process must
therefore have no thread, no event loop and no connection to the database.
"""

import gc
import logging
import multiprocessing
import os
import shutil
import signal
import time
from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import partial
from multiprocessing.connection import Connection, wait
from typing import TypeAlias

from django.conf import settings
from prometheus_client.multiprocess import mark_process_dead

from games.common import workers

logger = logging.getLogger(__name__)

#: Serves until it is stopped, and calls its argument once it is listening.
Main: TypeAlias = Callable[[Callable[[], None]], None]

STEADY_SECONDS = 10  # A process that dies sooner waits twice as long as the last one did.
SHORTEST_PAUSE, LONGEST_PAUSE = 0.1, 5.0
SECONDS_TO_STOP = 5


class StartFailed(Exception):
    """Its argument is the name of the process."""


class Child:
    def __init__(self, name: str, main: Main) -> None:
        self.name, self._main, self._pause = name, main, SHORTEST_PAUSE
        self._start()

    def _start(self) -> None:
        self._ready, says_ready = multiprocessing.Pipe(duplex=False)
        fork = multiprocessing.get_context("fork")
        self.process = fork.Process(target=self._run, args=[says_ready], name=self.name)
        with says_ready:
            self.process.start()
        self._started_at = time.monotonic()

    def _run(self, says_ready: Connection) -> None:
        signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is the supervisor's to handle.
        signal.signal(signal.SIGTERM, signal.SIG_DFL)
        workers.exit_with_parent(partial(shutil.rmtree, settings.RUN_DIR, ignore_errors=True))
        with suppress(OSError):  # A full disk need not keep the site down.
            (settings.RUN_DIR / f"{self.name}.pid").write_text(str(os.getpid()))
        self._main(partial(says_ready.send, True))
        workers.kill_all()

    def wait_until_ready(self) -> None:
        try:
            self._ready.recv()
        except EOFError:
            self.process.join()  # It is still saying why.
            raise StartFailed(self.name) from None

    def restart(self) -> None:
        self.process.join()
        logger.error("The %s process ended (%s). Restarting it.", self.name, self.process.exitcode)
        mark_process_dead(self.process.pid)  # type: ignore[no-untyped-call]
        was_steady = time.monotonic() - self._started_at > STEADY_SECONDS
        self._pause = SHORTEST_PAUSE if was_steady else min(2 * self._pause, LONGEST_PAUSE)
        time.sleep(self._pause)
        self._start()


def supervise(mains: Mapping[str, Main], on_ready: Callable[[], None]) -> None:
    """Returns after SIGTERM or Ctrl+C. Raises `StartFailed` if a first start fails."""
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    gc.freeze()  # A collection in a child would write to every shared page, and so copy it.
    children: list[Child] = []
    try:
        with suppress(KeyboardInterrupt):
            children.extend(Child(name, main) for name, main in mains.items())
            for child in children:
                child.wait_until_ready()
            on_ready()
            while ended := wait([child.process.sentinel for child in children]):
                next(child for child in children if child.process.sentinel in ended).restart()
    finally:
        _stop(children)


def _stop(children: list[Child]) -> None:
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, signal.SIG_IGN)
    deadline = time.monotonic() + SECONDS_TO_STOP
    for child in children:
        child.process.terminate()
    for child in children:
        child.process.join(max(0, deadline - time.monotonic()))
        child.process.kill()
