"""Who is at a table right now. `presence` writes the rows that this reads."""

from collections import defaultdict
from collections.abc import Iterable
from datetime import UTC, datetime

from django.db.models import F, QuerySet
from django.utils import timezone

from games.common import sql
from games.models import Presence, Seat
from games.tables.state.snapshots import Snapshot

PRESENCE = Presence._meta.db_table


def players_present() -> QuerySet[Presence]:
    """Live connections of people who have a seat and have not resigned it."""
    return Presence.objects.filter(
        until__gt=timezone.now(),
        table__seats__user=F("user"),
        table__seats__resigned=False,
    )


def present_by_table(table_ids: Iterable[str]) -> dict[str, list[int]]:
    """The seats of `players_present`."""
    ids = list(table_ids)
    rows = sql.rows(
        f"SELECT seat.table_id, seat.number FROM {Seat._meta.db_table} seat"
        f" WHERE seat.table_id IN ({sql.marks(ids)}) AND NOT seat.resigned AND seat.user_id IN"
        f" (SELECT user_id FROM {PRESENCE} WHERE table_id = seat.table_id AND until > %s)",
        *ids,
        timezone.now(),
    )
    seats = defaultdict(set)
    for table_id, number in rows:
        seats[table_id].add(number)
    return {table_id: sorted(numbers) for table_id, numbers in seats.items()}


def present_seats(table: Snapshot) -> list[int]:
    return present_by_table([table.id]).get(table.id, [])


def leases_at(table_id: str) -> list[tuple[int, datetime]]:
    """For each connection, live or lapsed: its user, and when it ends."""
    rows = sql.rows(f"SELECT user_id, until FROM {PRESENCE} WHERE table_id = %s", table_id)
    return [(user_id, until.replace(tzinfo=UTC)) for user_id, until in rows]
