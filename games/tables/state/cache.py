"""This process's latest snapshots. Any may be stale: `loading` checks each before it is used."""

import threading
from collections import OrderedDict
from functools import partial

from django.db import transaction

from games.tables.state.snapshots import Snapshot

CACHED_OPEN_TABLES = 4096
CACHED_BY_DAYS = 512  # Apart, so that games which nobody is at cannot push out live ones.
CACHED_CLOSED_TABLES = 64  # Long enough for their players to ask for a rematch, or to leave.

_open: OrderedDict[str, Snapshot] = OrderedDict()
_by_days: OrderedDict[str, Snapshot] = OrderedDict()
_closed: OrderedDict[str, Snapshot] = OrderedDict()
_cache_lock = threading.Lock()


def get(table_id: str) -> Snapshot | None:
    return _open.get(table_id) or _by_days.get(table_id) or _closed.get(table_id)


def remember(snapshot: Snapshot) -> Snapshot:
    """Cache a snapshot, once what it shows is committed."""
    transaction.on_commit(partial(store, snapshot))
    return snapshot


def forget(table_id: str) -> None:
    with _cache_lock:
        _open.pop(table_id, None)
        _by_days.pop(table_id, None)


def number_cached() -> int:
    return len(_open) + len(_by_days)


def store(snapshot: Snapshot) -> None:
    cache, room = _closed, CACHED_CLOSED_TABLES
    if snapshot.is_open:
        cache, room = (
            (_by_days, CACHED_BY_DAYS) if snapshot.by_days else (_open, CACHED_OPEN_TABLES)
        )
    with _cache_lock:
        for each in (_open, _by_days, _closed):
            each.pop(snapshot.id, None)
        cache[snapshot.id] = snapshot
        if len(cache) > room:
            cache.popitem(last=False)
