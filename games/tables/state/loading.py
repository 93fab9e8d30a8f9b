"""Reading snapshots from the database, through a cache that every read checks against it."""

import logging
import re
import threading
from collections import OrderedDict
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from datetime import UTC, datetime
from functools import partial
from typing import Any

from django.db import InterfaceError, OperationalError, connection, transaction

from accounts.models import User
from games import engine
from games.common import blocks
from games.common.identities import Identity, distinct_names, line_up
from games.common.redaction import describe_failure
from games.common.refusals import NEWER_RULES, NO_SUCH_TABLE, Refusal
from games.common.strengths import Strength, strengths
from games.models import OPEN_STATUSES, Origin, Reservation, Seat, Status, Table
from games.models.tables import ID_LENGTH
from games.tables.outcome import results
from games.tables.setup import eligibility
from games.tables.setup.table_settings import TableSettings
from games.tables.state import queries
from games.tables.state.catching_up import caught_up
from games.tables.state.snapshots import Occupant, Rematch, Removed, Snapshot

logger = logging.getLogger(__name__)

CACHED_OPEN_TABLES = 4096
CACHED_CLOSED_TABLES = 64  # Long enough for their players to ask for a rematch, or to leave.

_TABLE_ID = re.compile(rf"[a-z0-9]{{{ID_LENGTH}}}")
_open: OrderedDict[str, Snapshot] = OrderedDict()
_closed: OrderedDict[str, Snapshot] = OrderedDict()
_cache_lock = threading.Lock()


def load(table_id: str) -> Snapshot:
    """The table as stored. Raises `Refusal` if there is none."""
    return _only(_load_all([table_id], lock=False))


def load_all(table_ids: Iterable[str]) -> dict[str, Snapshot]:
    """For a list, which leaves out any table that this release cannot play."""
    tables = {}
    for table_id, known in _known(table_ids, lock=False).items():
        with suppress(Refusal):
            tables[table_id] = known or _read_again(table_id)
    return tables


def lock(table_id: str) -> Snapshot:
    """As `load`, and nobody else can change the table until this transaction ends."""
    return _only(lock_all([table_id]))


def lock_all(table_ids: Iterable[str]) -> dict[str, Snapshot]:
    return _load_all(table_ids, lock=True)


def remember(snapshot: Snapshot) -> None:
    """Cache a snapshot, once what it shows is committed."""
    transaction.on_commit(partial(_store, snapshot))


def number_cached() -> int:
    return len(_open)


def forget(table_id: str) -> None:
    with _cache_lock:
        _open.pop(table_id, None)


@contextmanager
def sparing_the_rest(table_id: str) -> Iterator[None]:
    """For a loop over tables: one whose rows are damaged is logged, and the loop goes on."""
    try:
        yield
    except (OperationalError, InterfaceError):
        raise
    except Exception as error:
        logger.error("Table %s cannot be handled: %s", table_id, describe_failure(error))


def check_rules_version(table: Table) -> None:
    """During an upgrade, or after going back, a table may be newer than this process."""
    if table.rules_version > engine.RULES_VERSION:
        raise Refusal(*NEWER_RULES)


def row_of(table_id: str) -> Any:
    """A `Table`, with its `next_id`."""
    for table in queries.table(table_id):
        return table
    raise Table.DoesNotExist


def read(table_id: str, earlier: Snapshot | None = None) -> Snapshot:
    """Build a snapshot from the rows, playing on from an earlier one's state where it can."""
    table = row_of(table_id)
    check_rules_version(table)
    settings, waiting = TableSettings.of(table), table.status == Status.WAITING
    seats = queries.seats(table_id)
    kept = queries.reservations(table_id) if waiting else []
    places: list[Seat | Reservation] = [*seats, *kept]
    names = line_up(table, ((place.number, place) for place in places))
    ratings = _ratings(table, seats) if waiting else {}
    taken = {s.number: _occupant(s, names[s.number], ratings.get(s.user_id)) for s in seats}
    people = sum(seat.user_id is not None for seat in seats)
    state, events, makers = _play_log(table, earlier)
    result = None if table.status in OPEN_STATUSES else _result(table)
    unrated_reason = eligibility.in_words(table.unrated_reason)
    snapshot = Snapshot(
        id=table.id,
        seq=table.seq,
        status=table.status,
        rules=table.rules,
        seats=tuple(taken.get(number) for number in range(table.seat_count)),
        origin=Origin(table.origin),
        host_id=table.host_id,
        barred=tuple(table.barred),
        private=table.private,
        turn_seconds=settings.clock(people, rated=not table.unrated_reason),
        history=table.history,
        pace=table.pace,
        pool=table.pool,
        unrated_reason=results.VOIDED if result and result["voided"] else unrated_reason,
        practice=table.practice,
        rematch_id=table.next_id,
        result=result,
        state=state,
        events=events,
        moves=len(makers),
        makers=makers,
        moved_seq=table.moved_seq,
        created_at=table.created_at,
        moved_at=table.moved_at,
        active_at=table.active_at,
        deadline=table.deadline,
        extended=table.extended,
        settings=settings,
        reserved=tuple(
            _occupant(Seat(number=k.number, user=k.user, face=k.face), names[k.number])
            for k in kept
        ),
        removed=_removed(table) if waiting and table.barred else (),
        starts_itself=table.starts_itself,
        rematch_of_id=table.rematch_of_id,
        rematch=rematch_at(table.next_id) if table.next_id else None,
        apart=blocks.kept_apart(seat.user_id for seat in seats) if result else (),
        changed_at=table.changed_at,
    )
    remember(snapshot)
    return snapshot


