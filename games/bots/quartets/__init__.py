"""Bots for Go Fish, Authors and Happy Families, where every move is an ask."""

from collections.abc import Sequence
from random import Random

from games.deduction.quartets import deduce
from games.engine import Ask, Event, View, legal_asks

from . import casual, hard


def choose_action(level: str, view: View, events: Sequence[Event], random: Random) -> Ask | None:
    asks = legal_asks(view)
    if len(asks) <= 1:
        return next(iter(asks), None)
    match level:
        case "easy" | "stranger":
            return casual.choose_ask(casual.EASY, view, events, random)
        case "medium":
            return casual.choose_ask(casual.MEDIUM, view, events, random)
        case "hard":
            return hard.choose_ask(view, events, random)
        case "random":
            return random.choice(asks)
        case "likeliest":
            knowledge = deduce(view, events)
            random.shuffle(asks)
            return max(asks, key=lambda ask: round(knowledge.chance(ask.wanted, ask.target), 6))
    raise ValueError(f"There is no bot level {level!r}.")


def safe_action(view: View, events: Sequence[Event], random: Random) -> Ask:
    """A sensible ask, but not the best: running out of time must not be a way to get advice."""
    return casual.choose_ask(casual.MEDIUM, view, events, random)
