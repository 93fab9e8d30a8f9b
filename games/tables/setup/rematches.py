"""A rematch: a new table with the old one's settings and bots, and its people's seats reserved."""

from dataclasses import replace

from accounts.models import User
from games.common.blocks import kept_from
from games.models import Reservation, Seat, Status, Table
from games.tables.setup import opening, seating, starting, upkeep
from games.tables.state import loading
from games.tables.state.changes import link_rematch
from games.tables.state.snapshots import Occupant, Snapshot


def accept(old: Snapshot, me: Occupant, user_id: int) -> Snapshot:
    """Open the locked table's rematch, or sit down at it. Returns the old table, which links it."""
    new = loading.lock(old.rematch_id) if old.rematch_id else None
    if new is None or (new.status == Status.ABANDONED and new.state is None):
        Table.objects.filter(rematch_of=old.id).update(rematch_of=None)
        new = _open(old, me, user_id)
    elif new.status == Status.WAITING and not new.seat_of(user_id):
        as_before = me.number in new.open_seats and not new.seat_kept_for(user_id)
        number = me.number if as_before else None
        new = seating.join(_unlinked(new), user_id, number, as_before=as_before)
        seat = new.seat_of(user_id)
        if seat and not seat.face and me.face and me.face not in new.faces:
            new = seating.choose_face(_unlinked(new), seat, me.face)
    elif new.status != Status.WAITING:
        return old
    new = upkeep.update(new, user_id)
    if starting.is_gathered(new, user_id):
        starting.begin_locked(_unlinked(new), here=user_id)
    return link_rematch(old, new.id)


def _unlinked(new: Snapshot) -> Snapshot:
    """Or each change to it would tell the old table, which is told once at the end."""
    return replace(new, rematch_of_id=None)


def _open(old: Snapshot, me: Occupant, user_id: int) -> Snapshot:
    new = opening.create(User.objects.get(pk=user_id), old.settings)
    Seat.objects.filter(table=new.id).update(number=me.number, face=me.face)
    Seat.objects.bulk_create(
        Seat(table_id=new.id, number=seat.number, bot_level=seat.level)
        for seat in old.occupants
        if seat.level
    )
    others = Seat.objects.filter(table=old.id, user__is_active=True).exclude(user=user_id)
    others = others.exclude(user__in=kept_from([user_id]))
    Reservation.objects.bulk_create(
        Reservation(table_id=new.id, number=number, user_id=other, face=face)
        for number, other, face in others.values_list("number", "user", "face")
    )
    return seating.reseated(new, rematch_of=old.id, starts_itself=True)