def _only(snapshots: dict[str, Snapshot]) -> Snapshot:
    if not snapshots:
        raise Refusal(*NO_SUCH_TABLE)
    return next(iter(snapshots.values()))


def _load_all(table_ids: Iterable[str], lock: bool) -> dict[str, Snapshot]:
    return {pk: known or _read_again(pk) for pk, known in _known(table_ids, lock).items()}


def _known(table_ids: Iterable[str], lock: bool) -> dict[str, Snapshot | None]:
    """Each table that exists, with its snapshot if the cache has that or can be brought to it."""
    known: dict[str, Snapshot | None] = {}
    behind = []
    for table_id, seq, active_at in _versions(table_ids, lock):
        cached = _open.get(table_id)
        # The time matters too: a clock can be put back without a new seq, and so can a backup.
        fresh = cached and cached.seq == seq and cached.active_at == active_at
        known[table_id] = cached if fresh else None
        if cached and not fresh:
            behind.append(cached)
    for table in caught_up(behind) if behind else ():
        remember(table)
        known[table.id] = table
    return known


def _versions(table_ids: Iterable[str], lock: bool) -> list[tuple[str, int, datetime]]:
    """In plain SQL, since every move comes this way."""
    ids = list(filter(_TABLE_ID.fullmatch, table_ids))
    if not ids:
        return []
    query = f"SELECT id, seq, active_at FROM {Table._meta.db_table}"
    query += f" WHERE id IN ({', '.join(['%s'] * len(ids))})"
    # On SQLite, an IMMEDIATE transaction already locks out other writers.
    if lock and connection.features.has_select_for_update:
        query += " ORDER BY id FOR NO KEY UPDATE"
    with connection.cursor() as cursor:
        cursor.execute(query, ids)
        rows = cursor.fetchall()
    return [(pk, seq, at.replace(tzinfo=UTC)) for pk, seq, at in rows]


def _read_again(table_id: str) -> Snapshot:
    # A closed table's result can change without its row, so only the play of its log is reused.
    return read(table_id, _open.get(table_id) or _closed.get(table_id))


def _store(snapshot: Snapshot) -> None:
    cache, room = (
        (_open, CACHED_OPEN_TABLES) if snapshot.is_open else (_closed, CACHED_CLOSED_TABLES)
    )
    with _cache_lock:
        _open.pop(snapshot.id, None)
        _closed.pop(snapshot.id, None)
        cache[snapshot.id] = snapshot
        if len(cache) > room:
            cache.popitem(last=False)


def _play_log(
    table: Table, earlier: Snapshot | None
) -> tuple[engine.State | None, tuple[engine.Event, ...], tuple[str, ...]]:
    if table.deal is None:
        return None, (), ()
    last_move = table.moved_seq, table.moved_at
    if earlier and earlier.state and (earlier.moved_seq, earlier.moved_at) == last_move:
        return earlier.state, earlier.events, earlier.makers
    after_seq = -1
    if (
        earlier
        and earlier.state
        and earlier.moved_seq <= table.seq
        and table.actions.filter(seq=earlier.moved_seq, made_at=earlier.moved_at).exists()
    ):
        state, events, makers = earlier.state, earlier.events, earlier.makers
        after_seq = earlier.moved_seq
    else:
        (state, events), makers = engine.start(table.rules, engine.deal_from_json(table.deal)), ()
    for data, made_by in queries.log(table.pk, after_seq, table.seq):
        state, happened = engine.apply(state, engine.action_from_json(data))
        events, makers = events + happened, (*makers, made_by)
    return state, events, makers


def _occupant(seat: Seat, identity: Identity, rating: Strength | None = None) -> Occupant:
    return Occupant(
        number=seat.number,
        user_id=seat.user_id,
        **identity,
        stand_in=seat.stand_in,
        resigned=seat.resigned,
        timeouts=seat.timeouts,
        resigned_seq=seat.resigned_seq,
        took_over_from=seat.took_over_from,
        rating=rating,
        face=seat.face,
        busy=seat.busy,
    )


def _ratings(table: Table, seats: Iterable[Seat]) -> dict[int | None, Strength]:
    found = strengths((seat.user_id for seat in seats if seat.user_id), [table.variant])
    return {user_id: rating for (user_id, _), rating in found.items()}


def _removed(table: Table) -> tuple[Removed, ...]:
    users = User.objects.filter(is_active=True).in_bulk(table.barred)
    names = distinct_names(users.values())
    return tuple(Removed(pk, names[pk]) for pk in table.barred if pk in users)


def rematch_at(table_id: str) -> Rematch | None:
    rows = queries.outline(table_id)
    table = next(iter(rows), None)
    if table is None or (table.status == Status.ABANDONED and table.started_at is None):
        return None
    seated = [row.seats__user for row in rows if row.seats__id]
    awaited = frozenset(queries.awaited(table_id))
    return Rematch(
        status=table.status,
        private=table.private,
        seated=frozenset(filter(None, seated)),
        awaited=awaited,
        barred=frozenset(table.barred),
        unwelcome=frozenset(blocks.kept_from(seated) if table.status == Status.WAITING else ()),
        has_open_seat=len(seated) + len(awaited) < table.seat_count,
        rated=not table.unrated_reason,
    )


def _result(table: Table) -> dict[str, Any] | None:
    rows = queries.results(table.pk)
    return results.stored(rows[0].game, rows, results.changes_in(table.pk)) if rows else None
