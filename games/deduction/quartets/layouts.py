"""Every way that each group's four cards could have started, one group at a time.

The facts about a group cannot tell most batches apart, so a card's choices are a few origins,
each a set of one seat's batches. A layout gives each card of a group one of its origins.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from .evidence import GROUP_SIZE, UNSEEN, Evidence, Fact, cards_of

Floats: TypeAlias = NDArray[np.float64]
Indexes: TypeAlias = NDArray[np.intp]
Masks: TypeAlias = NDArray[np.uint64]
# For each card, which of its origins count; then the least and the most that may be counted.
_Bound: TypeAlias = tuple[tuple[tuple[bool, ...], ...], int, int]


@dataclass(frozen=True)
class Layouts:
    cards: Indexes  # by origin: whose origin it is
    batches: Masks  # by origin
    places: Indexes  # by origin: where the card is now if it started there
    origins: Indexes  # a row for each of a group's cards, a column a layout, group after group

    @cached_property
    def groups(self) -> Indexes:
        """The group of each layout."""
        return np.asarray(self.cards[self.origins[0]] // GROUP_SIZE)

    @cached_property
    def starts(self) -> Indexes:
        """The first layout of each group."""
        return np.flatnonzero(np.diff(self.groups, prepend=-1))

    def origin_chances(self, chances: Floats) -> Floats:
        """The chance of each origin, given the chance of each layout."""
        weights = np.concatenate([chances] * GROUP_SIZE)
        return np.asarray(np.bincount(self.origins.ravel(), weights, len(self.cards)), np.float64)

    def holds(self, seat: int, cards: Iterable[int]) -> NDArray[np.bool_]:
        """For each layout of these cards' group, whether the seat now holds any of them."""
        cards = list(cards)
        origins = self.origins[:, self.groups == cards[0] // GROUP_SIZE]
        wanted = origins[[card % GROUP_SIZE for card in cards]]
        return np.asarray((self.places[wanted] == seat).any(axis=0))


def lay_out(evidence: Evidence, facts: Mapping[int, Sequence[Fact]]) -> Layouts:
    """The layouts of the given groups that fit the given facts, whatever the hand sizes."""
    piles = evidence.piles
    cards: list[int] = []
    batches: list[int] = []
    blocks = []
    for group, group_facts in facts.items():
        choices, bounds = _choices(evidence, piles, group, group_facts)
        blocks.append(_combinations(tuple(map(len, choices)), bounds) + len(cards))
        for card, origins in zip(cards_of(group), choices, strict=True):
            cards += [card] * len(origins)
            batches += origins
    places = [
        evidence.batches[mask.bit_length() - 1].seat
        if evidence.places[card] == UNSEEN
        else evidence.places[card]
        for card, mask in zip(cards, batches, strict=True)
    ]
    return Layouts(
        np.array(cards), np.array(batches, np.uint64), np.array(places), np.hstack(blocks)
    )


def _choices(
    evidence: Evidence, piles: list[int], group: int, facts: Sequence[Fact]
) -> tuple[list[list[int]], frozenset[_Bound]]:
    live = sum(piles)
    allowed = {card: evidence.sources[card] & live for card in cards_of(group)}
    for fact in facts:
        if not fact.most:
            for card in fact.cards:
                allowed[card] &= ~fact.batches
    counted = [
        fact._replace(cards=cards)
        for fact in facts
        if (cards := tuple([card for card in fact.cards if allowed[card] & fact.batches]))
        and (fact.least or fact.most < len(cards))
    ]
    choices = []
    for card, mask in allowed.items():
        origins = [mask & pile for pile in piles if mask & pile]
        for cut in sorted({fact.batches for fact in counted if card in fact.cards}):
            origins = [part for whole in origins for part in (whole & cut, whole & ~cut) if part]
        choices.append(origins or [0])
    bounds = frozenset(
        (
            tuple(
                tuple([card in fact.cards and origin & fact.batches != 0 for origin in origins])
                for card, origins in zip(allowed, choices, strict=True)
            ),
            fact.least,
            fact.most,
        )
        for fact in counted
    )
    return choices, bounds


@lru_cache(maxsize=1024)
def _combinations(shape: tuple[int, ...], bounds: frozenset[_Bound]) -> NDArray[np.intp]:
    picks = np.indices(shape).reshape(len(shape), -1)
    for counts, least, most in bounds:
        total = sum(np.array(row, np.int8)[pick] for row, pick in zip(counts, picks, strict=True))
        picks = picks[:, (least <= total) & (total <= most)]
    return np.asarray(picks + np.cumsum((0, *shape[:-1]))[:, None])
