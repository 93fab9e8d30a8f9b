"""Passing one device between the people who share it. Each function takes the table locked."""

from django.db.models import Q

from games.common.refusals import Reason, Refusal
from games.engine.messages import gettext as _
from games.models import Seat
from games.tables import permissions
from games.tables.presence import leaving
from games.tables.presence.attendance import present_by_device, present_seats
from games.tables.state.changes import record_change
from games.tables.state.snapshots import Occupant, Snapshot
from games.tables.wire import announcing

NOT_YOURS = Reason("not_your_seat", _("That seat belongs to another account."), 403)


def may_hand_over(table: Snapshot, me: Occupant | None) -> Reason | None:
    """To someone else on this device, or else an absent player's seat to a bot."""
    if table.shared and table.playing and me and len(table.sharing(me)) > 1:
        return None
    return permissions.hand_over(table, me)


def hand_over(table: Snapshot, me: Occupant, number: int) -> Snapshot:
    seat = table.seats[number]
    if seat and table.shared and seat in table.sharing(me):
        return _turn_to(table, me, seat)
    if reason := permissions.hand_over(table, me):
        raise Refusal(*reason)
    return leaving.hand_over(table, me, number)


def _turn_to(table: Snapshot, me: Occupant, seat: Occupant) -> Snapshot:
    """Whoever is handed the device is back, if a bot was holding their seat."""
    if seat is not me:
        on_device = Seat.objects.filter(table=table.id, user=me.user_id, device=me.device)
        on_device.update(holding=Q(number=seat.number))
        table = record_change(table)
    return leaving.take_back(table, seat) if seat.stand_in and not seat.resigned else table


def may_bring_here(table: Snapshot, me: Occupant | None) -> Reason | None:
    if me is None or not table.playing:
        return permissions.may_play(table, me)
    elsewhere = (each for each in table.seats_of(me.user_id) if each.device != me.device)
    return None if table.shared and any(not s.resigned for s in elsewhere) else permissions.NOT_AWAY


def bring_here(table: Snapshot, me: Occupant, device: str, number: int) -> Snapshot:
    """Go on with a seat of this account whose own device has gone, or has had to log in again.

    If another device still plays the sender's seats, this one takes the new seat alone.
    """
    seat = table.seats[number]
    if seat is None or seat.user_id != me.user_id:
        raise Refusal(*NOT_YOURS)
    if seat.device == me.device:
        raise Refusal(*permissions.NOT_AWAY)
    if number in present_seats(table):
        raise Refusal("still_here", _("That player is still at the table."), 409)
    theirs = Seat.objects.filter(table=table.id, user=me.user_id)
    if not seat.device:  # The account's own seat never names a device, so this one joins it.
        theirs.filter(device=me.device).update(device="", holding=False)
    else:
        others = (seats for key, seats in present_by_device(table) if key not in ("", device))
        mirrored = any(me in seats for seats in others)
        there = {"device": device} if mirrored else {"device": me.device, "holding": False}
        theirs.filter(device=seat.device).update(**there)
    table = record_change(table)
    announcing.announce_presence(table)
    return table
