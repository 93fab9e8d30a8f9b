"""What the whole table has seen and heard, before anyone reasons about it."""

from collections import defaultdict
from collections.abc import Iterable

import numpy as np

from games.engine import Asked, Booked, Card, Claimed, Drew, Event, Rules


class Heard:
    """Groups are numbered as in the deck, and events by their index."""

    def __init__(self, rules: Rules, events: Iterable[Event] = ()) -> None:
        self.rules = rules
        self.numbers = {
            name: number
            for number, group in enumerate(rules.deck.groups.values())
            for name in (group.id, *group.cards)
        }
        shape = (len(rules.deck.groups), rules.seats)
        self.shown: dict[Card, int] = {}  # the cards that all have seen go to a seat
        self.shown_counts = np.zeros(shape, np.intp)
        # The seat asked in the group with no shown card to explain it, and has given up none since.
        self.hinted = np.zeros(shape, np.bool_)
        self.asks: defaultdict[tuple[int, int], list[int]] = defaultdict(list)  # by group and seat
        self.named: set[tuple[str, int]] = set()  # what each seat has asked for
        for index, event in enumerate(events):
            self.note(index, event)

    def note(self, index: int, event: Event) -> None:
        match event:
            case Asked():
                group, seat = self.numbers[event.wanted], event.seat
                if not self.shown_counts[group, seat]:
                    self.hinted[group, seat] |= self.rules.must_hold or self._is_guess(event)
                if any(card not in self.shown for card in event.cards) or self.rules.ask == "rank":
                    self.hinted[group, event.target] = False
                self.asks[group, seat].append(index)
                self.named.add((event.wanted, seat))
                self._move(event.cards, seat)
            case Drew(lucky=True):
                self._move(event.cards or (), event.seat)
            case Booked():
                self._move(event.cards, None)
                self.hinted[self.numbers[event.group], event.seat] = False
                self.asks.pop((self.numbers[event.group], event.seat), None)
            case Claimed():
                self._move((card for card, _ in event.actual), None)
                self.hinted[self.numbers[event.group]] = False

    def _is_guess(self, ask: Asked) -> bool:
        """Whether an ask, not yet noted, goes beyond taking what all know to be there."""
        if self.rules.ask == "card":
            return ask.wanted not in self.shown
        at = self.numbers[ask.wanted], ask.target
        return not (self.shown_counts[at] or self.hinted[at])

    def _move(self, cards: Iterable[Card], seat: int | None) -> None:
        for card in cards:
            if card in self.shown:
                self.shown_counts[self.numbers[card], self.shown.pop(card)] -= 1
            if seat is not None:
                self.shown[card] = seat
                self.shown_counts[self.numbers[card], seat] += 1
