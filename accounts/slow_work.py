"""How a request that is slow keeps out of the way of pages."""

from collections.abc import Callable
from contextvars import ContextVar
from threading import Event

from django.db import connection

#: The server sets this for each request.
GIVE_UP_PLACE: ContextVar[Callable[[], object]] = ContextVar("give_up_place", default=lambda: None)
#: The server clears this while any request has a place.
NO_PAGE_IS_RUNNING = Event()
NO_PAGE_IS_RUNNING.set()
_LONGEST_PAUSE_SECONDS = 0.05


class Overloaded(Exception):
    """There is no room for this request, which is answered with 503."""


def step_aside() -> None:
    """The request keeps its thread, so the caller must bound how many can be waiting."""
    GIVE_UP_PLACE.get()()
    if connection.vendor != "sqlite" and not connection.in_atomic_block:
        connection.close()  # Back to the pool, which has fewer connections than there are threads.


def let_pages_go_first() -> None:
    """Call between the steps of long work, which would take the interpreter's lock from them."""
    NO_PAGE_IS_RUNNING.wait(_LONGEST_PAUSE_SECONDS)
