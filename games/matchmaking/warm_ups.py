"""A game with bots for someone who is waiting for people. It costs nothing to be called away."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from accounts.models import User
from games import elo
from games.common.people import lock_users
from games.common.strengths import strengths
from games.engine import VARIANTS
from games.matchmaking.line_ups import level_for
from games.models import Origin, Presence, Seat, Status, Table, Ticket
from games.tables.presence.attendance import players_present
from games.tables.setup import opening, seating, starting
from games.tables.setup.table_settings import TableSettings
from games.tables.state import loading
from games.tables.state.snapshots import Snapshot

KEPT_FOR = timedelta(minutes=30)  # Longer than the game that they were called away to.


@transaction.atomic
def deal(user: User, variant: str, pace: str) -> Snapshot:
    """As `play`, for someone who has chosen only the game. The bots suit their rating."""
    lock_users(user.pk)
    for table in _unfinished(user):
        if table.settings.variant == variant:
            return table
    seats = VARIANTS[variant].usual_seats
    known = strengths([user.pk], [variant]).get((user.pk, variant))
    level = level_for(variant, known.value if known else elo.START)
    settings = TableSettings.checked(variant=variant, seats=seats, pace=pace)
    return play(user, settings, [level] * (seats - 1))


@transaction.atomic
def play(user: User, settings: TableSettings, bots: Sequence[str]) -> Snapshot:
    """Go back to the warm-up that they left unfinished at this game, or deal one."""
    lock_users(user.pk)  # Two taps take turns.
    for table in _unfinished(user):
        levels = [seat.level for seat in table.occupants if seat.level]
        if (table.rules, levels) == (settings.rules, list(bots)):
            return table
    # Private, so that no list offers a game that may stop at any moment.
    settings = replace(settings, rated=False, private=True)
    return starting.begin_locked(opening.create(user, settings, bots, origin=Origin.WARM_UP))


def carry_on(old: Snapshot, new: Snapshot) -> Snapshot:
    """A warm-up's rematch is another, for as long as its player waits."""
    if old.origin == Origin.WARM_UP and Ticket.objects.filter(user=new.host_id).exists():
        Table.objects.filter(pk=new.id).update(origin=Origin.WARM_UP, host=None)
        return seating.reseated(new)
    return new


def warming_up(user_ids: Collection[int]) -> set[int]:
    there = players_present().filter(table__origin=Origin.WARM_UP, table__status=Status.PLAYING)
    return set(there.filter(user__in=user_ids).values_list("user", flat=True))


def clean_up() -> None:
    """One that was left unfinished goes without a trace, as no game of the player's."""
    cutoff = timezone.now() - KEPT_FOR
    left = (
        Table.objects.filter(status=Status.PLAYING, by_days=False, origin=Origin.WARM_UP)
        .filter(active_at__lt=cutoff)
        .exclude(pk__in=Presence.objects.filter(until__gt=cutoff).values("table"))
        .exclude(seats__user__in=Ticket.objects.values("user"))
    )
    for table_id in list(left.values_list("pk", flat=True)):
        with transaction.atomic():
            list(Table.objects.select_for_update().filter(pk=table_id).values("pk"))
            left.filter(pk=table_id).delete()


def _unfinished(user: User) -> Collection[Snapshot]:
    seats = Seat.at_open_tables(user.pk).filter(table__origin=Origin.WARM_UP)
    return loading.load_all(seats.values_list("table", flat=True)).values()
