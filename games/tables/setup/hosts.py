"""Who hosts a waiting table, once its host has gone."""

from datetime import timedelta

from django.db.models import Max
from django.utils import timezone

from games.models import Presence, Status
from games.tables.clocks import TIME_TO_COME_BACK
from games.tables.presence.attendance import present_seats
from games.tables.state.changes import record_change
from games.tables.state.snapshots import Snapshot

PATIENCE = timedelta(minutes=1)


def successor(table: Snapshot, leaving: int) -> int | None:
    """The first of the others who is present, or else the first."""
    present = present_seats(table)
    others = [person for person in table.people if person.user_id != leaving]
    return min(others, key=lambda person: person.number not in present).user_id if others else None


def host_is_overdue(table: Snapshot) -> bool:
    if table.status != Status.WAITING or not table.origin.has_host or len(table.people) < 2:
        return False
    # At a first game, a grown-up may be away sending the link. At a rematch nobody needs to be.
    in_a_hurry = table.settings.little_ones and table.rematch_of_id
    patience = TIME_TO_COME_BACK if in_a_hurry else PATIENCE
    return not table.by_days and host_has_been_gone(table, patience)


def host_has_been_gone(table: Snapshot, time: timedelta) -> bool:
    visits = Presence.objects.filter(table=table.id, user=table.host_id)
    last_seen = visits.aggregate(latest=Max("until"))["latest"] or table.created_at
    return bool(last_seen <= timezone.now() - time)


def replace_absent_host(table: Snapshot, here: int | None = None) -> Snapshot:
    """Takes the table locked. `here` is a user who is known to be present."""
    if here == table.host_id or not host_is_overdue(table):
        return table
    present = present_seats(table)
    for person in table.people:
        if person.number in present or person.user_id == here:
            return record_change(table, host_id=person.user_id)
    return table
