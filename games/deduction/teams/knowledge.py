"""A viewer's knowledge in a team game."""

from collections.abc import Sequence
from functools import cached_property

from games.engine import Card, Event, Holders, View

from ..knowledge import Knowledge
from .clues import read_clues
from .odds import EXACT_LIMIT, Leanings, Odds
from .reasons import events_ruling_out
from .spreads import SET_SIZE


class TeamKnowledge(Knowledge):
    """Certainty is complete at any table size: whatever holds in every fitting deal is found."""

    def __init__(self, view: View, events: Sequence[Event], exact_limit: int = EXACT_LIMIT) -> None:
        super().__init__(view)
        self._deck = view.rules.deck
        self._clues = read_clues(view, events)
        self._odds = Odds(view, self._clues, exact_limit=exact_limit)

    @cached_property
    def subjects(self) -> tuple[str, ...]:
        claimed = {card for book in self.view.books for card in book.cards}
        return tuple(card for card in self._deck.cards if card not in claimed)

    @property
    def exact(self) -> bool:
        return self._odds.exact

    @cached_property
    def _chances(self) -> dict[Card, list[float]]:
        rows = self._odds.chances.reshape(len(self._deck.cards), -1).tolist()
        return dict(zip(self._deck.cards, rows, strict=True))

    @cached_property
    def _places(self) -> dict[Card, list[int]]:
        rows = self._odds.possible.reshape(len(self._deck.cards), -1).tolist()
        return {
            card: [seat for seat, possible in enumerate(row) if possible]
            for card, row in zip(self._deck.cards, rows, strict=True)
        }

    def weighed(self, leanings: Leanings, exact_limit: int) -> Odds:
        """The odds if some of the deals that fit are likelier than others."""
        return Odds(self.view, self._clues, leanings, exact_limit, like=self._odds)

    def chance(self, subject: str, seat: int) -> float:
        return self._chances[subject][seat]

    def is_certain(self, subject: str, seat: int) -> bool:
        return self._places[subject] == [seat]

    def is_impossible(self, subject: str, seat: int) -> bool:
        return seat not in self._places[subject]

    def holder(self, subject: str) -> int | None:
        places = self._places[subject]
        return places[0] if len(places) == 1 else None

    def reasons(self, subject: str, seat: int) -> tuple[int, ...]:
        if self.is_certain(subject, seat):
            ruled_out = [other for other in range(self.view.rules.seats) if other != seat]
        elif self.is_impossible(subject, seat) and subject in self.subjects:
            ruled_out = [seat]
        else:
            return ()
        return events_ruling_out(self.view, self._clues, subject, ruled_out)

    def claim_chance(self, holders: Holders) -> float:
        if all(self.is_certain(card, seat) for card, seat in holders):
            return 1.0
        return self._odds.claim_chance(self._set_number(holders[0][0]), holders)

    def best_claim(self, group: str, team: int | None = None) -> tuple[Holders, float]:
        if certain := self.certain_claim(group, team):
            return certain, 1.0
        number = self._set_number(self._deck.groups[group].cards[0])
        if number not in self._odds.in_play:
            return (), 0.0
        claims = (self._odds.best_claim(number, side) for side in self._teams(team))
        return max(claims, key=lambda claim: claim[1])

    def certain_claim(self, group: str, team: int | None = None) -> Holders | None:
        number = self._set_number(self._deck.groups[group].cards[0])
        claims = (self._odds.certain_claim(number, side) for side in self._teams(team))
        return next(filter(None, claims), None)

    def _teams(self, team: int | None) -> tuple[int, ...]:
        """A spectator who names no team means either."""
        if team is not None:
            return (team,)
        return (0, 1) if self.view.seat is None else (self.view.rules.side(self.view.seat),)

    def _set_number(self, card: Card) -> int:
        return self._deck.position[card] // SET_SIZE
