"""Reading snapshots from the database, through a cache that every read checks against it."""

import logging
import re
import threading
from collections import OrderedDict
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from datetime import datetime
from functools import partial
from typing import Any

from django.db import InterfaceError, OperationalError, transaction

from games import engine
from games.models import OPEN_STATUSES, Game, Seat, Table
from games.models.tables import ID_LENGTH
from games.services import ratings
from games.services.errors import NO_SUCH_TABLE, Refusal
from games.services.identities import identity
from games.services.snapshots import Occupant, Snapshot
from games.services.workers import describe_failure

logger = logging.getLogger(__name__)

CACHED_TABLES = 4096
DEFAULT_TURN_SECONDS = 60

_TABLE_ID = re.compile(rf"[a-z0-9]{{{ID_LENGTH}}}")
_cache: OrderedDict[str, Snapshot] = OrderedDict()
_cache_lock = threading.Lock()


def load(table_id: str) -> Snapshot:
    """The table as stored. Raises `Refusal` if there is none."""
    return _only(_load_all([table_id], lock=False))


def load_all(table_ids: Iterable[str]) -> dict[str, Snapshot]:
    return _load_all(table_ids, lock=False)


def lock(table_id: str) -> Snapshot:
    """As `load`, and nobody else can change the table until this transaction ends."""
    return _only(lock_all([table_id]))


def lock_all(table_ids: Iterable[str]) -> dict[str, Snapshot]:
    return _load_all(table_ids, lock=True)


def remember(snapshot: Snapshot) -> None:
    """Cache a snapshot, once what it shows is committed."""
    transaction.on_commit(partial(_store, snapshot))


def forget(table_id: str) -> None:
    with _cache_lock:
        _cache.pop(table_id, None)


@contextmanager
def sparing_the_rest(table_id: str) -> Iterator[None]:
    """For a loop over tables: one whose rows are damaged is logged, and the loop goes on."""
    try:
        yield
    except (OperationalError, InterfaceError):
        raise
    except Exception as error:
        logger.error("Table %s cannot be handled: %s", table_id, describe_failure(error))


def read(table_id: str, earlier: Snapshot | None = None) -> Snapshot:
    """Build a snapshot from the rows, playing on from an earlier one's state where it can."""
    table = Table.objects.get(pk=table_id)
    taken = {seat.number: _occupant(seat) for seat in table.seats.select_related("user")}
    state, events, moves = _play_log(table, earlier)
    is_open = table.status in OPEN_STATUSES
    rematch = Table.objects.filter(rematch_of=table).values_list("pk", flat=True)
    snapshot = Snapshot(
        id=table.id,
        seq=table.seq,
        status=table.status,
        rules=table.rules,
        seats=tuple(taken.get(number) for number in range(table.seat_count)),
        host_id=table.host_id,
        barred=tuple(table.barred),
        private=table.private,
        turn_seconds=_clock(table, people=sum(s.user_id is not None for s in taken.values())),
        history=table.history,
        pace=table.pace,
        pool=table.pool,
        unrated_reason=table.unrated_reason,
        practice=table.practice,
        rematch_id=None if is_open else rematch.first(),
        result=None if is_open else _result(table),
        state=state,
        events=events,
        moves=moves,
        moved_seq=table.moved_seq,
        moved_at=table.moved_at,
        active_at=table.active_at,
        deadline=table.deadline,
        extended=table.extended,
    )
    remember(snapshot)
    return snapshot


def _only(snapshots: dict[str, Snapshot]) -> Snapshot:
    if not snapshots:
        raise Refusal(*NO_SUCH_TABLE)
    return next(iter(snapshots.values()))


def _load_all(table_ids: Iterable[str], lock: bool) -> dict[str, Snapshot]:
    tables = Table.objects.filter(pk__in=list(filter(_TABLE_ID.fullmatch, table_ids)))
    if lock:
        # SQLite ignores this: there, an IMMEDIATE transaction already locks out other writers.
        tables = tables.select_for_update(no_key=True).order_by("pk")
    return {row[0]: _current(*row) for row in tables.values_list("pk", "seq", "active_at")}


def _current(table_id: str, seq: int, active_at: datetime) -> Snapshot:
    cached = _cache.get(table_id)
    # The time matters too: a clock can be put back without a new seq, and so can a backup.
    if cached and cached.seq == seq and cached.active_at == active_at:
        return cached
    return read(table_id, cached)


def _store(snapshot: Snapshot) -> None:
    with _cache_lock:
        _cache.pop(snapshot.id, None)
        if snapshot.is_open:
            _cache[snapshot.id] = snapshot
        if len(_cache) > CACHED_TABLES:
            _cache.popitem(last=False)


def _play_log(
    table: Table, earlier: Snapshot | None
) -> tuple[engine.State | None, tuple[engine.Event, ...], int]:
    if table.deal is None:
        return None, (), 0
    log = table.actions.filter(seq__lte=table.seq).order_by("seq")
    if (
        earlier
        and earlier.state
        and log.filter(seq=earlier.moved_seq, made_at=earlier.moved_at).exists()
    ):
        state, events, moves = earlier.state, earlier.events, earlier.moves
        log = log.filter(seq__gt=earlier.moved_seq)
    else:
        (state, events), moves = engine.start(table.rules, engine.deal_from_json(table.deal)), 0
    for data in log.values_list("data", flat=True):
        state, happened = engine.apply(state, engine.action_from_json(data))
        events, moves = events + happened, moves + 1
    return state, events, moves


def _occupant(seat: Seat) -> Occupant:
    return Occupant(
        number=seat.number,
        user_id=seat.user_id,
        **identity(seat.user, seat.bot_level, seat.number),
        stand_in=seat.stand_in,
        resigned=seat.resigned,
        timeouts=seat.timeouts,
    )


def _clock(table: Table, people: int) -> int | None:
    needs_one = people > 1 and (table.default_clock or not table.unrated_reason)
    return table.turn_seconds or (DEFAULT_TURN_SECONDS if needs_one else None)


def _result(table: Table) -> dict[str, Any] | None:
    game = Game.objects.filter(table=table).first()
    if game is None:
        return None
    changes = {
        user_id: {"before": round(before), "after": round(after)}
        for user_id, (before, after) in ratings.changes_in(game.pk).items()
    }
    players = [
        {
            "outcome": result.outcome,
            "leaver": result.leaver,
            "rating": changes.get(result.user_id) if result.user_id else None,
        }
        for result in game.results.order_by("seat")
    ]
    return {"ending": game.ending, "players": players}
