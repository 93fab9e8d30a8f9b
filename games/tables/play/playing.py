"""The one way in for a move, whether a socket, the API, a bot or a clock sends it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from typing import NamedTuple

from django.db import connection, transaction
from django.utils import timezone

from games import engine
from games.common.refusals import NO_SUCH_TABLE, Reason, Refusal
from games.engine.messages import gettext as _
from games.live import notices
from games.models import Action, MadeBy, Seat, Table
from games.tables import clocks, days, permissions
from games.tables.outcome import ending
from games.tables.presence import pausing
from games.tables.state import cache, loading
from games.tables.state.snapshots import Occupant, Snapshot, shown_part
from games.tables.wire import announcing

TIMEOUTS_BEFORE_A_STAND_IN = 2
STALE = Reason(
    "stale", _("The game has moved on. Look at the table again, then make your move."), 409
)
NO_SEQ = Reason("malformed_action", _('A move needs the "seq" of the view that it answers.'))

_INSERT_ACTION = f"""
    INSERT INTO {Action._meta.db_table} (table_id, seq, data, made_by, made_at)
    VALUES (%s, %s, %s, %s, %s)
"""
_UPDATE_TABLE = f"""
    UPDATE {Table._meta.db_table}
    SET seq = %s, moved_seq = %s, moved_at = %s, active_at = %s, turn = %s,
        deadline = %s, due_at = %s, extended = %s, resting = false
    WHERE id = %s
"""


@dataclass(frozen=True, slots=True)
class Move:
    """`seq` and `action` are unchecked JSON. A person is known by `user_id`, a bot by `seat`."""

    table_id: str
    seq: object
    action: object
    user_id: int | None = None
    made_by: MadeBy = MadeBy.PERSON
    seat: int | None = None
    device: str = ""


class _Played(NamedTuple):
    table: Snapshot  # after the move
    action: engine.Action
    events: tuple[engine.Event, ...]
    made_by: MadeBy
    changed_seat: Occupant | None
    before: Snapshot


def play(
    table_id: str, user_id: int | None, seq: object, action: object, device: str = ""
) -> Snapshot:
    """A person's move. Returns once it is committed, or raises `Refusal`."""
    (outcome,) = play_all([Move(table_id, seq, action, user_id, device=device)])
    if isinstance(outcome, Refusal):
        raise outcome
    return outcome


@transaction.atomic
def play_all(moves: Sequence[Move]) -> list[Snapshot | Refusal]:
    """Play moves in order, at any tables, under one commit. A refused move spoils no other."""
    tables = loading.lock_all({move.table_id for move in moves})
    now = timezone.now()
    attempts: list[_Played | Refusal] = []
    for move in moves:
        try:
            played = _work_out(tables.get(move.table_id), move, now)
        except Refusal as refusal:
            attempts.append(refusal)
        else:
            attempts.append(played)
            tables[move.table_id] = played.table
    _store([attempt for attempt in attempts if isinstance(attempt, _Played)])
    return [_follow_up(each) if isinstance(each, _Played) else each for each in attempts]


def _work_out(table: Snapshot | None, move: Move, now: datetime) -> _Played:
    if table is None:
        raise Refusal(*NO_SUCH_TABLE)
    mover = _mover(table, move, now)
    # Finished by an earlier move of this batch, a table is still marked as playing.
    if table.state is None or table.state.finished:
        raise Refusal(*STALE)
    try:
        action = engine.action_from_json(move.action, mover.number)
        state, events = engine.apply(table.state, action)
    except engine.EngineError as error:
        raise Refusal(error.code, error.message) from None
    seat, pause = _after_moving(mover, move.made_by), table.pause
    if seat.stand_in and not mover.stand_in and pausing.is_last_to_play(table, mover):
        seat, pause = replace(seat, stand_in=False), pausing.waiting_for([mover])
    after = replace(
        table,
        seq=table.seq + 1,
        seats=tuple(seat if each is mover else each for each in table.seats),
        state=state,
        events=table.events + events,
        moves=table.moves + 1,
        makers=(*table.makers, move.made_by.value),
        moved_seq=table.seq + 1,
        moved_at=now,
        active_at=now,
        deadline=None,
        extended=False,
        pause=None if state.finished else pause,
    )
    if deadline := clocks.fresh_deadline(after, now):
        if table.deadline and mover is not table.on_turn:
            # A claim out of turn takes nothing from the player on turn, who may be mid-claim too.
            after = replace(after, deadline=max(deadline, table.deadline), extended=table.extended)
        else:
            after = replace(after, deadline=deadline)
    return _Played(after, action, events, move.made_by, None if seat is mover else seat, table)


