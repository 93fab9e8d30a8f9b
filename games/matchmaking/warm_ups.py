"""A game with bots for someone who is waiting for people. It costs nothing to be called away."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from django.db import transaction

from accounts.models import User
from games.common.people import lock_users
from games.models import Origin, Seat, Status
from games.tables.presence.attendance import players_present
from games.tables.setup import opening, starting
from games.tables.setup.table_settings import TableSettings
from games.tables.state import loading
from games.tables.state.snapshots import Snapshot


@transaction.atomic
def play(user: User, settings: TableSettings, bots: Sequence[str]) -> Snapshot:
    """Go back to the warm-up that they left unfinished at this game, or deal one."""
    lock_users(user.pk)  # Two taps take turns.
    seats = Seat.at_open_tables(user.pk).filter(table__origin=Origin.WARM_UP)
    for table in loading.load_all(seats.values_list("table", flat=True)).values():
        levels = [seat.level for seat in table.occupants if seat.level]
        if (table.rules, levels) == (settings.rules, list(bots)):
            return table
    table = opening.create(user, replace(settings, rated=False), bots, origin=Origin.WARM_UP)
    return starting.begin_locked(table)


def warming_up(user_ids: Collection[int]) -> set[int]:
    there = players_present().filter(table__origin=Origin.WARM_UP, table__status=Status.PLAYING)
    return set(there.filter(user__in=user_ids).values_list("user", flat=True))
