"""An account takes over the seats and games of the guest who logged in to it.

A game with a guest is never rated, so no rating moves. Where both played, each keeps their own
seat: nobody holds two hands, or beats themselves.
"""

from django.db import transaction

from games.models import (
    OPEN_STATUSES,
    Figures,
    Presence,
    Reservation,
    Result,
    Seat,
    Status,
    Table,
    Takeover,
)
from games.tables.outcome import ending
from games.tables.setup import newcomers, seating
from games.tables.state import loading
from games.tables.state.changes import record_change
from games.tables.state.damage import skip_if_damaged
from games.tables.state.snapshots import Snapshot
from games.tables.wire import announcing


def inherit(guest_id: int, user_id: int) -> None:
    seating.give_up_reservations(guest_id, heir=user_id)
    Takeover.objects.filter(user=guest_id).update(user=user_id)
    seats = Seat.objects.filter(user=guest_id)
    open_seats = seats.filter(table__status__in=OPEN_STATUSES)
    for table_id in list(open_seats.values_list("table", flat=True)):
        with skip_if_damaged(table_id), transaction.atomic():
            table = loading.lock(table_id)
            if table.is_open and table.seat_of(guest_id):
                _inherit_open_table(table, guest_id, user_id)
    # Last, so that it takes in a game that ended meanwhile.
    shared = Seat.objects.filter(user=user_id).values("table")
    with transaction.atomic():
        for model in (Result, Figures):
            model.objects.filter(user=guest_id).exclude(game__in=shared).update(user=user_id)
        closed = Table.objects.exclude(status__in=OPEN_STATUSES).exclude(pk__in=shared)
        closed.filter(host=guest_id).update(host=user_id)
        seats.filter(table__in=closed).update(user=user_id)


def _inherit_open_table(table: Snapshot, guest_id: int, user_id: int) -> None:
    seat = Seat.objects.filter(table=table.id, user=guest_id)
    host = user_id if table.host_id == guest_id else table.host_id
    unwelcome = user_id in table.barred or user_id in newcomers.unwelcome(table)
    Presence.objects.filter(table=table.id, user=guest_id).delete()
    if table.status != Status.WAITING:
        if not table.seat_of(user_id):
            seat.update(user=user_id)
        announcing.announce_presence(record_change(table, host_id=host))
    elif not table.origin.has_host and (table.seat_of(user_id) or unwelcome):
        ending.abandon(table)  # Nobody has turned a seat down, so nobody is to blame.
    elif table.seat_of(user_id):
        seat.delete()
        seating.reseated(table, host_id=host)
    elif unwelcome:
        seating.stand_up(table, guest_id)
    else:
        seat.update(user=user_id)
        Reservation.objects.filter(table=table.id, user=user_id).delete()
        seating.reseated(table, host_id=host)
