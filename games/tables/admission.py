"""Letting sockets in to tables: who they are, their presence and their first view, in one step."""

import secrets
from collections import defaultdict
from collections.abc import Mapping, Sequence
from contextlib import nullcontext
from dataclasses import dataclass
from operator import attrgetter
from typing import NamedTuple

from django.db import connection, transaction
from django.utils import translation

from accounts.credentials import Credential, identify_all
from accounts.tokens import BadToken
from games.common.refusals import Refusal
from games.live import guards, notices
from games.live.batches import Batcher
from games.tables.presence import connections
from games.tables.presence.attendance import present_by_table
from games.tables.state import loading
from games.tables.state.snapshots import Snapshot
from games.tables.wire import presenting


@dataclass
class Arrival:
    table_id: str
    headers: Mapping[str, str]
    language: str
    presence: connections.Connection | None = None  # once it may have been stored


class Admitted(NamedTuple):
    credential: Credential | None
    seq: int
    view: str


def admit_all(arrivals: Sequence[Arrival]) -> list[Admitted | Refusal]:
    credentials = identify_all([arrival.headers for arrival in arrivals])
    # Their logs are played before any lock is taken.
    tables = loading.load_all({arrival.table_id for arrival in arrivals})
    refused: dict[int, Refusal] = {}
    users: defaultdict[str, dict[int, Credential]] = defaultdict(dict)
    for at, (arrival, credential) in enumerate(zip(arrivals, credentials, strict=True)):
        try:
            if isinstance(credential, BadToken):
                raise guards.bad_token(credential)
            if arrival.table_id not in tables:  # This says why not.
                tables[arrival.table_id] = loading.load(arrival.table_id)
            if credential:
                users[arrival.table_id][at] = credential
        except Refusal as refusal:
            refused[at] = refusal
    # Where rows are locked, a transaction that held several tables could deadlock with a rematch.
    one_commit = users and not connection.features.has_select_for_update
    with transaction.atomic() if one_commit else nullcontext():
        for table_id, theirs in users.items():
            with transaction.atomic(savepoint=False):
                table = loading.lock(table_id)
                for at, who in theirs.items():
                    try:
                        table = _be_present(table, arrivals[at], who)
                    except Refusal as refusal:
                        refused[at] = refusal
                tables[table_id] = table
    present = present_by_table(tables)
    return [
        refused.get(at) or _admitted(tables[arrival.table_id], present, arrival, credential)
        for at, (arrival, credential) in enumerate(zip(arrivals, credentials, strict=True))
    ]


def record_departures(arrivals: Sequence[Arrival]) -> list[None]:
    """On the database thread this follows any admission that has begun, and so can undo it."""
    connections.disconnect_all([arrival.presence for arrival in arrivals if arrival.presence])
    return [None] * len(arrivals)


def render_view(table_id: str, who: Credential | None, language: str) -> tuple[int, str]:
    return _render(loading.load(table_id), who, language)


def _render(
    table: Snapshot, who: Credential | None, language: str, present: list[int] | None = None
) -> tuple[int, str]:
    user_id, device = (who.user_id, who.device) if who else (None, "")
    with translation.override(language):
        view = presenting.table_view(table, user_id, present, device)
    return table.seq, notices.to_text({"type": "view", **view})


def _be_present(table: Snapshot, arrival: Arrival, who: Credential) -> Snapshot:
    if arrival.presence is None:  # A batch that fails is tried again, one by one.
        key = secrets.token_hex(12)
        arrival.presence = connections.Connection(key, table.id, who.user_id, who.device)
    return connections.connect_locked(table, arrival.presence)


def _admitted(
    table: Snapshot, present: Mapping[str, list[int]], arrival: Arrival, who: object
) -> Admitted:
    credential = who if isinstance(who, Credential) else None
    seats = present.get(table.id, [])
    return Admitted(credential, *_render(table, credential, arrival.language, seats))


# A batch is small, since a move may have to wait for it.
admissions: Batcher[Arrival, Admitted] = Batcher(
    "admissions", admit_all, size=8, room=guards.MAX_SOCKETS, group_by=attrgetter("table_id")
)
departures: Batcher[Arrival, None] = Batcher(
    "departures", record_departures, size=32, room=guards.MAX_SOCKETS
)
