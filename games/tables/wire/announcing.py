"""Telling sockets what has been stored. These are hints: a lost one is made good by a heartbeat."""

from collections.abc import Container, Iterable, Sequence
from typing import Any

from games.common.refusals import Reason
from games.common.wording import all_translated
from games.engine import Asked, Event, visible_events
from games.live.notices import Notice, in_every_language, publish, to_text
from games.models import Pace, Status
from games.tables import clocks
from games.tables.presence.attendance import leases_at, present_seats
from games.tables.setup import newcomers
from games.tables.state.snapshots import Occupant, Snapshot, shown_part
from games.tables.wire import presenting

SPECTATORS = ""  # The key of the text for anyone who has none under their `viewer_key`.


def table_group(table_id: str) -> str:
    return f"table.{table_id}"


def announce_change(
    table: Snapshot, events: Sequence[Event] = (), by: str | None = None, only_moved: bool = False
) -> None:
    """Send each viewer an update. It is rendered here, so that sockets only forward it."""

    told: dict[tuple[Event, ...], object] = {}  # Most events look the same from every seat.
    refused = {} if only_moved else _turned_away(table)
    stirred = _whose_asks_may_differ(table, events) if only_moved else range(table.rules.seats)
    pace = presenting.pace_fields(table)

    def update(me: Occupant | None, outsider: int | None = None) -> dict[str, object]:
        if table.shared and me and _has_just_turned(table, me):
            # An update would be merged into the last player's view, which has their draws.
            return {"type": "view", **presenting.table_view(table, me.user_id, None, me.device)}
        fields: dict[str, object] = {**presenting.position_fields(table, me), **pace}
        if not only_moved or (me and me.number in stirred):
            fields |= presenting.askable_field(table, me)
        if not only_moved:
            fields |= presenting.table_fields(table, me)
        elif me is None and newcomers.has_room(table):
            del fields["can"]  # It differs between watchers, and no move changes it.
        if outsider is not None:
            fields |= presenting.outsider_fields(table, outsider, refused.get(outsider))
        if table.status == Status.WAITING:  # The host can change the game itself.
            fields |= presenting.rules_field(table)
        seen = visible_events(events, me.number if me else None)
        if seen not in told:
            told[seen] = presenting.latest_events(table, events, me)
        return {"type": "update", "by": by, "events": told[seen], **fields}

    def updates() -> dict[str, dict[str, object]]:
        outsiders = {*refused, *(kept.user_id for kept in table.reserved)}
        return {
            **{person.viewer: update(person) for person in table.shown},
            **{str(pk): update(None, pk) for pk in outsiders},
            SPECTATORS: update(None),
        }

    def texts(messages: dict[str, dict[str, object]]) -> Notice:
        return {"texts": {viewer: to_text(message) for viewer, message in messages.items()}}

    group = table_group(table.id)
    moved = updates() if only_moved else None
    if moved is None:
        words = in_every_language(lambda: texts(all_translated(updates())), group)
    elif any(each["rating_warning"] for each in moved.values()):
        words = in_every_language(lambda: texts(all_translated(moved)), group)
    else:  # It has no words, so it serves every language.
        words = texts(moved)
    # Spares a bot that need not wait the runner's polling interval.
    due = (table.pace == Pace.INSTANT or table.skipping) and bool(clocks.bots_to_consult(table))
    publish("table.update", group, seq=table.seq, due=due, **words)


def _whose_asks_may_differ(table: Snapshot, events: Sequence[Event]) -> Container[int]:
    """After a move. Most are plain asks, so `askable` is seldom worked out for every seat."""
    match events:
        case [Asked() as ask] if table.state and table.state.hands[ask.target]:
            return (ask.seat, ask.target) if ask.cards else ()
    return range(table.rules.seats)


def _has_just_turned(table: Snapshot, me: Occupant) -> bool:
    return table.playing and table.changed_at.get(shown_part(me)) == table.seq


def _turned_away(table: Snapshot) -> dict[int, Reason]:
    """Of those who are watching, or awaited."""
    if not newcomers.has_room(table):
        return {}
    awaited = (kept.user_id for kept in table.reserved if kept.user_id)
    return newcomers.turned_away(table, {*awaited, *(each.user_id for each in leases_at(table.id))})


def announce_to_table(table: Snapshot, message: dict[str, Any], besides: Iterable[int]) -> None:
    """Send everyone else the same message, which is not a stored change."""
    message = message | {"seq": table.seq}
    words = in_every_language(lambda: {"text": to_text(all_translated(message))})
    publish("plain", table_group(table.id), besides=list(besides), **words)


def announce_presence(table: Snapshot, present: list[int] | None = None) -> None:
    present = present_seats(table) if present is None else present
    message = {"type": "presence", "present": present, **presenting.clock_fields(table.deadline)}
    publish("plain", table_group(table.id), text=to_text(message | {"seq": table.seq}))
