"""Waiting for the analysis workers, with a bound on how much can be queued for them."""

from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import contextmanager
from threading import BoundedSemaphore
from typing import TypeVar

from django.db import connection

from games.services import workers
from games.services.errors import Reason, Refusal

T = TypeVar("T")

BUSY = Reason("busy", "The site is thinking about other games. Try again in a moment.", 503)


class Places:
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
    """Raises `TimeoutError` after so many seconds, and takes the job off the queue."""
    try:
        future: Future[T] = workers.analyse(workers.discreetly, function, *args)
    except RuntimeError:  # The process is shutting down, and its workers take no more.
        raise Refusal(*BUSY) from None
    release_connection()
    try:
        return future.result(seconds)
    finally:
        future.cancel()


def release_connection() -> None:
    """Call before waiting: live tables need the pool's connections more."""
    if not connection.in_atomic_block:
        connection.close()
