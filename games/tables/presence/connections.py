"""Comings and goings. Presence is by connection, so two tabs cannot mark each other away."""

from collections.abc import Collection, Iterable
from dataclasses import replace
from datetime import datetime, timedelta
from typing import NamedTuple

from django.db import transaction
from django.utils import timezone

from games.common.refusals import Refusal
from games.engine.messages import ngettext
from games.models import Presence, Status, Table
from games.tables import clocks
from games.tables.presence import leaving
from games.tables.presence.attendance import attended_until, present_by_table, present_seats
from games.tables.setup import hosts, starting
from games.tables.state import loading
from games.tables.state.snapshots import Snapshot
from games.tables.wire import announcing

MAX_SOCKETS = 20
SOCKET_LEASE = timedelta(seconds=30)  # Heartbeats renew it, so it runs out only after a crash.
API_LEASE = timedelta(minutes=1)
API_SLACK = timedelta(seconds=5)  # Spares a polling program a write on every call.
TIME_TO_SETTLE = timedelta(seconds=5)


class Connection(NamedTuple):
    id: str
    table_id: str
    user_id: int


class Stored(NamedTuple):
    seq: int
    deadline: datetime | None
    present: list[int]


@transaction.atomic
def connect(connection: Connection) -> Snapshot:
    table = loading.lock(connection.table_id)
    now = timezone.now()
    sockets = Presence.objects.filter(user=connection.user_id, is_socket=True, until__gt=now)
    if sockets.count() >= MAX_SOCKETS:
        detail = ngettext(
            "You have %(count)s table open. Close a tab, then try again.",
            "You have %(count)s tables open at once. Close a tab, then try again.",
            MAX_SOCKETS,
        )
        raise Refusal("too_many_sockets", detail, 429)
    return _arrive(table, _row(connection, now + SOCKET_LEASE), returning=True)


def disconnect(connection: Connection) -> None:
    # The row stays, lapsed, to say how long a clock has been resting.
    if Presence.objects.filter(pk=connection.id).update(until=timezone.now()):
        table = loading.load(connection.table_id)
        if table.seat_of(connection.user_id):
            announcing.announce_presence(table)


def roll_call(table_ids: Collection[str], connections: Iterable[Connection]) -> dict[str, Stored]:
    """Renew these sockets' leases, and say how their tables stand."""
    columns = "pk", "seq", "deadline", "resting", "status"
    rows = Table.objects.filter(pk__in=table_ids).values_list(*columns)
    tables = {row[0]: row[1:] for row in rows}
    until = timezone.now() + SOCKET_LEASE
    renewed = {each.id: each for each in connections if each.table_id in tables}
    if Presence.objects.filter(pk__in=renewed).update(until=until) < len(renewed):
        _save(_row(each, until) for each in renewed.values())  # Cleared away during an outage.
    present = present_by_table(tables)
    stored = {}
    for table_id, (seq, deadline, resting, status) in tables.items():
        if status == Status.WAITING and table_id in present:
            with loading.sparing_the_rest(table_id):
                _look_after(loading.load(table_id))
        if resting and table_id in present:  # Their leases ran out while the database was down.
            with transaction.atomic():
                deadline = _resume(loading.lock(table_id), since=None).deadline
        stored[table_id] = Stored(seq, deadline, present.get(table_id, []))
    return stored


def visit(table_id: str, user_id: int | None) -> Snapshot:
    """Load a table for an API call, which makes a seated caller present for a minute."""
    table = loading.load(table_id)
    if user_id is None or not table.is_open or not table.seat_of(user_id):
        return table
    key, until = f"api:{table_id}:{user_id}", timezone.now() + API_LEASE
    if Presence.objects.filter(pk=key, until__gte=until).exists():
        return _look_after(table)
    with transaction.atomic():
        row = _row(Connection(key, table_id, user_id), until + API_SLACK, is_socket=False)
        return _arrive(loading.lock(table_id), row, returning=False)


def _arrive(table: Snapshot, row: Presence, returning: bool) -> Snapshot:
    me = table.seat_of(row.user_id)
    was_here = me is None or me.number in present_seats(table)
    last_attended = None if was_here else attended_until(table)
    # One lapsed row a user is all that `attended_until` needs.
    Presence.objects.filter(table=table.id, user=row.user_id, until__lt=timezone.now()).delete()
    _save([row])
    if me is None or me.resigned:
        return table
    if table.playing:
        deserted = not was_here and (last_attended is None or last_attended < timezone.now())
        if deserted and table.origin.clocks_rest:
            table = _resume(table, since=last_attended)
        if me.stand_in and (returning or not was_here):
            table = leaving.take_back(table, me)
    if not was_here:
        announcing.announce_presence(table)
    return _move_on(table)


def _look_after(table: Snapshot) -> Snapshot:
    """`_move_on` for a table that is not locked, which usually needs no lock."""
    ready = table.status == Status.WAITING and table.starts_itself and not table.free_seats
    if not ready and not hosts.host_is_overdue(table):
        return table
    with transaction.atomic():
        return _move_on(loading.lock(table.id))


def _move_on(table: Snapshot) -> Snapshot:
    """What a waiting table does by itself, as people come and go."""
    return hosts.replace_absent_host(starting.start_if_gathered(table))


def _resume(table: Snapshot, since: datetime | None) -> Snapshot:
    """Start the clocks again, giving back the time for which nobody was there."""
    now = timezone.now()
    if table.deadline and table.turn_seconds:
        left = timedelta(seconds=table.turn_seconds) + clocks.CLAIM_EXTENSION * table.extended
        if since is not None:
            left = min(left, max(table.deadline - since, TIME_TO_SETTLE))
        table = replace(table, deadline=now + left)
    Table.objects.filter(pk=table.id).update(
        deadline=table.deadline, due_at=clocks.due_at(table), resting=False, active_at=now
    )
    table = replace(table, active_at=now)
    loading.remember(table)
    return table


def _row(connection: Connection, until: datetime, is_socket: bool = True) -> Presence:
    return Presence(
        connection=connection.id,
        table_id=connection.table_id,
        user_id=connection.user_id,
        is_socket=is_socket,
        until=until,
    )


def _save(rows: Iterable[Presence]) -> None:
    Presence.objects.bulk_create(
        rows, update_conflicts=True, unique_fields=["connection"], update_fields=["until"]
    )
