"""Exact chances in Go Fish, Authors and Happy Families, by counting deals.

It tries every way of placing the unseen cards now, and counts the deals behind each by playing
every hand backwards through the rules.
"""

from collections import Counter
from functools import cache
from itertools import combinations
from math import factorial, prod

from benchmarks.quartet_games import cards_of
from games.engine import Asked, Booked, Dealt, Drew


class TooManyHistories(Exception):
    pass


class BruteForce:
    def __init__(self, view, events, most_histories=20_000):
        self.rules = view.rules
        self._budget = most_histories
        self.seen = [set() for _ in view.counts]
        self._steps = [[] for _ in view.counts]  # by seat: (event, last ask, cards seen)
        last_ask = None
        for event in events:
            last_ask = event if isinstance(event, Asked) else last_ask
            self._follow(event, last_ask)
        laid = {card for book in view.books for card in book.cards}
        self.unseen = sorted(set(self.rules.deck.cards).difference(laid, *self.seen))
        self.room = [count - len(seen) for count, seen in zip(view.counts, self.seen, strict=True)]
        self._histories = cache(self._count_histories)
        self._has_book = cache(self._find_book)

    @property
    def placings(self):
        sizes = [*self.room, len(self.unseen) - sum(self.room)]
        return factorial(len(self.unseen)) // prod(map(factorial, sizes))

    def _deals(self, seat, hand):
        """In how many ways the seat could have come to hold exactly this hand."""
        return 0 if self._has_book(hand) else self._histories(seat, len(self._steps[seat]), hand)

    def chances(self, subjects):
        """By (subject, seat); the pond is the seat after the last."""
        hands, total = Counter(), 0
        for weight, placing in self._place(0, frozenset(self.unseen)):
            total += weight
            for seat, hand in enumerate(placing):
                hands[seat, hand] += weight
        cards = {subject: cards_of(self.rules, subject) for subject in subjects}
        weights = {(subject, seat): 0 for subject in cards for seat in range(self.rules.seats + 1)}
        for (seat, hand), weight in hands.items():
            for subject in subjects:
                weights[subject, seat] += weight * (not hand.isdisjoint(cards[subject]))
        return {cell: weight / total for cell, weight in weights.items()}

    def _place(self, seat, left):
        if seat == self.rules.seats:
            yield 1, (left,)
            return
        for hidden in combinations(left, self.room[seat]):
            hand = frozenset(self.seen[seat].union(hidden))
            if ways := self._deals(seat, hand):
                for weight, others in self._place(seat + 1, left - hand):
                    yield ways * weight, (hand, *others)

    def _follow(self, event, last_ask):
        match event:
            case Dealt():
                self.seen = [set(hand or ()) for hand in event.hands]
            case Asked():
                self.seen[event.seat].update(event.cards)
                self.seen[event.target].difference_update(event.cards)
                self._steps[event.target].append((event, last_ask, None))
            case Drew():
                self.seen[event.seat].update(event.cards or ())
            case Booked():
                self.seen[event.seat].difference_update(event.cards)
        if isinstance(event, Asked | Drew | Booked):
            self._steps[event.seat].append((event, last_ask, set(self.seen[event.seat])))

    def _count_histories(self, seat, steps, hand):
        if not steps:
            return 1
        self._budget -= 1
        if self._budget < 0:
            raise TooManyHistories
        before = self._hands_before(seat, hand, *self._steps[seat][steps - 1])
        return sum(self._histories(seat, steps - 1, earlier) for earlier in before)

    def _hands_before(self, seat, hand, event, ask, seen):
        rules, deck = self.rules, self.rules.deck
        match event:
            case Booked():
                before = hand.union(event.cards)
                held = [card for card in deck.groups[event.group].cards if card in before]
                if tuple(held[: rules.book]) == event.cards:
                    yield before
            case Drew(reason="refill"):
                yield frozenset()
            case Drew(cards=None):
                for card in hand - seen - cards_of(rules, ask.wanted):
                    yield hand - {card}
            case Drew():
                if hand.issuperset(event.cards):
                    yield hand.difference(event.cards)
            case Asked() if event.target == seat:
                before = hand.union(event.cards)
                if hand.isdisjoint(cards_of(rules, event.wanted)) and not self._has_book(before):
                    yield before
            case Asked() if hand.issuperset(event.cards):
                before = hand.difference(event.cards)
                group = deck.groups[deck.group_of.get(event.wanted, event.wanted)]
                legal = event.wanted not in before and not before.isdisjoint(group.cards)
                if legal and not self._has_book(before):
                    yield before

    def _find_book(self, hand):
        groups = Counter(self.rules.deck.group_of[card] for card in hand)
        return max(groups.values(), default=0) >= self.rules.book


def exact_chances(view, events, subjects, most_placings):
    """`BruteForce.chances`, or None for a position that is too open to enumerate or not at all."""
    reference = BruteForce(view, events)
    try:
        return reference.chances(subjects) if 1 < reference.placings <= most_placings else None
    except TooManyHistories:
        return None


def estimates(knowledge):
    """The deduction's answers in the same form."""
    seats = knowledge.view.rules.seats
    chances = {(s, at): knowledge.chance(s, at) for s in knowledge.subjects for at in range(seats)}
    return chances | {(s, seats): knowledge.pond_chance(s) for s in knowledge.subjects}
