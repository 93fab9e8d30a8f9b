"""Getting a move out of a bot, in a worker process, from its seat's view alone."""

import asyncio
import logging
import secrets
from collections.abc import Callable
from functools import partial
from random import Random
from typing import TypeAlias

from games import bots, engine
from games.common import metrics
from games.common.redaction import RedactedError, describe_failure, redacting_errors
from games.common.workers import SPARE_CORES, WorkerPool
from games.tables.state.snapshots import Snapshot

logger = logging.getLogger(__name__)

Chooser: TypeAlias = Callable[[engine.View, tuple[engine.Event, ...], Random], engine.Action | None]

PATIENCE = 10.0  # For thinking alone: neither a worker's start nor the queue counts.
_START_SECONDS = 30.0  # Long enough for a worker to start on a busy machine.
bot_workers = WorkerPool(SPARE_CORES, niceness=5)
# Other jobs wait here, which bounds how long a working pool can take to answer.
_in_the_pool = asyncio.Semaphore(2 * bot_workers.size)


async def bot_move(table: Snapshot, seat: int, level: str) -> engine.Action | None:
    """On turn there is always a move; out of turn, a claim or none."""
    return await decide(partial(bots.choose_action, level), table, seat)


async def timeout_move(table: Snapshot, seat: int) -> engine.Action | None:
    return await decide(bots.safe_action, table, seat)


async def decide(choose: Chooser, table: Snapshot, seat: int) -> engine.Action | None:
    """Whatever goes wrong with the bot, the table gets a legal move and goes on."""
    if table.state is None:
        return None
    view, events = engine.view_of(table.state, seat), engine.visible_events(table.events, seat)
    random = Random(secrets.randbits(64))
    try:
        action = await _think(choose, view, events, random)
        if action is not None:
            engine.check_action(view, action)
        elif view.turn == seat:
            raise RedactedError("It made no move on its turn.")
    except Exception as error:
        why = error if isinstance(error, RedactedError) else describe_failure(error)
        metrics.BOT_FAILURES.inc()
        logger.error("The bot in seat %d at table %s failed: %s", seat, table.id, why)
        return bots.fallback_action(view, random) if view.turn == seat else None
    return action


async def _think(choose: Chooser, *args: object) -> engine.Action | None:
    async with _in_the_pool:
        job: asyncio.Future[engine.Action | None] = asyncio.wrap_future(
            bot_workers.submit(redacting_errors, choose, *args, seconds=PATIENCE)
        )
        # `wait` leaves the job alone if this task is cancelled. Stopping it would cost a worker.
        await asyncio.wait([job], timeout=2 * (PATIENCE + _START_SECONDS))
        if not job.done():  # Not even with a timeout, so it is the pool that is stuck.
            bot_workers.kill()
        return await job
