"""The one thread on which sockets and the runner use the database.

Channels' own `database_sync_to_async` reconnects around every call, and shares its thread with
whatever else asks for it. This one keeps its connection, and lets moves go first.

On SQLite it takes turns with the event loop. Side by side, the two would pass the interpreter's
lock back and forth at every query and every write to a socket, which costs more than the work.
"""

import asyncio
from collections import deque
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import cache
from typing import Any, TypeAlias, TypeVar, TypeVarTuple

from django import db

from games.common import metrics
from games.live import background

T = TypeVar("T")
Args = TypeVarTuple("Args")
Line: TypeAlias = deque[tuple[asyncio.Future[Any], Callable[..., Any], tuple[Any, ...]]]

LONGEST_STANDSTILL = 0.025  # A call that takes longer is waiting for something.
ROUNDS_BETWEEN_CALLS = 4  # Of the event loop: enough to send an update, and to read a move.
MOST_URGENT_IN_A_ROW = 3  # So that no rate of moves can stop the heartbeats.

_thread = ThreadPoolExecutor(1, thread_name_prefix="database")
_urgent: Line = deque()
_ordinary: Line = deque()
_working: asyncio.Task[None] | None = None
metrics.watch(metrics.QUEUE_DEPTH.labels("database"), lambda: len(_urgent) + len(_ordinary))


def call(function: Callable[[*Args], T], *args: *Args) -> "asyncio.Future[T]":
    """Queue a call now, and await its result later if you like. Calls run in the order made."""
    return _queue(_ordinary, function, args)


def call_first(function: Callable[[*Args], T], *args: *Args) -> "asyncio.Future[T]":
    """As `call`, but ahead of those waiting, so that a crowd arriving holds up no game."""
    return _queue(_urgent, function, args)


def _queue(line: Line, function: Callable[..., T], args: tuple[Any, ...]) -> "asyncio.Future[T]":
    global _working
    outcome: asyncio.Future[T] = asyncio.get_running_loop().create_future()
    line.append((outcome, function, args))
    if _working is None or _working.done():
        _working = background.spawn(_work())
    return outcome


async def _work() -> None:
    overtakings = 0
    while _urgent or _ordinary:
        line = _urgent if _urgent and overtakings < MOST_URGENT_IN_A_ROW else _ordinary
        overtakings = overtakings + 1 if line is _urgent and _ordinary else 0
        outcome, function, args = line.popleft()
        if not outcome.cancelled():
            await _carry_out(outcome, function, args)
            for _ in range(ROUNDS_BETWEEN_CALLS):
                await asyncio.sleep(0)


async def _carry_out(
    outcome: asyncio.Future[T], function: Callable[..., T], args: tuple[Any, ...]
) -> None:
    job = _thread.submit(_run, function, *args)
    if _on_sqlite():  # While a database server answers, the loop may as well work.
        with suppress(TimeoutError):
            job.exception(LONGEST_STANDSTILL)
    if not job.done():
        with suppress(Exception):
            await asyncio.wrap_future(job)
    if outcome.cancelled():
        return
    if error := job.exception():
        outcome.set_exception(error)
    else:
        outcome.set_result(job.result())


@cache
def _on_sqlite() -> bool:
    return db.connection.vendor == "sqlite"


def _run(function: Callable[[*Args], T], *args: *Args) -> T:
    try:
        return function(*args)
    except db.Error:
        db.connection.close()  # It may be broken; the next call opens another.
        raise
