"""Waiting for the analysis workers, with a bound on how much can be queued for them."""

import logging
import signal
import time
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, Future
from typing import TypeVar

from pebble import ProcessExpired

from accounts import slow_work
from games.common.refusals import Reason, Refusal
from games.common.workers import SPARE_CORES, WorkerPool, unless_late
from games.engine.messages import gettext as _

logger = logging.getLogger(__name__)

T = TypeVar("T")

BUSY = Reason("busy", _("The site is thinking about other games. Try again in a moment."), 503)
#: A worker was killed, or the machine was too slow. The same job may well succeed next time.
CUT_SHORT = (ProcessExpired, TimeoutError)
LONGEST_SECONDS = 60.0

_workers = WorkerPool(SPARE_CORES, niceness=10)


class Semaphore(slow_work.Semaphore):
    def __init__(self, count: int) -> None:
        super().__init__(count, lambda: Refusal(*BUSY))


def submit(function: Callable[..., T], *args: object) -> Future[T]:
    """Run a pure, picklable function apart from the bots, and at a lower priority."""
    return _workers.submit(function, *args, seconds=LONGEST_SECONDS)


def compute(seconds: float, function: Callable[..., T], *args: object) -> T:
    """Stops the job after so many seconds, and raises `TimeoutError`.

    Refuses as busy when the job is not at fault: it never got a worker, or the site is stopping.
    """
    deadline = time.time() + seconds
    try:
        future: Future[T] = submit(unless_late, deadline, function, *args)
    except RuntimeError:  # The workers take no more.
        raise Refusal(*BUSY) from None
    slow_work.step_aside()
    try:
        return future.result(seconds)
    except TimeoutError:
        # A job that is still queued lapses by itself. Cancelling it would cost a worker.
        if not future.running() and not future.done():
            raise Refusal(*BUSY) from None
        future.cancel()
        raise
    except ProcessExpired as error:
        if abs(error.exitcode) != signal.SIGTERM:
            raise
        raise Refusal(*BUSY) from None
    except BrokenExecutor:
        logger.warning("The analysis workers were lost. The next job starts new ones.")
        raise Refusal(*BUSY) from None
