"""Who is at a table right now. `presence` writes the rows that this reads."""

from collections import defaultdict
from collections.abc import Iterable
from datetime import datetime

from django.db.models import F, Max, QuerySet
from django.utils import timezone

from games.models import Presence
from games.tables.state.snapshots import Snapshot


def players_present() -> QuerySet[Presence]:
    """Live connections of people who have a seat and have not resigned it."""
    return Presence.objects.filter(
        until__gt=timezone.now(), table__seats__user=F("user"), table__seats__resigned=False
    )


def present_by_table(table_ids: Iterable[str]) -> dict[str, list[int]]:
    at_these_tables = players_present().filter(table__in=list(table_ids))
    rows = at_these_tables.values_list("table", "table__seats__number")
    seats = defaultdict(set)
    for table_id, number in rows:
        seats[table_id].add(number)
    return {table_id: sorted(numbers) for table_id, numbers in seats.items()}


def present_seats(table: Snapshot) -> list[int]:
    return present_by_table([table.id]).get(table.id, [])


def attended_until(table: Snapshot) -> datetime | None:
    """When the last player left, or a time to come while one is still there."""
    players = [seat.user_id for seat in table.people if not seat.resigned]
    rows = Presence.objects.filter(table=table.id, user__in=players)
    until: datetime | None = rows.aggregate(latest=Max("until"))["latest"]
    return until
