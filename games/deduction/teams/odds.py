"""The chance of every card at every seat, and of whole claims, from the clues and hand sizes."""

from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from games.engine import Holders, View

from . import hand_sizes
from .clues import Clues, placed_cards
from .spreads import SET_SIZE, Floats, Indexes, spreads_over

# Enough for any six-seat game, even as a spectator of nine sets.
EXACT_LIMIT = 100_000


class Leanings(NamedTuple):
    """Positive weights that make some deals likelier than others. They never rule one out."""

    cards: Floats  # [set, card, seat]: that the seat holds this hidden card
    counts: Floats  # [set, seat, n]: that the seat holds n of the set's hidden cards


class Odds:
    """Sets are numbered as in the deck, and cards as in their set.

    A chance is zero if and only if no deal fits it, whether or not the chances are `exact`.
    """

    def __init__(
        self,
        view: View,
        clues: Clues,
        leanings: Leanings | None = None,
        exact_limit: int = EXACT_LIMIT,
        like: "Odds | None" = None,
    ) -> None:
        """Odds from the same view and clues allow the same spreads: `like` saves finding them."""
        self.view, self.placed = view, placed_cards(view, clues)
        self._leanings = leanings
        self.groups = tuple(view.rules.deck.groups.values())
        room = list(view.counts)
        for seat in self.placed.values():
            room[seat] -= 1
        # From here on, only seats and sets that have hidden cards take part.
        self._seats = [seat for seat, spare in enumerate(room) if spare]
        self._room = np.array([room[seat] for seat in self._seats], dtype=np.intp)
        claimed = {book.group for book in view.books}
        self.in_play = [n for n, group in enumerate(self.groups) if group.id not in claimed]
        unplaced = {
            number: [
                i for i, card in enumerate(self.groups[number].cards) if card not in self.placed
            ]
            for number in self.in_play
        }
        self._hidden = {number: places for number, places in unplaced.items() if places}
        self._rows = {number: row for row, number in enumerate(self._hidden)}
        self.exact = not self._seats or hand_sizes.exact_cost(self._room) <= exact_limit
        if self._seats:
            self._spreads = spreads_over(len(self._seats))
            self._count_within_sets(clues, leanings)
            self._fitting: tuple[Indexes, Indexes] = like._fitting if like else self._fit(clues)

    def _count_within_sets(self, clues: Clues, leanings: Leanings | None) -> None:
        hidden, deck, seats = self._hidden, self.view.rules.deck, self.view.rules.seats
        cards = leanings.cards.copy() if leanings else np.ones((len(self.groups), SET_SIZE, seats))
        cards.put([deck.position[card] * seats + seat for card, seat in clues.lacks], 0)
        sizes = np.array([len(places) for places in hidden.values()])
        self._is_card = np.arange(sizes.max()) < sizes[:, None]
        self._positions = [number * SET_SIZE + i for number in hidden for i in hidden[number]]
        self._weights = np.zeros((*self._is_card.shape, len(self._seats)))
        by_position = cards.reshape(-1, cards.shape[2])
        self._weights[self._is_card] = by_position[self._positions][:, self._seats]
        self._ways = self._spreads.count_ways(self._weights)

    def _fit(self, clues: Clues) -> tuple[Indexes, Indexes]:
        """The spreads that are part of some deal: the row of each one's set, and its number."""
        spreads, sizes = self._spreads, self._is_card.sum(axis=1)
        needed = np.zeros(len(sizes), np.intp)
        for number, row in self._rows.items():
            for column, seat in enumerate(self._seats):
                if (self.groups[number].id, seat) in clues.holds_one:
                    needed[row] |= 1 << column
        sets, numbers = np.nonzero((self._ways[:, :-1] > 0) & (spreads.sizes == sizes[:, None]))
        allowed = needed[sets] & ~spreads.seats_used[numbers] == 0
        sets, numbers = sets[allowed], numbers[allowed]
        fit = hand_sizes.fit_the_hands(spreads, sets, numbers, self._room)
        return sets[fit], numbers[fit]

    @cached_property
    def _candidates(self) -> hand_sizes.Candidates:
        sets, numbers = self._fitting
        counts, weights = self._spreads.counts.take(numbers, axis=0), self._ways[self._fitting]
        if self._leanings:
            by_count, seats = self._leanings.counts[list(self._hidden)][:, self._seats], self._seats
            offsets = (sets[:, None] * len(seats) + np.arange(len(seats))) * (SET_SIZE + 1)
            weights *= by_count.take(offsets + counts).prod(axis=1)
        return hand_sizes.Candidates(sets, counts, weights)

    @cached_property
    def _spread_chances(self) -> Floats:
        if self.exact:
            return hand_sizes.exact_chances(self._candidates, self._room)
        return hand_sizes.approximate_chances(self._candidates, self._room)

    def _per_way(self, spread_chances: Floats | float) -> Floats:
        worth = np.zeros_like(self._ways)
        worth[self._fitting] = spread_chances / self._ways[self._fitting]
        return worth

    @cached_property
    def _worth(self) -> Floats:
        return self._per_way(self._spread_chances)

    def _by_card(self, worth: Floats | None) -> Floats:
        deck, seats = self.view.rules.deck, self.view.rules.seats
        table = np.zeros((len(deck.cards), seats))
        table.put([deck.position[card] * seats + seat for card, seat in self.placed.items()], 1)
        if worth is not None:
            hidden = self._spreads.card_chances(self._weights, self._ways, worth)[self._is_card]
            table[np.ix_(self._positions, self._seats)] = hidden / hidden.sum(axis=1)[:, None]
        return table.reshape(-1, SET_SIZE, seats)

    @cached_property
    def chances(self) -> Floats:
        """[set, card, seat]; all zero for a set that has been claimed."""
        return self._by_card(self._worth if self._seats else None)

    @cached_property
    def possible(self) -> NDArray[np.bool_]:
        """[set, card, seat]: `chances > 0`, for less work."""
        return self._by_card(self._per_way(1.0) if self._seats else None) > 0

    def spreads(self) -> tuple[Indexes, Indexes, Floats]:
        """Each possible spread of hidden cards, a row each: its set, counts by seat, and chance."""
        seats = self.view.rules.seats
        if not self._seats:
            return np.zeros(0, np.intp), np.zeros((0, seats), np.intp), np.zeros(0)
        counts = np.zeros((len(self._candidates.sets), seats), np.intp)
        counts[:, self._seats] = self._candidates.counts
        return np.array(list(self._hidden))[self._candidates.sets], counts, self._spread_chances

    def best_claim(self, number: int, team: int) -> tuple[Holders, float]:
        """The team's likeliest claim of a set in play. If none can be right, a legal one."""
        allies, cards = self.view.rules.allies(team), self.groups[number].cards
        named = {card: self.placed.get(card, allies[0]) for card in cards}
        hidden = [card for card in cards if card not in self.placed]
        choices = [seat for seat in allies if seat in self._seats]
        if not set(allies).issuperset(named.values()) or (hidden and not choices):
            return tuple((c, seat if seat in allies else allies[0]) for c, seat in named.items()), 0
        if not hidden:
            return tuple(named.items()), 1.0
        chances = self._placings(number, [choices] * len(hidden))
        best = np.unravel_index(chances.argmax(), [len(choices)] * len(hidden))
        named.update((card, choices[choice]) for card, choice in zip(hidden, best, strict=True))
        return tuple(named.items()), min(float(chances.max()), 1.0)

    def certain_claim(self, number: int, team: int) -> Holders | None:
        possible = self.possible[number]
        if possible.sum() != SET_SIZE or possible[:, 1 - team :: 2].any():
            return None
        return tuple(zip(self.groups[number].cards, possible.argmax(axis=1).tolist(), strict=True))

    def claim_chance(self, number: int, holders: Holders) -> float:
        named, cards = dict(holders), self.groups[number].cards
        if any(named[card] != self.placed[card] for card in cards if card in self.placed):
            return 0.0
        seats = [named[card] for card in cards if card not in self.placed]
        if not seats:
            return 1.0
        if number not in self._hidden or not set(seats).issubset(self._seats):
            return 0.0
        return min(float(self._placings(number, [[seat] for seat in seats])[0]), 1.0)

    def _placings(self, number: int, choices: list[list[int]]) -> Floats:
        """The chance of each way to give the set's hidden cards one of their choices of seat."""
        row = self._rows[number]
        weights, reached = np.ones(1), np.zeros(1, np.intp)
        for card, seats in enumerate(choices):
            columns = [self._seats.index(seat) for seat in seats]
            weights = (weights[:, None] * self._weights[row, card, columns]).ravel()
            reached = self._spreads.with_one_more[reached[:, None], columns].ravel()
        return np.asarray(weights * self._worth[row, reached])
