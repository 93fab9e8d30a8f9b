"""Comings and goings. Presence is by connection, so two tabs cannot mark each other away."""

from collections.abc import Collection, Iterable
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from typing import NamedTuple

from django.db import transaction
from django.utils import timezone

from games.common import sql
from games.common.refusals import Refusal
from games.engine.messages import ngettext
from games.models import Status, Table
from games.tables import clocks, days
from games.tables.presence import leaving, pausing
from games.tables.presence.attendance import (
    PRESENCE,
    ends_by_seat,
    leases_at,
    present_by_table,
)
from games.tables.setup import starting, upkeep
from games.tables.state import cache, loading
from games.tables.state.damage import skip_if_damaged
from games.tables.state.snapshots import Snapshot
from games.tables.wire import announcing

MAX_SOCKETS = 20
SOCKET_LEASE = timedelta(seconds=30)  # Heartbeats renew it, so it runs out only after a crash.
API_LEASE = timedelta(minutes=1)
API_SLACK = timedelta(seconds=5)  # Spares a polling program a write on every call.


class Connection(NamedTuple):
    id: str
    table_id: str
    user_id: int
    device: str = ""


class Stored(NamedTuple):
    seq: int
    deadline: datetime | None
    present: list[int]


def connect_locked(table: Snapshot, connection: Connection) -> Snapshot:
    """It refuses before it changes anything."""
    now = timezone.now()
    others = sql.rows(
        f"SELECT 1 FROM {PRESENCE} WHERE user_id = %s AND is_socket AND until > %s"
        " AND connection <> %s",
        *(connection.user_id, now, connection.id),
    )
    if len(others) >= MAX_SOCKETS:
        detail = ngettext(
            "You have %(count)s table open. Close a tab, then try again.",
            "You have %(count)s tables open at once. Close a tab, then try again.",
            MAX_SOCKETS,
        )
        raise Refusal("too_many_sockets", detail, 429)
    return _arrive(table, connection, now + SOCKET_LEASE, is_socket=True)


def disconnect_all(gone: Collection[Connection]) -> None:
    # The rows stay, lapsed, to say how long a clock has been resting.
    if gone and _lease([each.id for each in gone], timezone.now()):
        tables = loading.load_all({each.table_id for each in gone})
        for table in tables.values():
            if any(each.table_id == table.id and table.seat_of(each.user_id) for each in gone):
                announcing.announce_presence(table)


def renew_leases(
    table_ids: Collection[str], connections: Iterable[Connection]
) -> dict[str, Stored]:
    """Renew these sockets' leases, and say how their tables stand."""
    rows = sql.rows(
        "SELECT id, seq, deadline, resting, status, little_ones OR pause IS NOT NULL"
        f" FROM {Table._meta.db_table} WHERE id IN ({sql.marks(table_ids)})",
        *table_ids,
    )
    tables = {pk: (seq, due and due.replace(tzinfo=UTC), *rest) for pk, seq, due, *rest in rows}
    until = timezone.now() + SOCKET_LEASE
    renewed = {each.id: each for each in connections if each.table_id in tables}
    if renewed and _lease(renewed, until) < len(renewed):  # Cleared away during an outage.
        with transaction.atomic():
            for each in renewed.values():
                _save(each, until, is_socket=True)
    present = present_by_table(tables)
    stored = {}
    for table_id, (seq, deadline, resting, status, minds_absence) in tables.items():
        if resting and table_id in present:  # Their leases ran out while the database was down.
            with transaction.atomic():
                deadline = _wake(loading.lock(table_id), since=None).deadline
        if (status == Status.WAITING or minds_absence) and table_id in present:
            with skip_if_damaged(table_id):
                _look_after(loading.load(table_id))
        stored[table_id] = Stored(seq, deadline, present.get(table_id, []))
    return stored


def visit(table_id: str, user_id: int | None, device: str = "") -> Snapshot:
    """Load a table for an API call, which makes a seated caller present for a minute."""
    table = loading.load(table_id)
    if user_id is None or not table.is_open or not (me := table.seat_played_by(user_id, device)):
        return table
    key, until = f"api:{table_id}:{me.viewer}", timezone.now() + API_LEASE
    if sql.rows(f"SELECT 1 FROM {PRESENCE} WHERE connection = %s AND until >= %s", key, until):
        return _look_after(table)
    with transaction.atomic():
        caller = Connection(key, table_id, user_id, me.device)
        return _arrive(loading.lock(table_id), caller, until + API_SLACK, is_socket=False)


def _arrive(table: Snapshot, connection: Connection, until: datetime, is_socket: bool) -> Snapshot:
    me = table.seat_played_by(connection.user_id, connection.device)
    now, leases = timezone.now(), leases_at(table.id)
    # One lapsed row a user is all that it takes to say when the last player left.
    if any(each.user_id == connection.user_id and each.until < now for each in leases):
        sql.change(
            f"DELETE FROM {PRESENCE} WHERE table_id = %s AND user_id = %s AND until < %s",
            *(table.id, connection.user_id, now),
        )
    _save(connection, until, is_socket)
    if me and table.by_days:
        days.mark_seen(table.id, connection.user_id)
    if me is None or not (mine := [seat for seat in table.sharing(me) if not seat.resigned]):
        return table
    ends = ends_by_seat(table, leases)
    present = {number for number, end in ends if end > now}
    was_here = mine[0].number in present
    if table.playing:
        if not present and table.clocks_rest:
            table = _wake(table, since=max((end for _, end in ends), default=None))
        # A device that had gone brings everyone back. A new tab speaks only for whoever holds it.
        for seat in mine:
            if seat.stand_in and (not was_here or (is_socket and seat.number == me.number)):
                table = leaving.take_back(table, seat)
    if not was_here:
        announcing.announce_presence(table, sorted(present | {seat.number for seat in mine}))
    return _move_on(table)


def _look_after(table: Snapshot) -> Snapshot:
    """`_move_on` for a table that is not locked, which usually needs no lock."""
    checks = upkeep.is_due, leaving.stand_in_is_overdue, pausing.request_is_outdated
    if not any(is_due(table) for is_due in checks):
        return table
    with transaction.atomic():
        return _move_on(loading.lock(table.id))


def _move_on(table: Snapshot) -> Snapshot:
    """What a table does by itself, as people come and go."""
    if table.playing:
        return leaving.stand_in_if_overdue(pausing.update_request(table))
    return starting.start_if_gathered(upkeep.update(table))


def _wake(table: Snapshot, since: datetime | None) -> Snapshot:
    """Start the clocks again, giving back the time for which nobody was there."""
    now = timezone.now()
    if left := clocks.time_left(table, since):
        table = replace(table, deadline=now + left)
    Table.objects.filter(pk=table.id).update(
        deadline=table.deadline, due_at=clocks.due_at(table), resting=False, active_at=now
    )
    table = replace(table, active_at=now)
    cache.remember(table)
    return table


def _lease(ids: Collection[str], until: datetime) -> int:
    renewal = f"UPDATE {PRESENCE} SET until = %s WHERE connection IN ({sql.marks(ids)})"
    return sql.change(renewal, until, *ids)


def _save(connection: Connection, until: datetime, is_socket: bool) -> None:
    sql.change(
        f"INSERT INTO {PRESENCE} (connection, table_id, user_id, device, is_socket, until)"
        " VALUES (%s, %s, %s, %s, %s, %s)"
        " ON CONFLICT (connection) DO UPDATE SET until = excluded.until",
        *(*connection, is_socket, until),
    )
