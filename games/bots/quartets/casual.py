"""The easy and medium bots: they remember what was said, some of the time, and count nothing."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from random import Random

from games.engine import Ask, Asked, Event, View, legal_asks

from .hearsay import Hearsay

# After this many asks with no book and no draw, anyone has heard everything several times over.
_ASKS_TO_LEARN_BY_HEART = 30


@dataclass(frozen=True)
class Temperament:
    attention: float  # the chance of recalling a group that was asked about just now
    retention: float  # how much of that chance survives each round of the table
    follows_from: int  # it never loses track of a group of which it holds this many
    whim: float  # how far a fancy can outweigh a fuller group


EASY = Temperament(attention=0.4, retention=0.4, follows_from=3, whim=2.0)
MEDIUM = Temperament(attention=0.9, retention=0.8, follows_from=2, whim=0.3)


def choose_ask(player: Temperament, view: View, events: Sequence[Event], random: Random) -> Ask:
    rules = view.rules
    hearsay = Hearsay(rules, events)
    held = Counter(rules.deck.group_of[card] for card in view.hand)
    points = rules.variant.points

    def recalls(group: str) -> bool:
        rounds = (hearsay.asks - hearsay.mentioned.get(group, 0)) / rules.seats
        return (
            held[group] >= player.follows_from
            or view.idle_asks >= _ASKS_TO_LEARN_BY_HEART
            or (not rounds and _just_asked(view, events))
            or random.random() < player.attention * player.retention**rounds
        )

    recalled = {group for group in held if recalls(group)}

    def appeal(ask: Ask) -> float:
        group = hearsay.group_of(ask.wanted)
        worth = points[group] / max(points.values()) if points else 1
        clue = _clue(hearsay, ask) if group in recalled else 0
        return clue + 0.2 * held[group] * worth + player.whim * random.random()

    return max(legal_asks(view), key=appeal)


def _just_asked(view: View, events: Sequence[Event]) -> bool:
    last = next((event for event in reversed(events) if isinstance(event, Asked)), None)
    return last is not None and last.seat == view.seat


def _clue(hearsay: Hearsay, ask: Ask) -> float:
    """Above 0 for a promising ask, below for a poor one."""
    if hearsay.is_sure(ask.wanted, ask.target):
        return 4
    if ask.wanted in hearsay.shown:
        return -4
    if denial := hearsay.denials.get((ask.target, ask.wanted)):
        drawn_since = hearsay.draws[ask.target] - denial.draws
        return -1 / drawn_since if drawn_since else -4
    return 1.5 if hearsay.group_of(ask.wanted) in hearsay.holdings[ask.target] else 0
