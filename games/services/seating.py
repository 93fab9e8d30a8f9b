"""Arranging a table that has not started. Each function takes the table locked."""

from django.db.models import QuerySet

from games.models import Seat, Status
from games.services import announcing, permissions, tables
from games.services.changes import record_change
from games.services.errors import Refusal
from games.services.snapshots import Snapshot

_SPARE_NUMBER = 99  # Where a seat waits during a swap, since two may never share a number.


def join(table: Snapshot, user_id: int, number: int | None) -> Snapshot:
    me = table.seat_of(user_id)
    if me and number in (None, me.number):
        return table
    if user_id in table.barred:
        raise Refusal(*permissions.BARRED)
    number = _free_seat(table, number)
    if me:
        _seat(table, me.number).update(number=number)
    else:
        tables.check_room_for_another_table(user_id)
        Seat.objects.create(table_id=table.id, number=number, user_id=user_id)
    return reseated(table)


def stand_up(table: Snapshot, user_id: int) -> Snapshot:
    """The next person becomes host if need be, and the last to leave closes the table."""
    Seat.objects.filter(table=table.id, user=user_id).delete()
    others = [person.user_id for person in table.people if person.user_id != user_id]
    if not others:
        return record_change(table, status=Status.ABANDONED, host=None)
    return reseated(table, host=others[0] if table.host_id == user_id else table.host_id)


def add_bot(table: Snapshot, level: str, number: int | None) -> Snapshot:
    sitting = None if number is None else table.seats[number]
    if sitting and sitting.level:
        _seat(table, sitting.number).update(bot_level=level)
    else:
        Seat.objects.create(table_id=table.id, number=_free_seat(table, number), bot_level=level)
    return reseated(table)


def fill(table: Snapshot, level: str) -> Snapshot:
    Seat.objects.bulk_create(
        Seat(table_id=table.id, number=number, bot_level=level) for number in table.free_seats
    )
    return reseated(table)


def remove(table: Snapshot, number: int) -> Snapshot:
    sitting = table.seats[number]
    if sitting is None:
        raise Refusal("seat_free", "Nobody is in that seat.", 409)
    if sitting.user_id == table.host_id:
        raise Refusal("own_seat", "That is your own seat. Leave the table to give it up.", 409)
    _seat(table, number).delete()
    return reseated(table, barred=[*table.barred, *filter(None, [sitting.user_id])])


def swap(table: Snapshot, number: int, other: int) -> Snapshot:
    for source, destination in ((number, _SPARE_NUMBER), (other, number), (_SPARE_NUMBER, other)):
        _seat(table, source).update(number=destination)
    return reseated(table)


def reseated(table: Snapshot, **columns: object) -> Snapshot:
    after = record_change(table, (), **tables.rating_columns(table.id), **columns)
    announcing.announce_presence(after)
    return after


def _free_seat(table: Snapshot, number: int | None) -> int:
    if not table.free_seats:
        raise Refusal(*permissions.FULL)
    if number is not None and table.seats[number]:
        raise Refusal("seat_taken", "That seat is taken. Choose a free one.", 409)
    return table.free_seats[0] if number is None else number


def _seat(table: Snapshot, number: int) -> QuerySet[Seat]:
    return Seat.objects.filter(table=table.id, number=number)
