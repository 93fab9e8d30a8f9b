"""Bringing cached snapshots up to date with moves that another process has made.

With several processes, that is most moves. One query serves any number of tables.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import UTC, datetime
from itertools import groupby
from typing import Any

import orjson

from games import engine
from games.common import sql
from games.models import Action, MadeBy, Status, Table
from games.tables.state.snapshots import Snapshot

_AT_ONCE = 100


def caught_up(cached: Sequence[Snapshot]) -> Iterator[Snapshot]:
    """Only those at which nothing has happened but ordinary moves, and changes to the clock."""
    tables = {table.id: table for table in cached if _only_moves(table)}
    ids = list(tables)
    for start in range(0, len(ids), _AT_ONCE):
        part = ids[start : start + _AT_ONCE]
        rows = sql.rows(
            "SELECT t.id, t.seq, t.active_at, t.deadline, t.extended, t.status,"
            " a.seq, a.made_at, a.made_by, a.data"
            f" FROM (VALUES {', '.join(['(%s, %s)'] * len(part))}) AS known"
            f" JOIN {Table._meta.db_table} t ON t.id = known.column1"
            f" JOIN {Action._meta.db_table} a ON a.table_id = t.id AND a.seq >= known.column2"
            " ORDER BY t.id, a.seq",
            *(value for table_id in part for value in (table_id, tables[table_id].seq)),
        )
        for table_id, log in groupby(rows, key=lambda row: row[0]):
            if table := _played_on(tables[table_id], list(log)):
                yield table


def _only_moves(table: Snapshot) -> bool:
    """Whether its last change was a move, and a next one would leave its seats as they are."""
    away = any(seat.timeouts or seat.stand_in for seat in table.people)
    return table.playing and table.moves > 0 and table.seq == table.moved_seq and not away


def _played_on(table: Snapshot, rows: Sequence[Any]) -> Snapshot | None:
    _, seq, active_at, deadline, extended, status = rows[0][:6]
    seqs, times, makers, actions = zip(*(row[6:] for row in rows), strict=True)
    # The log must go on from the very move that the snapshot has: a backup may have been restored.
    follows = seqs == tuple(range(table.seq, seq + 1)) and _utc(times[0]) == table.moved_at
    if not follows or status != Status.PLAYING or MadeBy.TIMEOUT in makers[1:]:
        return None
    assert table.state is not None
    state, events = table.state, table.events
    for data in actions[1:]:
        state, happened = engine.apply(state, engine.action_from_json(orjson.loads(data)))
        events += happened
    return replace(
        table,
        seq=seq,
        state=state,
        events=events,
        moves=table.moves + len(seqs) - 1,
        makers=table.makers + makers[1:],
        moved_seq=seq,
        moved_at=_utc(times[-1]),
        active_at=_utc(active_at),
        deadline=deadline and _utc(deadline),
        extended=bool(extended),
    )


def _utc(at: datetime) -> datetime:
    return at.replace(tzinfo=UTC)
