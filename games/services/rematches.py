"""A rematch: a new table, with the old one's settings, bots and seating."""

from accounts.models import User
from games.models import Seat, Status, Table
from games.services import loading, seating, starting, tables
from games.services.changes import record_change
from games.services.snapshots import Occupant, Snapshot


def accept(old: Snapshot, me: Occupant, user_id: int) -> Snapshot:
    """Open the locked table's rematch, or sit down at it. Returns the old table, which links it."""
    new = loading.lock(old.rematch_id) if old.rematch_id else None
    if new is None or (new.status == Status.ABANDONED and new.state is None):
        Table.objects.filter(rematch_of=old.id).update(rematch_of=None)
        new = _open(old, me, user_id)
        old = record_change(old)
    elif new.status == Status.WAITING and not new.seat_of(user_id):
        new = seating.join(new, user_id, None if new.seats[me.number] else me.number)
    else:
        return old
    if not new.free_seats:
        starting.begin_locked(new)
    return old


def _open(old: Snapshot, me: Occupant, user_id: int) -> Snapshot:
    row = Table.objects.get(pk=old.id)
    new = tables.open_table(
        User.objects.get(pk=user_id),
        row.variant,
        row.seat_count,
        options=row.options,
        rated=row.opened_as_rated,
        private=row.private,
        turn_seconds=tables.DEFAULT_CLOCK if row.default_clock else row.turn_seconds,
        history=row.history,
        pace=row.pace,
    )
    Seat.objects.filter(table=new.id).update(number=me.number)
    Seat.objects.bulk_create(
        Seat(table_id=new.id, number=seat.number, bot_level=seat.level)
        for seat in old.occupants
        if seat.level
    )
    return seating.reseated(new, rematch_of=old.id)
