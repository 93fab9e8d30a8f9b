"""Counting within one set, for all sets at once.

A spread says how many of a set's hidden cards each seat holds, but not which. Dealing the cards
one at a time counts the ways to reach each spread; the same in reverse gives each card's chances.
"""

from functools import cache
from itertools import combinations_with_replacement, product
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

Floats: TypeAlias = NDArray[np.float64]
Indexes: TypeAlias = NDArray[np.intp]

SET_SIZE = 6


class Spreads:
    """Every spread of up to six cards over some seats, numbered in order of size."""

    def __init__(self, seats: int) -> None:
        spreads = [
            tuple(holders.count(seat) for seat in range(seats))
            for size in range(SET_SIZE + 1)
            for holders in combinations_with_replacement(range(seats), size)
        ]
        number = {spread: index for index, spread in enumerate(spreads)}
        nowhere = len(spreads)

        def neighbours(step: int) -> Indexes:
            numbers = [
                number.get((*spread[:seat], spread[seat] + step, *spread[seat + 1 :]), nowhere)
                for spread in spreads
                for seat in range(seats)
            ]
            return np.array(numbers, dtype=np.intp).reshape(nowhere, seats)

        self.counts: Indexes = np.array(spreads, dtype=np.intp).reshape(nowhere, seats)
        self.sizes: Indexes = self.counts.sum(axis=1)
        self.seats_used: Indexes = (self.counts > 0) @ (1 << np.arange(seats))  # a bit for each
        self.with_one_more, self.with_one_less = neighbours(1), neighbours(-1)
        starts = np.searchsorted(self.sizes, range(SET_SIZE + 2)).tolist()
        self.of_size = [slice(starts[size], starts[size + 1]) for size in range(SET_SIZE + 1)]
        # Every subset of the seats, and how many cards each spread gives to each subset.
        self.subsets = np.array(list(product((0, 1), repeat=seats)), dtype=np.int8)
        self.subset_counts = self.counts.astype(np.int8) @ self.subsets.T

    def count_ways(self, weights: Floats) -> Floats:
        """From weights[set, card, seat] to ways[set, spread], for each first few cards of a set.

        The last column stays zero: it stands for the spreads that do not exist.
        """
        ways = np.zeros((len(weights), len(self.counts) + 1))
        ways[:, 0] = 1
        for card in range(weights.shape[1]):
            after = self.of_size[card + 1]
            before = ways.take(self.with_one_less[after], axis=1)
            ways[:, after] = (before @ weights[:, card, :, None])[:, :, 0]
        return ways

    def card_chances(self, weights: Floats, ways: Floats, worth: Floats) -> Floats:
        """chances[set, card, seat], given worth[set, spread]: the chance of one way to a spread."""
        worth, chances = worth.copy(), np.empty_like(weights)
        for card in reversed(range(weights.shape[1])):
            before = self.of_size[card]
            after = worth.take(self.with_one_more[before], axis=1)
            chances[:, card] = (ways[:, None, before] @ after)[:, 0]
            worth[:, before] += (after @ weights[:, card, :, None])[:, :, 0]
        return chances * weights


@cache
def spreads_over(seats: int) -> Spreads:
    return Spreads(seats)
