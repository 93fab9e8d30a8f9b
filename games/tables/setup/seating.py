"""Arranging a table that has not started. Each function takes the table locked."""

from collections.abc import Sequence

from django.db import transaction
from django.db.models import F, QuerySet
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.common.refusals import Refusal
from games.models import Reservation, Seat, Status, Table
from games.tables import permissions
from games.tables.setup import companions, hosts, newcomers, opening, privacy
from games.tables.setup.table_settings import TableSettings
from games.tables.state import loading
from games.tables.state.changes import record_change, record_seating
from games.tables.state.snapshots import Occupant, Snapshot
from games.tables.wire import announcing

_SPARE_NUMBER = 99  # Where a seat waits during a swap, since two may never share a number.


def join(
    table: Snapshot, user_id: int, number: int | None, *, as_before: bool = False, device: str = ""
) -> Snapshot:
    """`as_before` is for a player who takes, at a rematch, the seat that they had."""
    me, kept = table.seat_played_by(user_id, device), table.seat_kept_for(user_id)
    if me and number in (None, me.number):
        return table
    newcomers.check(table, user_id)
    if kept and number in (None, kept.number):
        number, as_before = kept.number, True
    else:
        number = _open_seat(table, number)
    if me:
        _seat(table, me.number).update(number=number)
    else:
        if kept:
            _reservation(table, kept.number).delete()
        face = kept.face if kept else ""
        Seat.objects.create(table_id=table.id, number=number, user_id=user_id, face=face)
        if any(each.companion for each in table.reserved):
            companions.seat_awaited(table.id, user_id)
    return reseated(table) if as_before else _rearranged(table)


def add_companion(
    table: Snapshot, me: Occupant, number: int | None, name: str, face: str, device: str
) -> Snapshot:
    _check_face(table, face)
    companions.new_seat(table, me, _open_seat(table, number), name, face, device)
    return _rearranged(table)


def free_device(table: Snapshot, me: Occupant) -> Snapshot:
    """A second device gives up its own seats, and the account keeps the others."""
    Seat.objects.filter(table=table.id, user=me.user_id, device=me.device).delete()
    return reseated(table)


def choose_face(table: Snapshot, me: Occupant, face: str) -> Snapshot:
    """In play too. A child who cannot read tells the players apart by it, so no two share one."""
    if face == me.face:
        return table
    _check_face(table, face)
    _seat(table, me.number).update(face=face)
    return record_change(table)


def _check_face(table: Snapshot, face: str) -> None:
    if face in table.faces:
        raise Refusal("face_taken", _("Someone here has that face. Pick another."), 409)


def stand_up(table: Snapshot, user_id: int) -> Snapshot:
    """Give up a seat, taken or reserved. The last person to leave closes the table."""
    for model in (Seat, Reservation):
        model.objects.filter(table=table.id, user=user_id).delete()
    successor = hosts.successor(table, leaving=user_id)
    if successor is None:
        Reservation.objects.filter(table=table.id).delete()
        return record_change(table, status=Status.ABANDONED, host_id=None)
    return reseated(table, host_id=successor if table.host_id == user_id else table.host_id)


def give_up_reservations(user_id: int, heir: int | None = None) -> None:
    """Locks each table itself. With an `heir` who may have them, the seats are kept for them."""
    for table_id in list(Reservation.objects.filter(user=user_id).values_list("table", flat=True)):
        with transaction.atomic():
            table = loading.lock(table_id)
            if not table.seat_kept_for(user_id):
                continue
            kept = Reservation.objects.filter(table=table_id, user=user_id)
            if (
                heir is None
                or heir in table.barred
                or table.seat_of(heir)
                or table.seat_kept_for(heir)
            ):
                kept.delete()
            else:
                kept.update(user=heir)
            reseated(table)


def add_bot(table: Snapshot, level: str, number: int | None) -> Snapshot:
    sitting = None if number is None else table.seats[number]
    if sitting and sitting.level:
        _seat(table, sitting.number).update(bot_level=level)
    else:
        if number is None:
            number = next(iter(table.open_seats or table.free_seats), None)
        number = _free_seat(table, number)
        _reservation(table, number).delete()
        Seat.objects.create(table_id=table.id, number=number, bot_level=level)
    return _rearranged(table)


def fill(table: Snapshot, level: str) -> Snapshot:
    Reservation.objects.filter(table=table.id).delete()
    Seat.objects.bulk_create(
        Seat(table_id=table.id, number=number, bot_level=level) for number in table.free_seats
    )
    return _rearranged(table)


