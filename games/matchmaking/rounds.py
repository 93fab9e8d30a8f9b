"""A round of matching. Any process may run one at any time: all its state is rows, under a lock."""

import time
from datetime import timedelta
from random import SystemRandom

from django.db import transaction
from django.db.models import Count, F, Q, QuerySet
from django.utils import timezone

from games import elo
from games.common import locks
from games.common.prepared import prepared
from games.common.strengths import strengths
from games.engine import VARIANTS
from games.live import database
from games.matchmaking import counts, grouping, strikes, waiting
from games.matchmaking.line_ups import line_up
from games.models import Origin, Presence, Status, Strike, Table, Ticket
from games.online import calls, sightings
from games.tables.outcome import ending
from games.tables.presence.attendance import players_present
from games.tables.setup import opening
from games.tables.setup.table_settings import TableSettings
from games.tables.state import loading
from games.tables.state.snapshots import Snapshot

# Whoever calls just often enough to keep their place still has time to get there.
TIME_TO_APPEAR = sightings.LEASE + timedelta(seconds=5)
OUTAGE_SECONDS = 5


class Matcher:
    def __init__(self) -> None:
        self._last_round = self._steady_since = time.monotonic()

    async def attend(self) -> None:
        """Call once a second. After a start or an outage, people get time to reconnect."""
        now = time.monotonic()
        if now - self._last_round > OUTAGE_SECONDS:
            self._steady_since = now
        patient = now - self._steady_since < sightings.LEASE.total_seconds()
        await database.call(run, patient)
        self._last_round = time.monotonic()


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
    if _any_called():
        _dealt_in().delete()
        for table in loading.lock_all(_tables_to_call_off(patient)).values():
            if table.state is None:  # The last of them may have come just now.
                _call_off(table)
    waiters, apart = waiting.waiters()
    for group in grouping.due(waiters, timezone.now(), apart):
        _seat(group)
    counts.forget()


def _is_idle(patient: bool) -> bool:
    if not Ticket.objects.exists():
        return True
    waiters, apart = waiting.waiters()
    return not (
        any(grouping.due(waiters, timezone.now(), apart))
        or (_any_called() and (_dealt_in().exists() or _tables_to_call_off(patient)))
        or (not patient and _lapsed().exists())
    )


@prepared
def _any_called() -> QuerySet[Ticket, int]:
    return Ticket.objects.exclude(table=None).values_list("pk", flat=True)[:1]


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
        variant=group.variant, seats=VARIANTS[group.variant].usual_seats, rated=not group.guests
    )
    players = line_up(group.variant, ratings, SystemRandom())
    table = opening.make_table(settings, players, Origin.QUEUE)
    Ticket.objects.filter(user__in=group.user_ids).update(table=table.id)
    calls.notify(group.user_ids)


def _tables_to_call_off(patient: bool) -> list[str]:
    """Those that have closed unstarted, that someone has left, or that have waited too long."""
    spoilt = Q(status=Status.ABANDONED) | Q(taken__lt=F("seat_count"))
    if not patient:
        spoilt |= Q(created_at__lte=timezone.now() - TIME_TO_APPEAR)
    called = Table.objects.filter(pk__in=Ticket.objects.values("table"), started_at=None)
    return list(called.alias(taken=Count("seats")).filter(spoilt).values_list("pk", flat=True))


def _call_off(table: Snapshot) -> None:
    """Takes the table locked. Those who are not to blame have their places back."""
    tickets = Ticket.objects.filter(table=table.id)
    called = set(tickets.values_list("user", flat=True))
    to_blame = _to_blame(table, called)
    ending.abandon(table)
    strikes.record(to_blame, table.id, Strike.Kind.NO_SHOW)
    tickets.filter(user__in=to_blame).delete()
    tickets.update(table=None)
    calls.notify(called)


def _to_blame(table: Snapshot, called: set[int]) -> set[int]:
    """Whoever gave up their seat; or else never came; or else came and went away."""
    if table.free_seats or not table.is_open:
        return called - {person.user_id for person in table.people}
    came = Presence.objects.filter(table=table.id).values_list("user", flat=True)
    stayed = players_present().filter(table=table.id).values_list("user", flat=True)
    return (called - set(came)) or (called - set(stayed))


matcher = Matcher()
