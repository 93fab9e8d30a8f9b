"""The answers that a reading of the table gives in every game."""

import json
from abc import ABC, abstractmethod
from functools import cache
from pathlib import Path

from games.engine import Holders, Rules

from ..knowledge import Knowledge
from ..teams import Floats
from .heard import Heard

WEIGHTS_FILE = Path(__file__).with_name("weights.json")
# The chance that this table's habits are nothing like the fitted ones, and only the proofs count.
DOUBT = 0.1
_UNPROVED = 1e-9


def kind_of_table(rules: Rules) -> str:
    """Tables of one kind play alike enough to share their fitted numbers."""
    if rules.teams:
        return "must-hold" if rules.must_hold else "ask-anything"
    if not rules.hand_size:
        return "no-pond"
    if rules.book == 2:
        return "pairs"
    if rules.ask == "card":
        return "exact-cards"
    if not rules.extra_turn:
        return "one-ask"
    return "ranks-for-two" if rules.seats == 2 else "ranks"


@cache
def fitted_habits() -> dict[str, dict[str, list[float]]]:
    """By kind of table and sign. `python -m training.review.fit` writes them."""
    return dict(json.loads(WEIGHTS_FILE.read_text()))


class Reading(ABC):
    def __init__(self, knowledge: Knowledge, heard: Heard) -> None:
        self.knowledge, self.heard, self.view = knowledge, heard, knowledge.view

    @property
    @abstractmethod
    def cards(self) -> Floats:
        """[group, card, seat]: where each card is, if the habits are taken at their word."""

    @property
    @abstractmethod
    def holds(self) -> Floats:
        """[group, seat]: likewise, that the seat has at least one card of the group."""

    def likely(self, subject: str, seat: int) -> float:
        """As `Knowledge.chance`, with the asks read as habits. Only a proof gives 0 or 1."""
        if self.knowledge.is_certain(subject, seat):
            return 1
        if self.knowledge.is_impossible(subject, seat):
            return 0
        rules = self.view.rules
        if rules.ask == "rank":
            read = self.holds[self.heard.numbers[subject], seat]
        else:
            read = self.cards.reshape(-1, rules.seats)[rules.deck.position[subject], seat]
        return self._hedged(float(read), self.knowledge.chance(subject, seat))

    def asks_by(self, subject: str, seat: int) -> tuple[int, ...]:
        """The indexes of the seat's asks in the group of this card, rank or set."""
        return tuple(self.heard.asks.get((self.heard.numbers[subject], seat), ()))

    # Only the team games have claims; the others keep these answers.

    def likely_claim(self, holders: Holders) -> float:
        """As `Knowledge.claim_chance`."""
        return 0.0

    def best_claim(self, group: str) -> Holders:
        """The likeliest way for the viewer's team to name a set in play."""
        return ()

    @staticmethod
    def _hedged(read: float, chance: float) -> float:
        return min(max((1 - DOUBT) * read + DOUBT * chance, _UNPROVED), 1 - _UNPROVED)
