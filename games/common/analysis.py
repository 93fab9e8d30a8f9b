"""Waiting for the analysis workers, with a bound on how much can be queued for them."""

import logging
import signal
import time
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, Future
from contextlib import contextmanager
from threading import BoundedSemaphore
from typing import TypeVar

from django.db import connection
from pebble import ProcessExpired

from games.common import workers
from games.common.refusals import Reason, Refusal
from games.engine.messages import gettext as _

logger = logging.getLogger(__name__)

T = TypeVar("T")

BUSY = Reason("busy", _("The site is thinking about other games. Try again in a moment."), 503)
#: A worker was killed, or the machine was too slow. The same job may well succeed next time.
CUT_SHORT = (ProcessExpired, TimeoutError)


class Semaphore:
    """How many requests of one kind may wait in this process. The next is refused at once."""

    def __init__(self, count: int) -> None:
        self._free = BoundedSemaphore(count)

    @contextmanager
    def take(self) -> Iterator[None]:
        if not self._free.acquire(blocking=False):
            raise Refusal(*BUSY)
        try:
            yield
        finally:
            self._free.release()


def compute(seconds: float, function: Callable[..., T], *args: object) -> T:
    """Stops the job after so many seconds, and raises `TimeoutError`.

    Refuses as busy when the job is not at fault: it never got a worker, or the site is stopping.
    """
    deadline = time.time() + seconds
    try:
        future: Future[T] = workers.analyse(workers.unless_late, deadline, function, *args)
    except RuntimeError:  # The workers take no more.
        raise Refusal(*BUSY) from None
    release_connection()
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


def release_connection() -> None:
    """Call before waiting: live tables need the pool's connections more."""
    if not connection.in_atomic_block:
        connection.close()
