"""Who is at a table right now. `presence` writes the rows that this reads."""

from collections import defaultdict
from collections.abc import Iterable
from datetime import UTC, datetime
from typing import NamedTuple

from django.db.models import F, QuerySet
from django.utils import timezone

from games.common import sql
from games.models import Presence, Seat
from games.tables.state.snapshots import Occupant, Snapshot

PRESENCE, _SEAT = Presence._meta.db_table, Seat._meta.db_table


class Lease(NamedTuple):
    user_id: int
    device: str
    until: datetime


def players_present() -> QuerySet[Presence]:
    """Live connections of people who have a seat and have not resigned it."""
    return Presence.objects.filter(
        until__gt=timezone.now(),
        table__seats__user=F("user"),
        table__seats__resigned=False,
    )


def present_by_table(table_ids: Iterable[str]) -> dict[str, list[int]]:
    """The seats whose devices are there. It is `Snapshot.seats_on`, for many tables at once."""
    ids = list(table_ids)
    rows = sql.rows(
        f"SELECT seat.table_id, seat.number FROM {_SEAT} seat"
        f" WHERE seat.table_id IN ({sql.marks(ids)}) AND NOT seat.resigned AND EXISTS"
        f" (SELECT 1 FROM {PRESENCE} p WHERE p.table_id = seat.table_id AND p.until > %s"
        " AND p.user_id = seat.user_id AND (p.device = seat.device OR seat.device = ''"
        f" AND p.device NOT IN (SELECT device FROM {_SEAT} WHERE table_id = seat.table_id"
        " AND user_id = seat.user_id)))",
        *ids,
        timezone.now(),
    )
    seats = defaultdict(set)
    for table_id, number in rows:
        seats[table_id].add(number)
    return {table_id: sorted(numbers) for table_id, numbers in seats.items()}


def present_seats(table: Snapshot) -> list[int]:
    return present_by_table([table.id]).get(table.id, [])


def present_by_device(table: Snapshot) -> list[tuple[str, list[Occupant]]]:
    """For each live connection: its device, and the seats that it plays."""
    live = (each for each in leases_at(table.id) if each.until > timezone.now())
    return [(each.device, table.seats_on(each.user_id, each.device)) for each in live]


def leases_at(table_id: str) -> list[Lease]:
    """One for each connection, live or lapsed."""
    rows = sql.rows(f"SELECT user_id, device, until FROM {PRESENCE} WHERE table_id = %s", table_id)
    return [Lease(user_id, device, until.replace(tzinfo=UTC)) for user_id, device, until in rows]


def ends_by_seat(table: Snapshot, leases: Iterable[Lease]) -> list[tuple[int, datetime]]:
    """For each lease and each seat that it plays: the seat's number, and when the lease ends."""
    return [
        (seat.number, each.until)
        for each in leases
        for seat in table.seats_on(each.user_id, each.device)
        if not seat.resigned
    ]
