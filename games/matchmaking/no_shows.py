"""Calling off a table of the queue's that has not dealt, and who is to blame for it."""

from collections.abc import Collection
from datetime import timedelta

from django.db.models import Count, F, Max, Q
from django.utils import timezone

from games.matchmaking import strikes
from games.models import Origin, Presence, Sighting, Status, Strike, Table, Ticket, tables
from games.online import banners
from games.tables import availability
from games.tables.outcome import ending
from games.tables.state.snapshots import Snapshot

TIME_TO_APPEAR = tables.TIME_TO_APPEAR[Origin.QUEUE]
MOMENT = timedelta(seconds=2)  # A page that closes is known to have gone this much later.


def tables_to_call_off(patient: bool) -> list[str]:
    """Those that have closed, that someone has left or is too busy for, or that are overdue."""
    called = Ticket.objects.filter(table__isnull=False, table__started_at=None)
    busy = availability.playing(set(called.values_list("user", flat=True)))
    spoilt = Q(status=Status.ABANDONED) | Q(taken__lt=F("seat_count"))
    spoilt |= Q(pk__in=called.filter(user__in=busy).values("table"))
    if not patient:
        spoilt |= Q(created_at__lte=timezone.now() - TIME_TO_APPEAR)
    unstarted = Table.objects.filter(pk__in=called.values("table")).alias(taken=Count("seats"))
    return list(unstarted.filter(spoilt).values_list("pk", flat=True))


def call_off(table: Snapshot, patient: bool) -> None:
    """Takes the table locked. Those who are not to blame have their places back.

    Someone who came may give up waiting. Those who had not come then have the rest of their
    time to show that they are there, so this is called again until they have or it is up.
    """
    tickets = Ticket.objects.filter(table=table.id)
    called = set(tickets.values_list("user", flat=True))
    visits = Presence.objects.filter(table=table.id).values("user").annotate(last=Max("until"))
    last_seen = dict(visits.values_list("user", "last"))
    seated = called & {person.user_id for person in table.people}
    gone = called - seated if table.free_seats else set()
    overdue = not patient and table.created_at <= timezone.now() - TIME_TO_APPEAR
    # As things stood when the seat was given up, or else as they stand.
    then = table.active_at if table.free_seats else timezone.now()
    away = {pk for pk in called if pk not in last_seen or last_seen[pk] < then}
    late = (seated - last_seen.keys()) or (seated & away)

    to_blame = {pk for pk in gone if pk not in last_seen or (pk in away and not late)}
    awaited: set[int] = set()
    if table.free_seats and not to_blame:
        to_blame, awaited = (late, set()) if overdue else (set(), late)
    elif table.is_open and not table.free_seats and overdue:
        to_blame = late
    excused = _excused(to_blame | awaited, table) - gone
    to_blame, awaited = to_blame - excused, awaited - excused

    ending.abandon(table)
    strikes.record(to_blame, table.id, Strike.Kind.NO_SHOW)
    tickets.filter(user__in=to_blame | gone).delete()
    tickets.exclude(user__in=awaited).update(table=None)
    banners.notify(called if table.is_open else called - awaited)


def _excused(user_ids: Collection[int], table: Snapshot) -> set[int]:
    """Those who had closed their last page before the call, or whom something else is keeping."""
    heard = Q(left=False) | Q(seen_at__gt=table.created_at + MOMENT)
    reached = Sighting.objects.filter(heard, user__in=user_ids).values_list("user", flat=True)
    engaged = availability.engagements(user_ids).items()
    kept = {pk for pk, theirs in engaged if any(each.place != table.id for each in theirs)}
    return (set(user_ids) - set(reached)) | kept
