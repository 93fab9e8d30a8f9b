"""Seating the queue. Any process may run it at any time: all its state is rows, under a lock."""

import time
from random import SystemRandom

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone

from games import elo
from games.common import locks
from games.common.strengths import strengths
from games.engine import VARIANTS
from games.live import database
from games.matchmaking import counts, grouping, no_shows, waiting
from games.matchmaking.line_ups import line_up
from games.models import Lookout, Origin, Ticket
from games.online import banners, sightings
from games.tables.setup import opening
from games.tables.setup.table_settings import TableSettings
from games.tables.state import loading

OUTAGE_SECONDS = 5


class Matcher:
    def __init__(self) -> None:
        self._last_run = self._steady_since = time.monotonic()

    async def run_once(self) -> None:
        """Call once a second. After a start or an outage, people get time to reconnect."""
        now = time.monotonic()
        if now - self._last_run > OUTAGE_SECONDS:
            self._steady_since = now
        patient = now - self._steady_since < sightings.LEASE.total_seconds()
        await database.call(run, patient)
        self._last_run = time.monotonic()


def run(patient: bool = False) -> None:
    """With `patient`, nobody loses a place or a table for being away."""
    if _is_idle(patient):  # The usual case, which then takes no lock.
        return
    with transaction.atomic():
        locks.lock_queue()
        if not patient:
            _lapsed().delete()
        run_locked(patient)


def run_locked(patient: bool = True) -> None:
    if Ticket.objects.exclude(table=None).exists():
        Lookout.objects.filter(user__in=_dealt_in().values("user")).delete()
        _dealt_in().delete()
        for table in loading.lock_all(no_shows.tables_to_call_off(patient)).values():
            if table.state is None:  # The last of them may have come just now.
                no_shows.call_off(table, patient)
    waiters, apart = waiting.waiters()
    for group in grouping.due(waiters, timezone.now(), apart):
        _seat(group)
    counts.forget()


def _is_idle(patient: bool) -> bool:
    tickets = set(Ticket.objects.values_list("user", "table"))
    if not tickets:
        return True
    any_called = any(table for _, table in tickets)
    waiters, apart = waiting.waiters() if len(tickets) > 1 else ([], set())  # One makes no table.
    return not (
        any(grouping.due(waiters, timezone.now(), apart))
        or (any_called and (_dealt_in().exists() or no_shows.tables_to_call_off(patient)))
        or (not patient and _lapsed().exists())
    )


def _dealt_in() -> QuerySet[Ticket]:
    return Ticket.objects.filter(table__started_at__isnull=False)


def _lapsed() -> QuerySet[Ticket]:
    gone = ~Q(user__in=sightings.recent().values("user"))
    return Ticket.objects.filter(gone | Q(user__is_bot=True), table=None)


def _seat(group: grouping.Group) -> None:
    known = strengths(group.user_ids, [group.variant])
    ratings = dict.fromkeys(group.user_ids, elo.START)
    ratings |= {user_id: rating.value for (user_id, _), rating in known.items()}
    settings = TableSettings.checked(
        variant=group.variant, seats=VARIANTS[group.variant].usual_seats, rated=not group.friendly
    )
    players = line_up(group.variant, ratings, SystemRandom())
    table = opening.make_table(settings, players, Origin.QUEUE)
    Ticket.objects.filter(user__in=group.user_ids).update(table=table.id)
    banners.notify(group.user_ids)


matcher = Matcher()
