"""Telling sockets what has been stored. These are hints: a lost one is made good by a heartbeat."""

import logging
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, TypeAlias

import orjson
from asgiref.sync import async_to_sync
from channels import DEFAULT_CHANNEL_LAYER
from channels.layers import channel_layers
from django.conf import settings
from django.db import transaction

from games.engine import Event
from games.models import Pace, Status
from games.services import presenting, schedule
from games.services.attendance import present_seats
from games.services.snapshots import Occupant, Snapshot

logger = logging.getLogger(__name__)

Notice: TypeAlias = dict[str, Any]

LOBBY = "lobby"
ACCESS = "access"
SPECTATORS = ""  # The key of the text for anyone who has no text under their user id.

_outlet: Callable[[Notice], object] | None = None


def set_outlet(outlet: Callable[[Notice], object] | None) -> None:
    """A serving process takes its own notices straight to its hub, from any thread."""
    global _outlet
    _outlet = outlet


def table_group(table_id: str) -> str:
    return f"table.{table_id}"


def to_text(message: dict[str, Any]) -> str:
    return orjson.dumps(message).decode()


def announce_change(
    table: Snapshot, events: Sequence[Event] = (), by: str | None = None, only_moved: bool = False
) -> None:
    """Send each viewer an update. It is rendered once, here, so that sockets only forward it."""

    def update(me: Occupant | None, kept: Occupant | None = None) -> str:
        fields = presenting.position_fields(table, me)
        if not only_moved:
            fields |= presenting.table_fields(table, me)
        if table.status == Status.WAITING:  # The host can change the game itself.
            fields |= presenting.rules_field(table) | presenting.awaited_fields(table, kept)
        events_seen = presenting.latest_events(table, events, me)
        return to_text({"type": "update", "by": by, "events": events_seen, **fields})

    texts = {str(person.user_id): update(person) for person in table.people}
    texts |= {str(kept.user_id): update(None, kept) for kept in table.reserved}
    texts[SPECTATORS] = update(None)
    # Spares a bot that need not wait the runner's polling interval.
    due = table.pace == Pace.INSTANT and bool(schedule.bots_to_consult(table))
    _publish("table.update", table_group(table.id), seq=table.seq, texts=texts, due=due)


def announce_to_table(table: Snapshot, message: dict[str, Any]) -> None:
    """Send everyone the same message, which is not a stored change."""
    _publish("plain", table_group(table.id), text=to_text(message | {"seq": table.seq}))


def announce_presence(table: Snapshot) -> None:
    clock = presenting.clock_fields(table.deadline)
    announce_to_table(table, {"type": "presence", "present": present_seats(table), **clock})


def announce_lobby_change() -> None:
    _publish("lobby.changed", LOBBY)


def announce_access_change(user_id: int) -> None:
    _publish("access.changed", ACCESS, user_id=user_id)


def _publish(kind: str, group: str, **fields: object) -> None:
    transaction.on_commit(partial(_send, {"type": kind, "group": group, **fields}))


def _send(notice: Notice) -> None:
    try:
        if _outlet:
            _outlet(notice)
        elif settings.REDIS_URL:  # A management command, beside the servers.
            async_to_sync(channel_layers[DEFAULT_CHANNEL_LAYER].group_send)(notice["group"], notice)
    except Exception as error:
        logger.warning("A stored change was not announced: %r", error)
