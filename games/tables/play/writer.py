"""Gathers the moves that arrive during one commit into the next, so that they share its cost."""

from games.common import metrics
from games.live.batches import Batcher
from games.tables.play import playing
from games.tables.play.playing import Move
from games.tables.state.snapshots import Snapshot

_moves: Batcher[Move, Snapshot] = Batcher(
    "moves", playing.play_all, size=64, room=4096, urgent=True
)


async def play(move: Move) -> Snapshot:
    """Returns once the move is committed, or raises `Refusal`."""
    with metrics.MOVE_SECONDS.time():
        return await _moves.submit(move)
