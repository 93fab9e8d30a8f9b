"""What could be known: every card or rank against every player, and the reasons for a square."""

from typing import Any

from games.deduction.quartets import QuartetKnowledge
from games.engine import Asked, Event, Replay, Rules, event_to_json

from .choices import Cell, group_of
from .perspective import Perspective, Sight
from .wording import rounded_chance


def grid(sight: Sight) -> dict[str, Any]:
    """Each row has a chance for each seat: 1 is certain, 0 is ruled out, and nothing else is."""
    view, knowledge = sight.view, sight.knowledge

    def chance(subject: str, seat: int) -> float:
        if knowledge.is_certain(subject, seat):
            return 1
        if knowledge.is_impossible(subject, seat):
            return 0
        return rounded_chance(min(max(knowledge.chance(subject, seat), 1e-9), 1 - 1e-9))

    def in_pond(subject: str) -> float | None:
        if view.pond and isinstance(knowledge, QuartetKnowledge):
            return rounded_chance(knowledge.pond_chance(subject))
        return None

    rows = [
        {
            "subject": subject,
            "group": group_of(view.rules, subject),
            "chances": [chance(subject, seat) for seat in range(view.rules.seats)],
            "pond": in_pond(subject),
        }
        for subject in knowledge.subjects
    ]
    return {"seat": view.seat, "exact": knowledge.exact, "rows": rows}


def reasons(sight: Sight, cell: Cell) -> dict[str, Any]:
    """`basis` is "events", or if no event is needed, "own_hand", "no_cards" or "counting".

    It is None for a square that is neither certain nor ruled out. With events comes `rule`,
    a sentence, if they only make sense given what an ask implies.
    """
    view, knowledge = sight.view, sight.knowledge
    in_play = cell.subject in knowledge.subjects
    if not in_play or not (knowledge.is_certain(*cell) or knowledge.is_impossible(*cell)):
        return {"basis": None, "events": []}
    if cell.seat == view.seat or cell.subject in view.hand:
        return {"basis": "own_hand", "events": []}
    if not view.counts[cell.seat]:
        return {"basis": "no_cards", "events": []}
    indexes = knowledge.reasons(*cell)
    if not indexes:
        return {"basis": "counting", "events": []}
    events = [
        {"move": sight.move_numbers[index], "event": event_to_json(sight.events[index])}
        for index in indexes
    ]
    plain = all(_speaks_for_itself(sight.events[index], cell) for index in indexes)
    return {"basis": "events", "events": events, "rule": None if plain else _rule(view.rules)}


def _speaks_for_itself(event: Event, cell: Cell) -> bool:
    """Whether it needs no rule about what an asker must hold."""
    if not isinstance(event, Asked):
        return True
    return event.wanted == cell.subject and (bool(event.cards) or event.target == cell.seat)


def _rule(rules: Rules) -> str | None:
    group = "set" if rules.teams else "kind"
    implied = [
        f"must already hold a card of that {group}" if rules.must_hold else "",
        "cannot have the very card that they ask for"
        if rules.ask == "card" and not rules.bluff
        else "",
    ]
    return f"Whoever asks {', and '.join(filter(None, implied))}." if any(implied) else None


def look_back(replay: Replay, position: int, seat: int | None, cell: Cell | None) -> dict[str, Any]:
    """The grid of a viewer at a position of a finished game, or the reasons for one square."""
    sight = Perspective(replay, seat).at(position)
    return reasons(sight, cell) if cell else grid(sight)
