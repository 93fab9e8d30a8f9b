"""What could be known: every card or rank against every player, and the reasons for a square."""

from collections.abc import Sequence
from typing import Any

from games.deduction.quartets import QuartetKnowledge
from games.engine import Asked, Event, Replay, Rules, event_to_json

from .choices import Cell, group_of
from .perspective import Perspective, Sight
from .reading import QuartetReading
from .wording import Sentence, in_words, rounded_chance, say


def grid(sight: Sight) -> dict[str, Any]:
    """Each row has a chance for each seat: 1 is certain, 0 is ruled out, and nothing else is."""
    view, knowledge, reading = sight.view, sight.knowledge, sight.reading
    seats = range(view.rules.seats)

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

    def likely_in_pond(subject: str) -> float | None:
        if view.pond and isinstance(reading, QuartetReading):
            return rounded_chance(reading.likely_in_pond(subject))
        return None

    rows = [
        {
            "subject": subject,
            "group": group_of(view.rules, subject),
            "chances": [chance(subject, seat) for seat in seats],
            "pond": in_pond(subject),
            "likely": [rounded_chance(reading.likely(subject, seat)) for seat in seats],
            "likely_pond": likely_in_pond(subject),
        }
        for subject in knowledge.subjects
    ]
    return {"seat": view.seat, "exact": knowledge.exact, "rows": rows}


def reasons(sight: Sight, cell: Cell) -> dict[str, Any]:
    """`basis` is "events", or if no event is needed, "own_hand", "no_cards" or "counting".

    It is None for a square that is neither certain nor ruled out, which has a `reading` instead.
    With events comes `rule`, in words, if they only make sense given what an ask implies.
    """
    view, knowledge = sight.view, sight.knowledge
    if cell.subject not in knowledge.subjects:
        return {"basis": None, "events": []}
    if not (knowledge.is_certain(*cell) or knowledge.is_impossible(*cell)):
        return {"basis": None, "events": [], "reading": _habits(sight, cell)}
    if cell.seat == view.seat or cell.subject in view.hand:
        return {"basis": "own_hand", "events": []}
    if not view.counts[cell.seat]:
        return {"basis": "no_cards", "events": []}
    indexes = knowledge.reasons(*cell)
    if not indexes:
        return {"basis": "counting", "events": []}
    plain = all(_speaks_for_itself(sight.events[index], cell) for index in indexes)
    rule = [] if plain else _rule(view.rules)
    events = _cited(sight, indexes)
    return {"basis": "events", "events": events, "rule": in_words(rule) or None, "says": rule}


def _speaks_for_itself(event: Event, cell: Cell) -> bool:
    """Whether it needs no rule about what an asker must hold."""
    if not isinstance(event, Asked):
        return True
    return event.wanted == cell.subject and (bool(event.cards) or event.target == cell.seat)


def _rule(rules: Rules) -> list[Sentence]:
    holds = [say("rule_set" if rules.teams else "rule_kind")] * rules.must_hold
    return holds + [say("rule_lacks")] * (rules.ask == "card" and not rules.bluff)


def _habits(sight: Sight, cell: Cell) -> dict[str, Any]:
    """What is likely of a square that is not proved, and the asks that bear on it."""
    reading, group = sight.reading, group_of(sight.view.rules, cell.subject)
    others = set(range(sight.view.rules.seats)) - {cell.seat, sight.view.seat}
    own = reading.asks_by(*cell)
    around = [index for seat in others for index in reading.asks_by(group, seat)]
    made = sum(isinstance(event, Asked) and event.seat == cell.seat for event in sight.events)
    says = []
    if sight.view.rules.ask == "card" and cell in reading.heard.named and not sight.view.pond:
        says.append(say("habit_named", player=cell.seat))
    elif made:
        code = "habit_asked" if own else "habit_silent"
        says.append(say(code, player=cell.seat, group=group, count=len(own) or made))
    if around:
        says.append(say("habit_others", group=group))
    says = says or [say("habit_none")]
    return {
        "chance": rounded_chance(sight.knowledge.chance(*cell)),
        "likely": rounded_chance(reading.likely(*cell)),
        "text": in_words(says),
        "says": says,
        "events": _cited(sight, sorted([*own, *around])),
    }


def _cited(sight: Sight, indexes: Sequence[int]) -> list[dict[str, Any]]:
    moves, events = sight.move_numbers, sight.events
    return [{"move": moves[index], "event": event_to_json(events[index])} for index in indexes]


def look_back(replay: Replay, position: int, seat: int | None, cell: Cell | None) -> dict[str, Any]:
    """The grid of a viewer at a position of a finished game, or the reasons for one square."""
    sight = Perspective(replay, seat).at(position)
    return reasons(sight, cell) if cell else grid(sight)
