"""Makes the moves of bots and clocks. Leases and `seq` keep several live processes apart."""

import asyncio
import time
from contextlib import suppress

from django.utils import timezone

from games import engine
from games.common import metrics
from games.common.refusals import Refusal
from games.live import background, database
from games.live.hub import hub
from games.models import MadeBy
from games.tables import clocks
from games.tables.play import thinking, writer
from games.tables.play.playing import Move
from games.tables.state.snapshots import Snapshot

POLL_SECONDS = 0.2
MAX_THINKING = 64


def is_alive() -> bool:
    """Whether this server's runner has lately written to the database. Either process may ask."""
    return time.time() - metrics.read("fish_runner_timestamp_seconds") < 10


class Runner:
    def __init__(self) -> None:
        self.pulsed_at: float | None = None
        self._thinking: set[tuple[str, int]] = set()

    async def poll(self) -> None:
        hub.bot_is_due.clear()
        # The pulse comes first: after an outage, it puts the deadlines back.
        interval = clocks.PULSE_INTERVAL.total_seconds()
        if self.pulsed_at is None or time.monotonic() - self.pulsed_at >= interval:
            await database.call(clocks.pulse, self.pulsed_at is None)
            self.pulsed_at = time.monotonic()
            metrics.RUNNER_AT.set_to_current_time()
        if room := MAX_THINKING - len(self._thinking):
            for table in await database.call(clocks.take_due_tables, room):
                if (table.id, table.seq) not in self._thinking:
                    self._thinking.add((table.id, table.seq))
                    background.spawn(self._attend(table))
        with suppress(TimeoutError):
            async with asyncio.timeout(POLL_SECONDS):
                await hub.bot_is_due.wait()

    async def _attend(self, table: Snapshot) -> None:
        try:
            if move := await _next_move(table):
                # A stale move is simply dropped; after any other failure, the lease runs out.
                with suppress(Refusal):
                    await writer.play(move)
            else:
                await database.call(clocks.wait_for_person, table)
        finally:
            self._thinking.remove((table.id, table.seq))


async def _next_move(table: Snapshot) -> Move | None:
    def move(action: engine.Action, made_by: MadeBy) -> Move:
        data = engine.action_to_json(action)
        return Move(table.id, table.seq, data, made_by=made_by, seat=action.seat)

    if table.on_turn and table.deadline and table.deadline <= timezone.now():
        action = await thinking.timeout_move(table, table.on_turn.number)
        return move(action, MadeBy.TIMEOUT) if action else None
    for seat in clocks.bots_to_consult(table):
        if seat.bot_level and (
            action := await thinking.bot_move(table, seat.number, seat.bot_level)
        ):
            return move(action, MadeBy.BOT)
    return None


runner = Runner()