def remove(table: Snapshot, number: int) -> Snapshot:
    sitting = table.seats[number]
    if sitting is None:
        if number in table.open_seats:
            raise Refusal("seat_free", _("Nobody is in that seat."), 409)
        _reservation(table, number).delete()
        return _rearranged(table)
    if sitting.companion:
        _seat(table, number).delete()
        return _rearranged(table)
    if sitting.user_id == table.host_id:
        raise Refusal("own_seat", _("That is your own seat. Leave the table to give it up."), 409)
    _seat(table, number).delete()
    return _rearranged(table, barred=[*table.barred, *filter(None, [sitting.user_id])])


def readmit(table: Snapshot, index: int) -> Snapshot:
    """Let back someone who was removed, and reserve a seat for them if one is open."""
    if not 0 <= index < len(table.removed):
        raise Refusal("not_removed", _("That person has not been removed."), 409)
    user_id = table.removed[index].user_id
    if table.open_seats:
        Reservation.objects.create(table_id=table.id, number=table.open_seats[0], user_id=user_id)
    return reseated(table, barred=[other for other in table.barred if other != user_id])


def swap(table: Snapshot, number: int, other: int) -> Snapshot:
    for source, destination in ((number, _SPARE_NUMBER), (other, number), (_SPARE_NUMBER, other)):
        _move(table, source, destination)
    return _rearranged(table)


def reorder(table: Snapshot, order: Sequence[int]) -> Snapshot:
    """`order` has, for each seat, the number of the seat whose player moves into it."""
    for model in (Seat, Reservation):
        model.objects.filter(table=table.id).update(number=F("number") + _SPARE_NUMBER)
    for destination, source in enumerate(order):
        _move(table, source + _SPARE_NUMBER, destination)
    return _rearranged(table)


def change_settings(table: Snapshot, settings: TableSettings) -> Snapshot:
    if settings == table.settings:
        return table
    privacy.check(table, settings)
    if table.host_id and settings.by_days != table.by_days:
        opening.check_room_for_another_table(table.host_id, settings.by_days)
    _fit(table, settings.seats)
    Table.objects.filter(pk=table.id).update(**settings.columns())
    return reseated(table) if settings.terms == table.settings.terms else _rearranged(table)


def reseated(table: Snapshot, **columns: object) -> Snapshot:
    if table.shared or any(each.companion for each in table.reserved):
        companions.drop_unaccompanied(table.id)
    after = record_seating(table, (), **columns)
    announcing.announce_presence(after)
    return after


def _rearranged(table: Snapshot, **columns: object) -> Snapshot:
    """A rematch that is no longer the game they asked for waits for its host to start it."""
    return reseated(table, starts_itself=False, **columns)


def _fit(table: Snapshot, seats: int) -> None:
    """Move people up from the seats that go: into open seats, and then in place of bots."""
    people = {person.number for person in (*table.people, *table.reserved)}
    if len(people) > seats:
        detail = ngettext(
            "There is %(count)s person at this table. Remove someone, or choose more seats.",
            "There are %(count)s people at this table. Remove someone, or choose more seats.",
            len(people),
        )
        raise Refusal("too_few_seats", detail % {"count": len(people)}, 409)
    spare = [number for number in range(seats) if number not in people]
    spare.sort(key=lambda number: number not in table.free_seats)
    for source, destination in zip(sorted(n for n in people if n >= seats), spare, strict=False):
        _seat(table, destination).delete()
        _move(table, source, destination)
    Seat.objects.filter(table=table.id, number__gte=seats).delete()


def _free_seat(table: Snapshot, number: int | None) -> int:
    if not table.free_seats:
        raise Refusal(*permissions.FULL)
    if number is not None and table.seats[number]:
        raise Refusal("seat_taken", _("That seat is taken. Choose a free one."), 409)
    return table.free_seats[0] if number is None else number


def _open_seat(table: Snapshot, number: int | None) -> int:
    number = _free_seat(table, next(iter(table.open_seats), None) if number is None else number)
    if number not in table.open_seats:
        raise Refusal(*permissions.RESERVED)
    return number


def _move(table: Snapshot, source: int, destination: int) -> None:
    _seat(table, source).update(number=destination)
    _reservation(table, source).update(number=destination)


def _seat(table: Snapshot, number: int) -> QuerySet[Seat]:
    return Seat.objects.filter(table=table.id, number=number)


def _reservation(table: Snapshot, number: int) -> QuerySet[Reservation]:
    return Reservation.objects.filter(table=table.id, number=number)
