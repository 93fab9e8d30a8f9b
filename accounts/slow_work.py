"""How a request that is slow keeps out of the way of pages."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from threading import BoundedSemaphore, Event

from django.db import connection

#: The server sets this for each request.
GIVE_UP_PLACE: ContextVar[Callable[[], object]] = ContextVar("give_up_place", default=lambda: None)
#: The server clears this while any request has a place.
NO_PAGE_IS_RUNNING = Event()
NO_PAGE_IS_RUNNING.set()
_LONGEST_PAUSE_SECONDS = 0.05


class Overloaded(Exception):
    """There is no room for this request, which is answered with 503."""


class Semaphore:
    """How many requests of one kind may wait in this process. The next is refused at once."""

    def __init__(self, count: int, refusal: Callable[[], Exception] = Overloaded) -> None:
        self._free, self._refusal = BoundedSemaphore(count), refusal

    @contextmanager
    def take(self) -> Iterator[None]:
        if not self._free.acquire(blocking=False):
            raise self._refusal()
        try:
            yield
        finally:
            self._free.release()


def step_aside() -> None:
    """The request keeps its thread, so call this inside a `Semaphore`, or some other bound."""
    GIVE_UP_PLACE.get()()
    if connection.vendor != "sqlite" and not connection.in_atomic_block:
        connection.close()  # Back to the pool, which has fewer connections than there are threads.


def let_pages_go_first() -> None:
    """Call between the steps of long work, which would take the interpreter's lock from them."""
    NO_PAGE_IS_RUNNING.wait(_LONGEST_PAUSE_SECONDS)
