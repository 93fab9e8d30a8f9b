"""A finished game as a page's script is given it: a frame for the deal, and one for each move."""

from typing import Any

from games.common.wording import all_translated
from games.engine import (
    Event,
    Step,
    event_to_json,
    rules_to_json,
    view_of,
    view_to_json,
    visible_events,
)
from games.replays import replays
from games.tables.outcome import shapes

_POSITION_FIELDS = ("turn", "counts", "pond", "books", "scores", "winners")


def page_data(record: replays.StoredGame, user_id: int | None) -> dict[str, Any]:
    game, rules = record.game, record.replay.rules
    made_by = [None, *(logged.made_by for logged in record.log)]
    own = [r.seat for r in game.seats if r.user_id and r.user_id == user_id]
    steps = list(record.replay.steps())
    data: dict[str, Any] = replays.summary(game) | {
        "rules": rules_to_json(rules),
        "own_seat": own[0] if own else None,
        "frames": list(map(_frame, steps, made_by)),
    }
    # The crown goes to whoever won, which is not always whom the cards favour.
    data["frames"][-1]["position"]["winners"] = data["verdict"]["winners"]
    if data["verdict"]["by_cards"]:
        events = (event for step in steps for event in step.events)
        leads = shapes.shape_of(rules, events, game.ending, game.seats)["leads"]
        data["shape"] = shapes.in_words(rules, leads)
    return all_translated(data)


def _frame(step: Step, made_by: str | None) -> dict[str, Any]:
    view = view_to_json(view_of(step.state, None))
    position = {field: view[field] for field in _POSITION_FIELDS} | {"hands": step.state.hands}
    events = [_event_by_viewer(event, step.state.rules.seats) for event in step.events]
    return {"position": position, "events": events, "by": made_by}


def _event_by_viewer(event: Event, seats: int) -> dict[str, Any]:
    """The event as a spectator saw it, and whole, with the seats that saw it so."""
    (public,) = visible_events([event], None)
    if public == event:
        return {"public": event_to_json(public)}
    seen_by = [seat for seat in range(seats) if visible_events([event], seat) == (event,)]
    return {"public": event_to_json(public), "whole": event_to_json(event), "seen_by": seen_by}
