"""Tasks that outlive the code that starts them, and loops that outlive their own failures."""

import asyncio
import contextvars
import logging
from collections.abc import Awaitable, Callable, Coroutine
from typing import Any

from django import db

from games.common import metrics
from games.common.redaction import describe_failure

logger = logging.getLogger(__name__)

BUSY_SHARE = 0.2  # of a core
LONGEST_PUT_OFF_SECONDS = 600  # So that a site which is always busy still gets on.

_tasks: set[asyncio.Task[Any]] = set()  # The event loop keeps only weak references.


def spawn(work: Coroutine[Any, Any, object]) -> asyncio.Task[Any]:
    task = asyncio.get_running_loop().create_task(work, context=contextvars.Context())
    _tasks.add(task)
    task.add_done_callback(_finished)
    return task


def repeat(step: Callable[[], Awaitable[object]], pause: float) -> asyncio.Task[None]:
    async def loop() -> None:
        while True:
            try:
                await step()
            except Exception as error:
                log_failure(step.__qualname__, error)
                await asyncio.sleep(1)
            await asyncio.sleep(pause)

    return spawn(loop())


async def quiet_spell() -> None:
    """Wait for a second in which this server's processes have had little to do."""
    for _ in range(LONGEST_PUT_OFF_SECONDS):
        await asyncio.sleep(1)
        if metrics.read("fish_cpu_cores") < BUSY_SHARE:
            return


def log_failure(what: str, error: BaseException) -> None:
    if isinstance(error, db.OperationalError | db.InterfaceError):
        logger.error("%s failed, as the database is unavailable: %s", what, error)
    else:
        logger.error("%s failed: %s", what, describe_failure(error))


def _finished(task: asyncio.Task[Any]) -> None:
    _tasks.discard(task)
    if not task.cancelled() and (error := task.exception()):
        log_failure("A background task", error)
