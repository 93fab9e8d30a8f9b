"""What the hard bot notices about each ask that it could make."""

from collections import Counter
from math import prod
from typing import NamedTuple

import numpy as np

from games.deduction.quartets.evidence import GROUP_SIZE, POND, cards_of
from games.deduction.quartets.odds import Odds
from games.engine import Ask, View

from .hearsay import Hearsay

_SURE = 0.99
_HOPELESS = 0.002
_AVERAGE_POINTS = 8


class Traits(NamedTuple):
    """The measures of one ask; or a weight for each, so that their products add up to its worth.

    "On a hit" and "on a miss" mean that the measure is multiplied by that chance.
    """

    hit: float = 0  # the chance of a hit
    sure: float = 0
    hopeless: float = 0
    haul: float = 0  # the cards of this group that the target is expected to hold
    holds_two: float = 0
    holds_three: float = 0
    hit_with_two: float = 0
    hit_with_three: float = 0
    hit_points: float = 0  # on a hit, how far the book's points are above the average
    hit_opens_run: float = 0  # on a hit, the chance of then naming the group's other cards
    run_points: float = 0  # the chance of taking the whole book this turn, times its points
    admits: float = 0  # nobody knew that the asker holds this group
    secret_cards: float = 0  # the asker's cards of this group that nobody knows of
    in_pond: float = 0  # this group's cards in the pond: whoever draws one can take the rest
    hit_in_pond: float = 0
    admits_in_pond: float = 0
    other_holders: float = 0  # players besides the target who surely hold the group
    miss_admits: float = 0
    miss_held: float = 0  # on a miss, the asker's cards of this group
    miss_elsewhere: float = 0  # on a miss, this group's cards in the other players' hands
    miss_threat: float = 0  # on a miss, the asker's known cards that the target can ask for
    miss_loses_run: float = 0  # on a miss, that a whole book was there for the taking
    target_cards: float = 0
    target_distance: float = 0  # to the left, as a share of the table


class Appraisal:
    def __init__(self, view: View, hearsay: Hearsay, odds: Odds) -> None:
        assert view.seat is not None
        self._view, self._seat = view, view.seat
        rules = view.rules
        self._index = {group: index for index, group in enumerate(rules.deck.groups)}
        self._card_chance: list[list[float]] = odds.cards.tolist()
        self._group_chance: list[list[float]] = (1 - odds.counts[:, :, 0]).tolist()
        self._expected: list[list[float]] = (odds.counts @ np.arange(GROUP_SIZE + 1)).tolist()
        self._others = rules.opponents(view.seat)
        self._held = Counter(rules.deck.group_of[card] for card in view.hand)
        self._known = hearsay.holdings[view.seat]
        self._runs = {group: self._run_chance(group) for group in self._held}
        self._run_on_offer = max(self._runs.values()) > _SURE

    def traits(self, ask: Ask) -> Traits:
        view, target, deck = self._view, ask.target, self._view.rules.deck
        group = deck.group_of.get(ask.wanted, ask.wanted)
        holds, expected = self._group_chance[self._index[group]], self._expected[self._index[group]]
        card = deck.position.get(ask.wanted)
        hit = holds[target] if card is None else self._card_chance[card][target]
        miss, held, admits = 1 - hit, self._held[group], group not in self._known
        bystanders = [seat for seat in self._others if seat != target]
        threat = sum(
            self._group_chance[self._index[other]][target] * count * self._points(other)
            for other, count in self._known.items()
            if other != group
        )
        return Traits(
            hit=hit,
            sure=hit > _SURE,
            hopeless=hit < _HOPELESS,
            haul=expected[target],
            holds_two=held == 2,
            holds_three=held == 3,
            hit_with_two=hit * (held == 2),
            hit_with_three=hit * (held == 3),
            hit_points=hit * (self._points(group) - 1),
            hit_opens_run=0 if card is None else hit * self._run_chance(group, given=card),
            run_points=self._runs[group] * self._points(group),
            admits=admits,
            secret_cards=held - self._known[group],
            in_pond=expected[POND],
            hit_in_pond=hit * expected[POND],
            admits_in_pond=admits * expected[POND],
            other_holders=sum(holds[seat] > _SURE for seat in bystanders),
            miss_admits=miss * admits,
            miss_held=miss * held,
            miss_elsewhere=miss * sum(expected[seat] for seat in bystanders),
            miss_threat=miss * threat / 3,
            miss_loses_run=miss * self._run_on_offer,
            target_cards=view.counts[target] / 8,
            target_distance=(target - self._seat) % view.rules.seats / view.rules.seats,
        )

    def _points(self, group: str) -> float:
        return self._view.rules.variant.points.get(group, _AVERAGE_POINTS) / _AVERAGE_POINTS

    def _run_chance(self, group: str, given: int | None = None) -> float:
        """The chance of completing a book of four with one hit after another."""
        index = self._index[group]
        if self._view.rules.book < GROUP_SIZE:
            return 0
        if self._view.rules.ask == "rank":
            holders = [seat for seat in self._others if self._group_chance[index][seat] > _SURE]
            found = sum(self._expected[index][seat] for seat in holders)
            return self._held[group] + found > GROUP_SIZE * _SURE
        cards = (card for card in cards_of(index) if card != given)
        return prod(max(self._card_chance[card][:POND]) for card in cards)
