"""Bots for Go Fish, Authors and Happy Families."""

from collections.abc import Sequence
from random import Random

from games.deduction.quartets import deduce
from games.engine import Action, Event, View, legal_asks


def choose_action(level: str, view: View, events: Sequence[Event], random: Random) -> Action | None:
    asks = legal_asks(view)
    if not asks:
        return None
    if level == "random" or (level == "easy" and random.random() < 0.6):
        return random.choice(asks)
    return safe_action(view, events, random)


def safe_action(view: View, events: Sequence[Event], random: Random) -> Action:
    knowledge = deduce(view, events)
    asks = legal_asks(view)
    random.shuffle(asks)
    return max(asks, key=lambda ask: round(knowledge.chance(ask.wanted, ask.target), 6))
