"""The one thread on which sockets and the runner use the database.

Channels' own `database_sync_to_async` reconnects around every call, and shares its thread with
whatever else asks for it. This one keeps its connection, and lets moves go first.
"""

import asyncio
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Any, TypeAlias, TypeVar, TypeVarTuple

from django import db

from games.common import metrics

T = TypeVar("T")
Args = TypeVarTuple("Args")
Line: TypeAlias = deque[tuple[Future[Any], Callable[..., Any], tuple[Any, ...]]]

_thread = ThreadPoolExecutor(1, thread_name_prefix="database")
_urgent: Line = deque()
_ordinary: Line = deque()
metrics.QUEUE_DEPTH.labels("database").set_function(lambda: len(_urgent) + len(_ordinary))


def call(function: Callable[[*Args], T], *args: *Args) -> "asyncio.Future[T]":
    """Queue a call now, and await its result later if you like. Calls run in the order made."""
    return _queue(_ordinary, function, args)


def call_first(function: Callable[[*Args], T], *args: *Args) -> "asyncio.Future[T]":
    """As `call`, but ahead of those waiting, so that a crowd arriving holds up no game."""
    return _queue(_urgent, function, args)


def _queue(line: Line, function: Callable[..., T], args: tuple[Any, ...]) -> "asyncio.Future[T]":
    outcome: Future[T] = Future()
    line.append((outcome, function, args))
    _thread.submit(_run_next)
    return asyncio.wrap_future(outcome)


def _run_next() -> None:
    outcome, function, args = (_urgent or _ordinary).popleft()
    if outcome.set_running_or_notify_cancel():
        try:
            outcome.set_result(_run(function, *args))
        except Exception as error:
            outcome.set_exception(error)


def _run(function: Callable[[*Args], T], *args: *Args) -> T:
    try:
        return function(*args)
    except db.Error:
        db.connection.close()  # It may be broken; the next call opens another.
        raise
