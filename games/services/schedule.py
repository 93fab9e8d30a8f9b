"""When a turn times out, and when the runner should next look at a table."""

from datetime import datetime, timedelta

from games.models import Pace
from games.services.snapshots import Occupant, Snapshot

CLAIM_EXTENSION = timedelta(minutes=1)
SECONDS_BEFORE_A_BOT_MOVES: dict[str, float] = {
    Pace.SLOW: 4.5,
    Pace.NORMAL: 2.6,
    Pace.FAST: 1.2,
    Pace.INSTANT: 0,
}


def fresh_deadline(table: Snapshot, now: datetime) -> datetime | None:
    """The deadline of a turn that begins now. Bots have none."""
    on_turn = table.on_turn
    if on_turn is None or on_turn.bot_level or table.turn_seconds is None:
        return None
    return now + timedelta(seconds=table.turn_seconds)


def bots_to_consult(table: Snapshot) -> list[Occupant]:
    """Bots that may act now: any that could claim out of turn, then the one on turn."""
    on_turn, state = table.on_turn, table.state
    if on_turn is None or state is None:
        return []
    seats = [on_turn]
    if table.rules.claim_anytime:
        seats[:0] = [s for s in table.occupants if s is not on_turn and state.hands[s.number]]
    return [seat for seat in seats if seat.bot_level]


def due_at(table: Snapshot) -> datetime | None:
    if not bots_to_consult(table):
        return table.deadline
    return table.moved_at + timedelta(seconds=SECONDS_BEFORE_A_BOT_MOVES[table.pace])
