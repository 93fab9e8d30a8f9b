"""What entries say about the deal, and the search for a deal of which it is all true.

A card that has not changed hands lies where it was dealt, so whatever is said of it is said of
the deal. Each place in a hand takes one card, and having to hold a card of a set keeps a place
for that set. A deal is then a matching of cards to places, so the search is exact and quick.
"""

from collections.abc import Collection, Iterable, Mapping
from enum import Enum, auto
from typing import NamedTuple, TypeAlias

from games.engine import Card, Rules

DealtTo: TypeAlias = dict[Card, int]


class Says(Enum):
    GOT = auto()  # was handed the card
    HAS = auto()
    LACKS = auto()
    ASKS = auto()  # lacks it, where nobody may bluff
    HOLDS_ONE = auto()  # of `cards`


class Fact(NamedTuple):
    entry: int
    says: Says
    seat: int
    card: Card  # the one that the entry speaks of
    cards: frozenset[Card] = frozenset()  # those of its set that had not changed hands
    given: tuple[int, ...] = ()  # the entries that put the rest of the set in other hands

    @property
    def denies(self) -> bool:
        return self.says in (Says.LACKS, Says.ASKS)

    def holds_in(self, holder: Mapping[Card, int]) -> bool:
        if self.says is Says.HOLDS_ONE:
            return any(holder[card] == self.seat for card in self.cards)
        return (holder[self.card] == self.seat) != self.denies


def hand_size(rules: Rules) -> int:
    return len(rules.deck.cards) // rules.seats


def find_deal(rules: Rules, facts: Iterable[Fact]) -> DealtTo | None:
    """Any deal that fits the facts, and always the same one."""
    deck, size = rules.deck, hand_size(rules)
    bit = {card: 1 << place for card, place in deck.position.items()}
    may_have = [(1 << len(bit)) - 1] * rules.seats
    needs: list[dict[str, int]] = [{} for _ in may_have]
    for fact in facts:
        if fact.says is Says.HOLDS_ONE:
            # Cards only ever leave `cards`, so the smallest of these implies the others.
            group, cards = deck.group_of[fact.card], sum(map(bit.__getitem__, fact.cards))
            needs[fact.seat][group] = needs[fact.seat].get(group, cards) & cards
        elif fact.denies:
            may_have[fact.seat] &= ~bit[fact.card]
        else:
            for seat in range(rules.seats):
                if seat != fact.seat:
                    may_have[seat] &= ~bit[fact.card]
    places = []
    for cards, kept in zip(may_have, needs, strict=True):
        if len(kept) > size:
            return None
        places += [cards & needed for needed in kept.values()] + [cards] * (size - len(kept))
    place_of = _match(places)
    return None if place_of is None else {card: place_of[bit[card]] // size for card in bit}


def _match(places: list[int]) -> dict[int, int] | None:
    """Give each place one of the cards, as bits, that it may take. Kuhn's algorithm."""
    place_of: dict[int, int] = {}
    taken = tried = 0

    def fill(place: int) -> bool:
        nonlocal taken, tried
        while choices := places[place] & ~taken or places[place] & ~tried:
            card = choices & -choices
            tried |= card
            if not card & taken or fill(place_of[card]):
                place_of[card] = place
                taken |= card
                return True
        return False

    for place in range(len(places)):
        tried = 0
        if not fill(place):
            return None
    return place_of


def fewest_that_clash(rules: Rules, facts: Collection[Fact]) -> list[Fact]:
    """Of facts that no deal fits, some that none fits either, and of which each is needed."""
    needed = sorted(facts, key=lambda fact: fact.entry)
    for fact in list(needed):
        others = [other for other in needed if other is not fact]
        if find_deal(rules, others) is None:
            needed = others
    return needed
