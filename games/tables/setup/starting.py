"""Dealing a table's game."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime
from random import SystemRandom

from django.db import transaction
from django.db.models import F, Q
from django.utils import timezone

from games import engine
from games.common import blocks, locks, sql
from games.common.refusals import Reason, Refusal
from games.models import Action, MadeBy, Origin, Presence, Status
from games.tables import availability, clocks, permissions
from games.tables.outcome import ending
from games.tables.setup import hosts
from games.tables.state import loading
from games.tables.state.changes import record_change, record_seating
from games.tables.state.damage import skip_if_damaged
from games.tables.state.snapshots import Snapshot


@transaction.atomic
def begin(
    table_id: str, deal: engine.Deal | None = None, actions: Sequence[engine.Action] = ()
) -> Snapshot:
    """Start a full table: from a new shuffle, or from a given deal with `actions` already made."""
    return begin_locked(loading.lock(table_id), deal, actions)


def begin_locked(
    table: Snapshot, deal: engine.Deal | None = None, actions: Sequence[engine.Action] = ()
) -> Snapshot:
    _check_start(table)
    return deal_locked(table, deal, actions)


def deal_locked(
    table: Snapshot, deal: engine.Deal | None = None, actions: Sequence[engine.Action] = ()
) -> Snapshot:
    """For a table that has passed `why_not` or `is_gathered` in this transaction."""
    now, deal = _start_time(table), deal or engine.shuffled_deal(table.rules, SystemRandom())
    steps = list(engine.steps(table.rules, deal, actions))
    # The deal takes a seq of its own, and each action that comes with it the next.
    made = {"table_id": table.id, "made_by": MadeBy.REPLAY, "made_at": now}
    Action.objects.bulk_create(
        Action(seq=seq, data=engine.action_to_json(action), **made)
        for seq, action in enumerate(actions, table.seq + 2)
    )
    return _deal(table, deal, steps, now)


def begin_as_copy(
    table: Snapshot, game_id: str, deal: engine.Deal, steps: Sequence[engine.Step]
) -> Snapshot:
    """Start a locked table after a game's first `steps`, which were worked out before the lock."""
    _check_start(table)
    now, log = _start_time(table), Action._meta.db_table
    sql.change(
        f"INSERT INTO {log} (table_id, seq, data, made_by, made_at)"
        f" SELECT %s, %s + ROW_NUMBER() OVER (ORDER BY seq), data, %s, %s FROM {log}"
        " WHERE table_id = %s ORDER BY seq LIMIT %s",
        *(table.id, table.seq + 1, MadeBy.REPLAY.value, now, game_id, len(steps) - 1),
    )
    return _deal(table, deal, steps, now)


def why_not(table: Snapshot, here: int | None = None) -> Reason | None:
    """Why a locked table cannot be dealt. Whoever seated these people, it asks about them again."""
    if reason := permissions.ready(table):
        return reason
    if table.origin == Origin.EVENT:  # A round asks for all of its tables at once.
        return None
    if len(table.people) > 1:
        locks.lock_deals()
    if blocks.among(person.user_id for person in table.people):
        return permissions.CANNOT_MEET
    return permissions.BUSY if availability.busy_at(table, here) else None


def _check_start(table: Snapshot) -> None:
    if reason := why_not(table):
        raise Refusal(*reason)


def _start_time(table: Snapshot) -> datetime:
    if table.rated:
        locks.lock_ratings()  # Or games that start together could each be the day's last.
    return timezone.now()


def _deal(
    table: Snapshot, deal: engine.Deal, steps: Sequence[engine.Step], now: datetime
) -> Snapshot:
    moves, seq = len(steps) - 1, table.seq + len(steps)
    # Given the play, `record_change` need not read the log back and play it again.
    played = replace(
        table,
        state=steps[-1].state,
        events=tuple(event for step in steps for event in step.events),
        makers=(MadeBy.REPLAY.value,) * moves,
        moved_seq=seq,
        moved_at=now,
    )
    table = record_seating(
        played,
        () if moves else steps[0].events,
        seq=seq,
        moved_seq=seq,
        status=Status.PLAYING,
        deal=engine.deal_to_json(deal),
        started_at=now,
        moved_at=now,
    )
    if steps[-1].state.finished:  # Every hand was dealt as books.
        return record_change(table, status=ending.store_result(table))
    return table


def start_if_gathered(table: Snapshot, here: int | None = None) -> Snapshot:
    """Deal a locked table that starts itself, once all are there. `here` is known to be."""
    return deal_locked(table) if is_gathered(table, here) else table


def is_gathered(table: Snapshot, here: int | None) -> bool:
    if table.status != Status.WAITING or table.free_seats:
        return False
    if table.by_days:  # Nobody need be there. A host who is may still want to arrange the seats.
        return (table.starts_itself or _left_to_itself(table, here)) and not why_not(table, here)
    if not table.starts_itself:
        return False
    # The old table's sockets are told that a rematch has started, so they count too.
    there = Q(table=table.id) | Q(table=table.rematch_of_id or table.id, is_socket=True)
    visits = Presence.objects.filter(there, until__gt=timezone.now())
    devices = {(here, ""), *visits.values_list("user", "device")}
    present = {seat.number for device in devices for seat in table.seats_on(*device)}
    return all(person.number in present for person in table.people) and not why_not(table, here)


def _left_to_itself(table: Snapshot, here: int | None) -> bool:
    others = len(table.people) > 1 and here != table.host_id
    return others and hosts.host_has_been_gone(table, clocks.TIME_TO_COME_BACK)


def deal_for_absent_hosts() -> None:
    """Start the tables by days that filled while their host was there, and that they then left."""
    left = Presence.objects.filter(until__lte=timezone.now() - clocks.TIME_TO_COME_BACK)
    left = left.filter(user=F("table__host"), table__by_days=True, table__started_at=None)
    for table in loading.load_all(set(left.values_list("table", flat=True))).values():
        if table.is_open and not table.free_seats:
            with skip_if_damaged(table.id), transaction.atomic():
                start_if_gathered(loading.lock(table.id))
