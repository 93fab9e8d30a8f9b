"""Processes for heavy thinking, so that it holds up neither the event loop nor the database.

Threads would not do, since they share the interpreter's lock. Workers import this module, so it
must not import Django.
"""

import multiprocessing
import os
import threading
import time
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, Future, InvalidStateError
from contextlib import suppress
from typing import Any, TypeVar
from weakref import WeakSet

from pebble import ProcessPool

from games.common.redaction import redacting_errors

T = TypeVar("T")

SPARE_CORES = min(4, max(1, (os.cpu_count() or 1) - 1))
_pools: WeakSet["WorkerPool"] = WeakSet()


class WorkerPool:
    """Starts on first use. A worker that dies or overruns is replaced, and only its job fails."""

    def __init__(self, size: int, niceness: int) -> None:
        self.size, self._niceness = size, niceness
        self._pool: ProcessPool | None = None
        self._jobs: WeakSet[Future[Any]] = WeakSet()
        self._lock = threading.RLock()
        _pools.add(self)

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
                    initargs=[self._niceness],
                    context=multiprocessing.get_context("spawn"),
                )
            job = self._pool.schedule(function, args, timeout=seconds)
            self._jobs.add(job)
            return job

    def kill(self, *, wait: bool = False) -> None:
        """End every worker. Their futures fail; the next call starts new ones."""
        with self._lock:
            pool, self._pool = self._pool, None
            jobs, self._jobs = list(self._jobs), WeakSet()
        if pool is not None:
            pool.stop()  # type: ignore[no-untyped-call]
            joining = threading.Thread(target=pool.join, daemon=True)
            joining.start()
            joining.join(None if wait else 0)
        for job in jobs:
            with suppress(InvalidStateError):
                job.set_exception(BrokenExecutor("The workers were stopped."))


def kill_all() -> None:
    """Before a process exits, or a worker that is still starting would find its locks gone."""
    for pool in _pools:
        pool.kill(wait=True)


def unless_late(deadline: float, function: Callable[..., T], *args: object) -> T:
    """Call a function in a worker, unless whoever wanted it has stopped waiting."""
    if time.time() > deadline:
        raise TimeoutError
    return redacting_errors(function, *args)


def exit_with_parent(tidy: Callable[[], object] = lambda: None) -> None:
    """End this process when the one that started it ends, however that does."""

    def watch() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            tidy()
            os._exit(0)

    threading.Thread(target=watch, daemon=True).start()


def _prepare(niceness: int) -> None:
    os.environ["OPENBLAS_NUM_THREADS"] = "1"
    if hasattr(os, "nice"):
        os.nice(niceness)
    exit_with_parent()
