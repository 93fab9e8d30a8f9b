"""Processes for heavy thinking, so that it holds up neither the event loop nor the database.

Threads would not do, since they share the interpreter's lock. Workers import this module, so it
must not import Django.
"""

import multiprocessing
import os
import random
import threading
import time
import traceback
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, Future, InvalidStateError
from contextlib import suppress
from typing import Any, TypeVar
from weakref import WeakSet

from pebble import ProcessPool

from games.common.redaction import without_cards

T = TypeVar("T")

LONGEST_ANALYSIS = 60.0


class WorkerError(Exception):
    """The error that a worker raised, and where, with any card in its text blanked."""


class WorkerPool:
    """Starts on first use. A worker that dies or overruns is replaced, and only its job fails."""

    def __init__(self, size: int, niceness: int, *, one_core: bool = False) -> None:
        """`one_core` is for jobs that start threads, which would crowd out the server."""
        self.size = size
        self._manners = niceness, one_core
        self._pool: ProcessPool | None = None
        self._jobs: WeakSet[Future[Any]] = WeakSet()
        self._lock = threading.RLock()

    def submit(
        self, function: Callable[..., T], *args: object, seconds: float | None = None
    ) -> Future[T]:
        """`seconds` count from the job's start. Cancelling a job that has started stops it too."""
        with self._lock:
            if self._pool is not None and not self._pool.active:
                self.kill()  # Pebble gives up when a worker dies between jobs.
            if self._pool is None:
                self._pool = ProcessPool(
                    self.size,
                    initializer=_prepare,
                    initargs=self._manners,
                    context=multiprocessing.get_context("spawn"),
                )
            job = self._pool.schedule(function, args, timeout=seconds)
            self._jobs.add(job)
            return job

    def kill(self) -> None:
        """End every worker. Their futures fail; the next call starts new ones."""
        with self._lock:
            pool, self._pool = self._pool, None
            jobs, self._jobs = list(self._jobs), WeakSet()
        if pool is not None:
            pool.stop()  # type: ignore[no-untyped-call]
            threading.Thread(target=pool.join, daemon=True).start()
        for job in jobs:
            with suppress(InvalidStateError):
                job.set_exception(BrokenExecutor("The workers were stopped."))


_SPARE_CORES = min(4, max(1, (os.cpu_count() or 1) - 1))
bot_workers = WorkerPool(_SPARE_CORES, niceness=5)
_analysis_workers = WorkerPool(_SPARE_CORES, niceness=10)


def analyse(function: Callable[..., T], *args: object) -> Future[T]:
    """Run a pure, picklable function apart from the bots, and at a lower priority."""
    return _analysis_workers.submit(function, *args, seconds=LONGEST_ANALYSIS)


def unless_late(deadline: float, function: Callable[..., T], *args: object) -> T:
    """Call a function discreetly, unless whoever wanted it has stopped waiting."""
    if time.time() > deadline:
        raise TimeoutError
    return discreetly(function, *args)


def discreetly(function: Callable[..., T], *args: object) -> T:
    """Call a function that sees hidden cards, so that its failure is safe to log."""
    try:
        return function(*args)
    except Exception as error:
        summary = describe_failure(error)
    raise WorkerError(summary)


def describe_failure(error: BaseException) -> str:
    message = without_cards("".join(traceback.format_exception_only(error)).strip())
    return f"{message} at\n{''.join(traceback.format_tb(error.__traceback__))}"


def _prepare(niceness: int, one_core: bool) -> None:
    os.environ["OPENBLAS_NUM_THREADS"] = "1"
    if hasattr(os, "nice"):
        os.nice(niceness)
    if one_core and hasattr(os, "sched_setaffinity"):
        os.sched_setaffinity(0, [random.choice(list(os.sched_getaffinity(0)))])
    threading.Thread(target=_exit_with_parent, daemon=True).start()


def _exit_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)
