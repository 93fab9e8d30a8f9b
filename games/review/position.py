"""What a mover can make of each group: who has it, who could finish it, and what is known of it."""

from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from games.deduction.teams import Floats

from .perspective import Sight
from .weights import group_points

SURE = 0.99
# The chance that an opponent looks for an unseen card at the seat that has it.
_BLIND_GUESS, _INFORMED_GUESS = 0.3, 0.65


class Position:
    """Arrays are indexed [group, card, seat], or by some of those. Habits are taken as read."""

    def __init__(self, sight: Sight) -> None:
        view, reading = sight.view, sight.reading
        self.rules = rules = view.rules
        self.seat, self.heard = view.seat or 0, reading.heard
        self.cards, self.holds = reading.cards, reading.holds
        self.size = self.cards.shape[1]
        self.points = group_points(rules)
        self.allies = np.isin(np.arange(rules.seats), rules.allies(self.seat))
        self.mine = self._mask(view.hand)
        self.shown = self._mask(tuple(self.heard.shown))
        in_play = ~self._mask(tuple(card for book in view.books for card in book.cards))
        self.held: Floats = self.mine.sum(axis=1).astype(np.float64)
        self.expected: Floats = self.cards.sum(axis=1)
        self.share: Floats = self.expected[:, self.allies].sum(axis=1) / self.size
        self.in_pond: Floats = in_play.sum(axis=1) - self.expected.sum(axis=1)
        self.hinted = self.heard.hinted
        # How many cards of each group everyone knows, or has been led to think, that a seat has.
        self.known: Floats = np.maximum(self.heard.shown_counts, self.hinted).astype(np.float64)

    @cached_property
    def hits(self) -> Floats:
        """The chance of a hit. Where players ask for ranks, a group has one "card"."""
        return self.holds[:, None] if self.rules.ask == "rank" else self.cards

    @cached_property
    def runs(self) -> Floats:
        """The chance of finishing the group this turn, once this ask has hit."""
        if self.rules.book == 2:
            return np.ones_like(self.hits)
        if self.rules.ask == "rank":
            sure = self.expected * (self.holds > SURE)
            haul = self.expected / np.maximum(self.holds, 1e-9)
            total = sure.sum(axis=1, keepdims=True) - sure + haul
            return np.asarray(np.clip(total - (self.size - 1), 0, 1)[:, None])
        found = np.maximum(self.cards.max(axis=2), 1e-9)
        others = found.prod(axis=1, keepdims=True) / found
        return np.asarray(others[:, :, None] * np.ones_like(self.hits))

    @cached_property
    def threats(self) -> Floats:
        """[group, seat]: the chance that an opponent who is given the turn finishes the group."""
        return self._threats(self.hinted[:, self.seat])

    @cached_property
    def threats_if_named(self) -> Floats:
        """The same, if the mover had just asked in that group."""
        return self._threats(self.held > 0)

    @cached_property
    def loot(self) -> Floats:
        """[group, seat]: the known cards of the mover's side that an opponent may come and take."""
        known = self.heard.shown_counts[:, self.allies].sum(axis=1)
        if self.rules.ask == "rank":
            known = self.held * (self.known[:, self.seat] > 0)
        return np.asarray(self.holds * known[:, None] * ~self.allies)

    def _threats(self, hinted_by_mover: NDArray[np.bool_]) -> Floats:
        hinted = self.hinted.copy()
        hinted[:, self.seat] = hinted_by_mover
        guess = np.where(hinted, _INFORMED_GUESS, _BLIND_GUESS)
        if self.rules.ask == "rank":
            guess = np.where(hinted | (self.known > 0), 1, _BLIND_GUESS)
        found = self.cards * np.where(self.shown[:, :, None], 1, guess[:, None])
        elsewhere = found.sum(axis=2, keepdims=True) - found
        threats = (elsewhere + self.cards).prod(axis=1)
        if self.rules.must_hold:
            threats -= elsewhere.prod(axis=1)
        return np.asarray(threats * ~self.allies)

    def _mask(self, cards: tuple[str, ...]) -> NDArray[np.bool_]:
        deck = self.rules.deck
        mask = np.zeros(len(deck.cards), np.bool_)
        mask[[deck.position[card] for card in cards]] = True
        return mask.reshape(-1, self.size)
