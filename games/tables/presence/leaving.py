"""Leaving a game, and coming back to it. Each function takes the table locked."""

from django.utils import timezone

from games.common.refusals import Refusal
from games.engine.messages import gettext as _
from games.models import Ending, Seat, Status
from games.tables import clocks
from games.tables.outcome import ending, judging
from games.tables.presence import pausing
from games.tables.presence.attendance import present_seats
from games.tables.setup import seating
from games.tables.state.changes import record_change
from games.tables.state.snapshots import Occupant, Snapshot


def leave(table: Snapshot, me: Occupant) -> Snapshot:
    """Free a seat before the start; after it, resign, and a bot plays the hand out."""
    if table.status == Status.WAITING and me.user_id is not None:
        return seating.free_device(table, me) if me.device else seating.stand_up(table, me.user_id)
    others_play_on = any(not p.resigned for p in table.people if p.number != me.number)
    if me.took_over_from:  # The bot has its seat back, and nothing changes for the others.
        bot = {"user": None, "bot_level": me.took_over_from, "took_over_from": ""}
        table = _change_seat(table, me, stand_in=False, timeouts=0, face="", **bot)
    elif others_play_on or me.number not in judging.won_by_resignation(table):
        table = _change_seat(table, me, resigned=True, resigned_seq=table.seq, stand_in=True)
    if not others_play_on:
        return ending.end_early(table, Ending.RESIGNATION)
    return pausing.wait_if_only_bots_play(pausing.update_request(table))


def hand_over(table: Snapshot, me: Occupant, number: int) -> Snapshot:
    seat = table.seats[number]
    if seat is None or seat.bot_level:
        raise Refusal("nobody_away", _("A bot is already playing that seat."), 409)
    if seat is me or number in present_seats(table):
        raise Refusal("still_here", _("That player is still at the table."), 409)
    return _stand_in(table, seat)


def stand_in_is_overdue(table: Snapshot) -> bool:
    """The table need not be locked for this."""
    due = clocks.stand_in_due_at(table)
    return due is not None and due <= timezone.now() and bool(present_seats(table))


def stand_in_if_overdue(table: Snapshot) -> Snapshot:
    if table.on_turn and stand_in_is_overdue(table):
        return _stand_in(table, table.on_turn)
    return table


def take_back(table: Snapshot, me: Occupant) -> Snapshot:
    return _change_seat(table, me, stand_in=False, timeouts=0)


def take_win(table: Snapshot, me: Occupant) -> Snapshot:
    table = take_back(table, me) if me.stand_in else table
    return ending.end_early(table, Ending.RESIGNATION)


def _stand_in(table: Snapshot, seat: Occupant) -> Snapshot:
    if pausing.is_last_to_play(table, seat):
        return pausing.wait_for(table, [seat])
    return _change_seat(table, seat, stand_in=True)


def _change_seat(table: Snapshot, seat: Occupant, **columns: object) -> Snapshot:
    Seat.objects.filter(table=table.id, number=seat.number).update(**columns)
    return record_change(table)
