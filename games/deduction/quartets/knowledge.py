"""What a viewer of Go Fish, Authors or Happy Families can work out."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from games.engine import Dealt, Event, View

from ..knowledge import Knowledge
from .counting import count_out
from .evidence import GROUP_SIZE, LAID, POND, Evidence
from .layouts import Floats, lay_out
from .odds import Odds
from .reasons import explain
from .weighing import can_count_exactly, weigh

_DOUBT = 1e-9  # what is not proved is never given a chance of exactly 0 or 1


class QuartetKnowledge(Knowledge):
    def __init__(self, view: View, events: Sequence[Event]) -> None:
        super().__init__(view)
        if not events or not isinstance(events[0], Dealt):
            raise ValueError("Deduction needs every event from the deal on.")
        self.evidence = evidence = Evidence(view, events)
        self._layouts = count_out(evidence, lay_out(evidence, dict(enumerate(evidence.facts))))

    @cached_property
    def subjects(self) -> tuple[str, ...]:
        deck = self.view.rules.deck
        places = zip(deck.cards, self.evidence.places, strict=True)
        cards = [card for card, place in places if place != LAID]
        by_rank = self.view.rules.ask == "rank"
        return tuple(dict.fromkeys(deck.group_of[card] for card in cards) if by_rank else cards)

    @property
    def exact(self) -> bool:
        return can_count_exactly(self.evidence, self._layouts)

    def chance(self, subject: str, seat: int) -> float:
        proof = self._proof(subject, seat)
        if proof is not None:
            return float(proof)
        return min(max(self._share(self._odds, subject, seat), _DOUBT), 1 - _DOUBT)

    def pond_chance(self, subject: str) -> float:
        """The chance that the card, or at least one of the rank, is still in the pond."""
        return self.chance(subject, POND)

    def expected(self, subject: str, seat: int) -> float:
        """How many cards an ask for it would bring from this seat, on average."""
        return float(self._odds.cards[self._cards(subject), seat].sum())

    def is_certain(self, subject: str, seat: int) -> bool:
        return self._proof(subject, seat) is True

    def is_impossible(self, subject: str, seat: int) -> bool:
        return self._proof(subject, seat) is False

    def reasons(self, subject: str, seat: int) -> tuple[int, ...]:
        proof = self._proof(subject, seat)
        if proof is None or seat == self.view.seat:
            return ()
        events = explain(self.evidence, self._cards(subject), seat, proof)
        return tuple(sorted(events - {0}))  # event 0 is the deal: the viewer's own hand

    def odds(self, leaning: Floats | None = None) -> Odds:
        """Every chance at once, with the soft weights of `weigh` if given."""
        return Odds(self.evidence, self._layouts, weigh(self.evidence, self._layouts, leaning))

    @cached_property
    def _odds(self) -> Odds:
        return self.odds()

    @cached_property
    def _tally(self) -> Odds:
        """The same tables, counting layouts instead of adding up their chances."""
        return Odds(self.evidence, self._layouts, np.ones(len(self._layouts.groups)))

    @cached_property
    def _layout_counts(self) -> list[int]:
        return list(np.bincount(self._layouts.groups).tolist())

    def _proof(self, subject: str, place: int) -> bool | None:
        """True if every layout has it there, False if none has, else None."""
        layouts = self._share(self._tally, subject, place)
        if 0 < layouts < self._layout_counts[self._cards(subject)[0] // GROUP_SIZE]:
            return None
        return layouts > 0

    def _share(self, odds: Odds, subject: str, place: int) -> float:
        cards = self._cards(subject)
        if len(cards) == 1:
            return float(odds.cards[cards[0], place])
        return float(sum(odds.counts[cards[0] // GROUP_SIZE, place, 1:].tolist()))

    def _cards(self, subject: str) -> list[int]:
        deck = self.view.rules.deck
        cards = deck.groups[subject].cards if subject in deck.groups else (subject,)
        return [deck.position[card] for card in cards]
