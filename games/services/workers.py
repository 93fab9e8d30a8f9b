"""Processes for heavy thinking, so that it holds up neither the event loop nor the database.

Threads would not do, since they share the interpreter's lock. Workers import this module, so it
must not import Django.
"""

import multiprocessing
import os
import signal
import threading
import traceback
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor
from typing import TypeVar

T = TypeVar("T")


class WorkerError(Exception):
    """The kind of error that a worker raised, and where; not its text, which may name a card."""


class WorkerPool:
    """Starts on first use, and again after a worker dies."""

    def __init__(self, size: int, niceness: int) -> None:
        self.size = size
        self._niceness = niceness
        self._executor: ProcessPoolExecutor | None = None
        self._lock = threading.Lock()

    def submit(self, function: Callable[..., T], *args: object) -> Future[T]:
        with self._lock:
            if self._executor is not None:
                try:
                    return self._executor.submit(function, *args)
                except BrokenExecutor:
                    self._executor.shutdown(wait=False)
            context = multiprocessing.get_context("spawn")
            self._executor = ProcessPoolExecutor(self.size, context, _prepare, (self._niceness,))
            return self._executor.submit(function, *args)

    def kill(self) -> None:
        """End workers that no longer answer. Their futures fail; the next call starts afresh."""
        with self._lock:
            executor, self._executor = self._executor, None
        if executor is not None:
            for process in list(executor._processes.values()):  # public only from Python 3.14
                process.kill()
            executor.shutdown(wait=False)


_SPARE_CORES = min(4, max(1, (os.cpu_count() or 1) - 1))
bot_workers = WorkerPool(_SPARE_CORES, niceness=5)
_analysis_workers = WorkerPool(_SPARE_CORES, niceness=10)


def analyse(function: Callable[..., T], *args: object) -> Future[T]:
    """Run a pure, picklable function apart from the bots, and at a lower priority."""
    return _analysis_workers.submit(function, *args)


def discreetly(function: Callable[..., T], *args: object) -> T:
    """Call a function that sees hidden cards, so that its failure is safe to log."""
    try:
        return function(*args)
    except Exception as error:
        summary = describe_failure(error)
    raise WorkerError(summary)


def describe_failure(error: BaseException) -> str:
    return f"{type(error).__name__} at\n{''.join(traceback.format_tb(error.__traceback__))}"


def _prepare(niceness: int) -> None:
    os.environ["OPENBLAS_NUM_THREADS"] = "1"
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the server to handle.
    if hasattr(os, "nice"):
        os.nice(niceness)
    threading.Thread(target=_exit_with_parent, daemon=True).start()


def _exit_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)
