"""What the rules alone prove of a move, from what the mover could see before making it."""

from enum import Enum, auto
from typing import NamedTuple

from games.engine import Ask, Asked, Rules, legal_moves

from .perspective import Sight


class Cell(NamedTuple):
    """A card or rank at a seat: something to ask for, and a square of the grid."""

    subject: str
    seat: int


class AskKind(Enum):
    SURE = auto()
    OPEN = auto()  # it might hit
    BLUFF = auto()  # for a card in the asker's own hand
    SIGNAL = auto()  # it cannot hit, but tells teammates something that no better ask would
    MISS = auto()  # it cannot hit


def cell_of(ask: Ask) -> Cell:
    return Cell(ask.wanted, ask.target)


def group_of(rules: Rules, subject: str) -> str:
    return rules.deck.group_of.get(subject, subject)


def kind_of_ask(sight: Sight, ask: Ask) -> AskKind:
    if sight.knowledge.is_certain(*cell_of(ask)):
        return AskKind.SURE
    if ask.wanted in sight.view.hand:
        return AskKind.BLUFF
    if not sight.knowledge.is_impossible(*cell_of(ask)):
        return AskKind.OPEN
    is_signal = sight.view.rules.teams and _is_signal(sight, ask.wanted)
    return AskKind.SIGNAL if is_signal else AskKind.MISS


def is_deliberate(sight: Sight, ask: Ask) -> bool:
    """Whether the ask had some purpose other than to hit."""
    return kind_of_ask(sight, ask) in (AskKind.BLUFF, AskKind.SIGNAL)


def _is_signal(sight: Sight, card: str) -> bool:
    """An ask says "I lack this card" and "I hold some of this set". It is a signal if one of the
    two is news, and no ask that could hit would have said the same."""
    view, knowledge = sight.view, sight.knowledge
    cards = view.rules.deck.groups[group_of(view.rules, card)].cards
    asked_before = {e.wanted for e in sight.events if isinstance(e, Asked) and e.seat == view.seat}
    opponents = legal_moves(view).ask_targets

    def out_of_reach(wanted: str) -> bool:
        return all(knowledge.is_impossible(wanted, seat) for seat in opponents)

    if out_of_reach(card) and card not in sight.shown and card not in asked_before:
        return True
    holds_some = not set(cards).isdisjoint(view.hand)
    return holds_some and asked_before.isdisjoint(cards) and all(map(out_of_reach, cards))
