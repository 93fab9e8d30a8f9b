"""Tasks that outlive the code that starts them, and loops that outlive their own failures."""

import asyncio
import contextvars
import logging
from collections.abc import Awaitable, Callable, Coroutine
from typing import Any

from django import db

from games.common.workers import describe_failure

logger = logging.getLogger(__name__)
_tasks: set[asyncio.Task[None]] = set()  # The event loop keeps only weak references.


def spawn(work: Coroutine[Any, Any, None]) -> asyncio.Task[None]:
    task = asyncio.get_running_loop().create_task(work, context=contextvars.Context())
    _tasks.add(task)
    task.add_done_callback(_finished)
    return task


def repeat(step: Callable[[], Awaitable[None]], pause: float) -> asyncio.Task[None]:
    async def loop() -> None:
        while True:
            try:
                await step()
            except Exception as error:
                log_failure(step.__qualname__, error)
                await asyncio.sleep(1)
            await asyncio.sleep(pause)

    return spawn(loop())


def log_failure(what: str, error: BaseException) -> None:
    if isinstance(error, db.OperationalError | db.InterfaceError):
        logger.error("%s failed, as the database is unavailable: %s", what, error)
    else:
        logger.error("%s failed: %s", what, describe_failure(error))


def _finished(task: asyncio.Task[None]) -> None:
    _tasks.discard(task)
    if not task.cancelled() and (error := task.exception()):
        log_failure("A background task", error)
