"""What a viewer's events say about where each card started.

Hidden cards enter play in batches: a dealt hand, a draw, a refill. Every later move of a card is
public, so the one unknown is which batch each card was in, and every event is a fact about that.
Cards are positions in the deck, four to a group; a set of batches is a bit mask.
"""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from games.engine import Asked, Booked, Card, Dealt, Drew, Event, View

GROUP_SIZE = 4
POND, LAID, UNSEEN = -1, -2, -3  # places other than a seat


class Batch(NamedTuple):
    seat: int  # or POND, for the cards that nobody has drawn yet
    size: int
    event: int


class Fact(NamedTuple):
    """Of these cards of one group, from `least` to `most` started in these batches."""

    event: int | None  # None where the rules alone say so
    cards: tuple[int, ...]
    batches: int
    least: int
    most: int


def cards_of(group: int) -> range:
    return range(group * GROUP_SIZE, (group + 1) * GROUP_SIZE)


class Evidence:
    def __init__(self, view: View, events: Sequence[Event]) -> None:
        self.rules = rules = view.rules
        cards = len(rules.deck.cards)
        self.batches = [Batch(POND, view.pond, len(events))]
        self.facts: list[list[Fact]] = [[] for _ in rules.deck.groups]
        self.places = [UNSEEN] * cards  # where each card is now, if it has been seen
        self.placed_by: dict[int, int] = {}  # the event that last moved it
        self.sources = [-1] * cards  # the batches that it may be from; 0 if it was never hidden
        self.held = [0] * rules.seats  # the batches that a seat's unseen cards may be from
        self._unseen_counts = [0] * rules.seats
        self._arrivals = [0] * rules.seats  # the event that last gave the seat cards
        self._new_hand = [True] * rules.seats
        self._missed: Sequence[int] = ()

        for index, event in enumerate(events):
            match event:
                case Dealt():
                    for seat, count in enumerate(event.counts):
                        self._receive(index, seat, count, event.hands[seat])
                case Asked():
                    self._asked(index, event)
                case Drew():
                    self._drew(index, event)
                case Booked():
                    self._booked(index, event)
        for group in range(len(self.facts)):
            for seat in range(rules.seats):
                self._no_book(None, group, seat)

    @property
    def piles(self) -> list[int]:
        """The batches of each seat that still hides a card, and the pond's if it has any."""
        return [pile for pile in (*self.held, min(self.batches[0].size, 1)) if pile]

    def _asked(self, index: int, ask: Asked) -> None:
        position = self.rules.deck.position
        if self.rules.ask == "rank":
            wanted = self._positions(self.rules.deck.groups[ask.wanted].cards)
        else:
            wanted = [position[ask.wanted]]
            self._none_of(index, wanted, self.held[ask.seat])
        group = wanted[0] // GROUP_SIZE
        if all(self.places[card] != ask.seat for card in cards_of(group)):
            self._note(index, cards_of(group), self.held[ask.seat], 1, GROUP_SIZE)
        if ask.cards:
            self._no_book(index, group, ask.target)
            self._move(index, self._positions(ask.cards), ask.target, ask.seat)
            self._arrivals[ask.seat], self._new_hand[ask.seat] = index, False
        self._none_of(index, wanted, self.held[ask.target])
        self._missed = wanted

    def _drew(self, index: int, draw: Drew) -> None:
        self._receive(index, draw.seat, draw.count, draw.cards)
        self._new_hand[draw.seat] = draw.reason == "refill"
        if draw.reason == "fish" and draw.cards is None:
            self._none_of(index, self._missed, 1 << len(self.batches) - 1)

    def _booked(self, index: int, book: Booked) -> None:
        cards, seat = self._positions(book.cards), book.seat
        group = cards[0] // GROUP_SIZE
        self._no_book(index, group, seat, before=self._arrivals[seat])
        self._move(index, cards, seat, LAID)
        # A new hand may hold three of a rank; its first two are laid, so the third comes later.
        kept_from = max(cards) if self._new_hand[seat] else cards_of(group).stop
        self._none_of(index, range(group * GROUP_SIZE, kept_from), self.held[seat])

    def _receive(self, index: int, seat: int, count: int, seen: Iterable[Card] | None) -> None:
        self._arrivals[seat] = index
        if seen is None:
            self.held[seat] |= 1 << len(self.batches)
            self._unseen_counts[seat] += count
            self.batches.append(Batch(seat, count, index))
            return
        for card in self._positions(seen):
            self.sources[card], self.places[card], self.placed_by[card] = 0, seat, index

    def _move(self, index: int, cards: Iterable[int], origin: int, place: int) -> None:
        for card in cards:
            if self.places[card] == UNSEEN:
                self.sources[card] = self.held[origin]
                self._unseen_counts[origin] -= 1
            self.places[card], self.placed_by[card] = place, index
        if not self._unseen_counts[origin]:
            # Every card of these batches is known, so nothing else depends on their order.
            self.held[origin] = 0

    def _no_book(self, index: int | None, group: int, seat: int, before: int | None = None) -> None:
        """Books are laid at once, so the seat holds none, nor did it before its last cards came."""
        batches = self.held[seat]
        known = [card for card in cards_of(group) if self.places[card] == seat]
        if before is not None:
            known = [card for card in known if self.placed_by[card] < before]
            if batches and self.batches[newest := batches.bit_length() - 1].event == before:
                batches ^= 1 << newest
        self._note(index, cards_of(group), batches, 0, self.rules.book - 1 - len(known))

    def _none_of(self, index: int, cards: Iterable[int], batches: int) -> None:
        self._note(index, cards, batches, 0, 0)

    def _note(
        self, index: int | None, cards: Iterable[int], batches: int, least: int, most: int
    ) -> None:
        if not batches:
            return
        unseen = tuple([card for card in cards if self.places[card] == UNSEEN])
        if unseen and (least or most < len(unseen)):
            self.facts[unseen[0] // GROUP_SIZE].append(Fact(index, unseen, batches, least, most))

    def _positions(self, cards: Iterable[Card]) -> list[int]:
        return [self.rules.deck.position[card] for card in cards]
