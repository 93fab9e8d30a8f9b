"""What a waiting table does by itself, as people come and go, block others or start other games."""

from games.common import blocks
from games.models import Reservation, Seat, Status
from games.tables import availability
from games.tables.outcome import ending
from games.tables.setup import hosts, seating
from games.tables.state.changes import record_change
from games.tables.state.snapshots import Snapshot


def is_due(table: Snapshot) -> bool:
    """Whether it is worth locking the table, to update it or to deal."""
    if table.status != Status.WAITING:
        return False
    may_deal = (table.starts_itself or table.by_days) and not table.free_seats
    if may_deal or hosts.host_is_overdue(table):
        return True
    return bool(_first_block(table)) or availability.busy_at(table) != _marked_busy(table)


def update(table: Snapshot, here: int | None = None) -> Snapshot:
    """Bring a locked table into line with what has happened elsewhere. `here` is present."""
    while table.status == Status.WAITING and (pair := _first_block(table)):
        table = _part(table, *pair)
    if table.status != Status.WAITING:
        return table
    table = hosts.replace_absent_host(table, here)
    busy = availability.busy_at(table, here)
    if busy and not table.origin.has_host:
        return ending.abandon(table)
    if busy == _marked_busy(table):
        return table
    seats = Seat.objects.filter(table=table.id)
    seats.exclude(user__in=busy).update(busy=False)
    seats.filter(user__in=busy).update(busy=True)
    return record_change(table)


def _marked_busy(table: Snapshot) -> set[int | None]:
    return {person.user_id for person in table.people if person.busy}


def _first_block(table: Snapshot) -> tuple[int, int] | None:
    """Two for whom seats are only reserved need not be parted until one of them sits down."""
    pairs = blocks.among(each.user_id for each in (*table.people, *table.reserved))
    return next((pair for pair in pairs if any(map(table.seat_of, pair))), None)


def _part(table: Snapshot, blocker: int, blocked: int) -> Snapshot:
    """A block gives nobody a host's power over someone else's table."""
    if not table.origin.has_host:
        return ending.abandon(table)
    if table.seat_kept_for(blocker) or table.seat_kept_for(blocked):
        Reservation.objects.filter(table=table.id, user__in=(blocker, blocked)).delete()
        return seating.reseated(table)
    if table.host_id == blocker and (seat := table.seat_of(blocked)):
        return seating.remove(table, seat.number)
    return seating.stand_up(table, blocker)
