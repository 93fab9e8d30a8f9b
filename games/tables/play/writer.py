"""Gathers the moves that arrive during one commit into the next, so that they share its cost."""

import asyncio
from collections.abc import Sequence

from django import db

from games.common.refusals import UNAVAILABLE, Refusal
from games.live import background, database
from games.tables.play import playing
from games.tables.play.playing import Move
from games.tables.state.snapshots import Snapshot

MAX_BATCH = 64


class Writer:
    def __init__(self) -> None:
        self._waiting: list[tuple[Move, asyncio.Future[Snapshot | Refusal]]] = []
        self._writing = False

    async def play(self, move: Move) -> Snapshot:
        """Returns once the move is committed, or raises `Refusal`."""
        future: asyncio.Future[Snapshot | Refusal] = asyncio.get_running_loop().create_future()
        self._waiting.append((move, future))
        if not self._writing:
            self._writing = True
            background.spawn(self._write_all())
        outcome = await future
        if isinstance(outcome, Refusal):
            raise outcome
        return outcome

    async def _write_all(self) -> None:
        try:
            while self._waiting:
                batch, self._waiting = self._waiting[:MAX_BATCH], self._waiting[MAX_BATCH:]
                outcomes = await _write([move for move, _ in batch])
                for (_, future), outcome in zip(batch, outcomes, strict=True):
                    if not future.cancelled():
                        future.set_result(outcome)
        finally:
            self._writing = False


async def _write(moves: Sequence[Move]) -> list[Snapshot | Refusal]:
    try:
        return await database.call_first(playing.play_all, moves)
    except Exception as error:
        if len(moves) > 1 and not isinstance(error, db.OperationalError | db.InterfaceError):
            # One table's fault must not cost the others their moves.
            return [outcome for move in moves for outcome in await _write([move])]
        background.log_failure("Storing a move", error)
        return [Refusal(*UNAVAILABLE) for _ in moves]


writer = Writer()