def _mover(table: Snapshot, move: Move, now: datetime) -> Occupant:
    """The seat that moves, if it may, and if nothing has been played since the `seq` it saw."""
    if move.seat is None:
        seat = table.seat_played_by(move.user_id, move.device)
        if reason := permissions.may_play(table, seat):
            raise Refusal(*reason)
    else:
        seat = table.seats[move.seat]
        # While the bot thought, the seat's owner may have come back, or the clock been lengthened.
        if move.made_by == MadeBy.TIMEOUT:
            still_called_for = table.deadline is not None and table.deadline <= now
        else:
            still_called_for = seat is not None and seat.bot_level is not None
        if not (table.playing and still_called_for):
            raise Refusal(*STALE)
    if type(move.seq) is not int:
        raise Refusal(*NO_SEQ)
    if seat is None or not table.moved_seq <= move.seq <= table.seq:
        raise Refusal(*STALE)
    if table.shared and move.seat is None and table.changed_since(move.seq, [shown_part(seat)]):
        raise Refusal(*STALE)  # It was meant for the seat that the device showed before.
    if table.paused:  # Last, so that the copy of a move that was made is still told so.
        raise Refusal(*permissions.PAUSED)
    return seat


def _after_moving(seat: Occupant, made_by: MadeBy) -> Occupant:
    if made_by == MadeBy.TIMEOUT:
        timeouts = seat.timeouts + 1
        return replace(seat, timeouts=timeouts, stand_in=timeouts >= TIMEOUTS_BEFORE_A_STAND_IN)
    if made_by == MadeBy.PERSON and (seat.timeouts or seat.stand_in):
        return replace(seat, timeouts=0, stand_in=False)
    return seat


def _store(moves: Sequence[_Played]) -> None:
    """In plain SQL, since building these with the ORM costs more than all else in a move."""
    stored = connection.ops.adapt_datetimefield_value
    actions, tables = [], {}
    for table, action, _events, made_by, *_rest in moves:
        at, turn = stored(table.moved_at), table.on_turn.number if table.on_turn else None
        data = notices.to_text(engine.action_to_json(action))
        actions.append((table.id, table.seq, data, made_by.value, at))
        times = stored(table.deadline), stored(clocks.due_at(table)), table.extended
        tables[table.id] = (table.seq, table.seq, at, at, turn, *times, table.id)
    if actions:
        with connection.cursor() as cursor:
            cursor.executemany(_INSERT_ACTION, actions)
            cursor.executemany(_UPDATE_TABLE, list(tables.values()))


def _follow_up(played: _Played) -> Snapshot:
    table, seat = played.table, played.changed_seat
    if seat:
        row = Seat.objects.filter(table=table.id, number=seat.number)
        row.update(timeouts=seat.timeouts, stand_in=seat.stand_in)
    if table.paused:
        Table.objects.filter(pk=table.id).update(**pausing.columns(table.pause))
    if table.on_turn is None:
        Table.objects.filter(pk=table.id).update(status=ending.store_result(table))
        table = loading.read(table.id, table)
    if (table.paused or not table.playing) and not table.private:
        notices.announce_lobby_change()
    cache.remember(table)
    only_moved = table.playing and seat is None
    announcing.announce_change(table, played.events, played.made_by, only_moved)
    days.follow(played.before, table)
    return pausing.end_if_won(table) if table.paused else table
