"""Getting a table's snapshot: from the cache if the database agrees, or else from its rows."""

import re
from collections.abc import Iterable
from contextlib import suppress
from datetime import UTC, datetime

from django.db import connection

from games.common import sql
from games.common.refusals import NO_SUCH_TABLE, Refusal
from games.models import Table
from games.models.tables import ID_LENGTH
from games.tables.state import cache, reading
from games.tables.state.catching_up import caught_up
from games.tables.state.snapshots import Snapshot

_TABLE_ID = re.compile(rf"[a-z0-9]{{{ID_LENGTH}}}")


def load(table_id: str) -> Snapshot:
    """The table as stored. Raises `Refusal` if there is none."""
    return _only(_load_all([table_id], lock=False))


def load_all(table_ids: Iterable[str]) -> dict[str, Snapshot]:
    """For a list, which leaves out any table that this release cannot play."""
    tables = {}
    for table_id, known in _known(table_ids, lock=False).items():
        with suppress(Refusal):
            tables[table_id] = known or read(table_id, cache.get(table_id))
    return tables


def lock(table_id: str) -> Snapshot:
    """As `load`, and nobody else can change the table until this transaction ends."""
    return _only(lock_all([table_id]))


def lock_all(table_ids: Iterable[str]) -> dict[str, Snapshot]:
    return _load_all(table_ids, lock=True)


def read(table_id: str, earlier: Snapshot | None = None) -> Snapshot:
    """Build a snapshot from the rows, playing on from an earlier one's state where it can."""
    return cache.remember(reading.snapshot_of(*reading.rows_of(table_id), earlier))


def _only(snapshots: dict[str, Snapshot]) -> Snapshot:
    if not snapshots:
        raise Refusal(*NO_SUCH_TABLE)
    return next(iter(snapshots.values()))


def _load_all(table_ids: Iterable[str], lock: bool) -> dict[str, Snapshot]:
    return {pk: known or read(pk, cache.get(pk)) for pk, known in _known(table_ids, lock).items()}


def _known(table_ids: Iterable[str], lock: bool) -> dict[str, Snapshot | None]:
    """Each table that exists, with its snapshot if the cache has that or can be brought to it."""
    known: dict[str, Snapshot | None] = {}
    behind = []
    for table_id, seq, active_at in _versions(table_ids, lock):
        # A closed table's result can change without its row, so only its play is ever reused.
        cached = cache.get(table_id)
        cached = cached if cached and cached.is_open else None
        # The time matters too: a clock can be put back without a new seq, and so can a backup.
        fresh = cached and cached.seq == seq and cached.active_at == active_at
        known[table_id] = cached if fresh else None
        if cached and not fresh:
            behind.append(cached)
    for table in caught_up(behind) if behind else ():
        known[table.id] = cache.remember(table)
    return known


def _versions(table_ids: Iterable[str], lock: bool) -> list[tuple[str, int, datetime]]:
    """In plain SQL, since every move comes this way."""
    ids = list(filter(_TABLE_ID.fullmatch, table_ids))
    if not ids:
        return []
    query = f"SELECT id, seq, active_at FROM {Table._meta.db_table} WHERE id IN ({sql.marks(ids)})"
    # On SQLite, an IMMEDIATE transaction already locks out other writers.
    if lock and connection.features.has_select_for_update:
        query += " ORDER BY id FOR NO KEY UPDATE"
    return [(pk, seq, at.replace(tzinfo=UTC)) for pk, seq, at in sql.rows(query, *ids)]
