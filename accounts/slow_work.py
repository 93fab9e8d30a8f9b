"""A request that waits for something slow first lets another have its place."""

from collections.abc import Callable
from contextvars import ContextVar

from django.db import connection

#: The server sets this for each request.
GIVE_UP_PLACE: ContextVar[Callable[[], object]] = ContextVar("give_up_place", default=lambda: None)


class Overloaded(Exception):
    """There is no room for this request, which is answered with 503."""


def step_aside() -> None:
    """The request keeps its thread, so the caller must bound how many can be waiting."""
    GIVE_UP_PLACE.get()()
    if connection.vendor != "sqlite" and not connection.in_atomic_block:
        connection.close()  # Back to the pool, which has fewer connections than there are threads.
