"""A table as one user may see it. Every card in it has come through the engine's views."""

import time
from collections.abc import Iterable, Sequence
from datetime import datetime
from typing import Any

from games import engine
from games.models import Ending, History, Outcome
from games.services.attendance import present_seats
from games.services.permissions import open_commands
from games.services.snapshots import Occupant, Snapshot

ASKS_KEPT: dict[str, int] = {History.RECENT: 3, History.LAST: 1}
PHRASES = {
    "hello": "Hello!",
    "good-luck": "Good luck!",
    "nice-one": "Nice one!",
    "oops": "Oops!",
    "thanks": "Thank you!",
    "back-soon": "Back in a moment.",
    "good-game": "Good game!",
    "smile": "😄",
    "wow": "😮",
    "hmm": "🤔",
    "clap": "👏",
    "fish": "🐟",
}


def table_view(table: Snapshot, user_id: int | None) -> dict[str, Any]:
    """The whole view, as docs/socket.md has it."""
    me = table.seat_of(user_id)
    return {
        **table_fields(table, me),
        **position_fields(table, me),
        "rules": engine.rules_to_json(table.rules),
        "log": event_fields(_remembered(table.events, table.history), me),
        "present": present_seats(table),
        "phrases": PHRASES,
    }


def position_fields(table: Snapshot, me: Occupant | None) -> dict[str, Any]:
    """What any move can change."""
    seat = me.number if me else None
    state = table.state or engine.State.before_deal(table.rules)
    fields = engine.view_to_json(engine.view_of(state, seat))
    if not table.playing:
        fields |= {"turn": None, "legal": {}, "winners": _winners(table, fields["winners"])}
    elif me and me.resigned:
        fields["legal"] = {}
    return fields | {
        "seq": table.seq,
        "status": table.status,
        "moves": table.moves,
        "can": open_commands(table, me),
        **clock_fields(table.deadline),
    }


def clock_fields(deadline: datetime | None) -> dict[str, int | None]:
    return {
        "deadline": round(deadline.timestamp() * 1000) if deadline else None,
        "now": round(time.time() * 1000),
    }


def table_fields(table: Snapshot, me: Occupant | None) -> dict[str, Any]:
    """The settings, the players and the result."""
    host = table.seat_of(table.host_id)
    return {
        "id": table.id,
        "variant": table.rules.variant.name,
        "seats": table.rules.seats,
        "options": table.rules.options,
        "players": [_player(seat) if seat else None for seat in table.seats],
        "host": host.number if host else None,
        "private": table.private,
        "turn_seconds": table.turn_seconds,
        "history": table.history,
        "pace": table.pace,
        "rated": table.rated,
        "pool": table.pool,
        "unrated_reason": table.unrated_reason or None,
        "practice": table.practice,
        "coach": table.coach_allowed and me is not None,
        "result": table.result,
        "rematch": table.rematch_id if me else None,
    }


def event_fields(events: Iterable[engine.Event], me: Occupant | None) -> list[dict[str, Any]]:
    visible = engine.visible_events(events, me.number if me else None)
    return [engine.event_to_json(event) for event in visible]


def _remembered(events: Sequence[engine.Event], history: str) -> Sequence[engine.Event]:
    asks = [index for index, event in enumerate(events) if isinstance(event, engine.Asked)]
    kept = ASKS_KEPT.get(history)
    return events[asks[-kept] :] if kept and len(asks) >= kept else events


def _winners(table: Snapshot, on_score: Sequence[int]) -> Sequence[int]:
    if table.result and table.result["ending"] == Ending.RESIGNATION:
        results = enumerate(table.result["players"])
        return [seat for seat, result in results if result["outcome"] == Outcome.WIN]
    return on_score


def _player(seat: Occupant) -> dict[str, Any]:
    return {
        "name": seat.name,
        "username": seat.username,
        "kind": seat.kind,
        "level": seat.level,
        "stand_in": seat.stand_in,
        "resigned": seat.resigned,
    }
