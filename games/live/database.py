"""The one thread on which sockets and the runner use the database.

Channels' own `database_sync_to_async` reconnects around every call, and shares its thread with
whatever else asks for it. This one keeps its connection, and serves calls in the order made.
"""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar, TypeVarTuple

from django import db

T = TypeVar("T")
Args = TypeVarTuple("Args")

_thread = ThreadPoolExecutor(1, thread_name_prefix="database")


def call(function: Callable[[*Args], T], *args: *Args) -> "asyncio.Future[T]":
    """Queue a call now, and await its result later if you like."""
    return asyncio.get_running_loop().run_in_executor(_thread, lambda: _run(function, *args))


def _run(function: Callable[[*Args], T], *args: *Args) -> T:
    try:
        return function(*args)
    except db.Error:
        db.connection.close()  # It may be broken; the next call opens another.
        raise
