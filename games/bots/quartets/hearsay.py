"""What the whole table has seen and heard, before anyone reasons about it."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from games.engine import Asked, Booked, Card, Drew, Event, Rules


class Denial(NamedTuple):
    ask: int  # how many asks had been made
    draws: int  # how many cards the seat had drawn


class Hearsay:
    def __init__(self, rules: Rules, events: Sequence[Event]) -> None:
        self.rules = rules
        seats = range(rules.seats)
        self.asks = 0
        self.shown: dict[Card, int] = {}  # cards that all know to be in a seat's hand
        self.holdings: list[Counter[str]] = [Counter() for _ in seats]  # at least so many, by group
        self.mentioned: dict[str, int] = {}  # the last ask about each group
        self.denials: dict[tuple[int, str], Denial] = {}  # by seat and subject
        self.draws = [0] * rules.seats
        self.sure_asks_made = [0] * rules.seats
        self.sure_asks_missed = [0] * rules.seats
        # The events at which a seat chose some ask freely, with the groups that it was known to
        # hold by then; and the event at which it last gave away that it holds each group.
        self.free_asks: list[list[tuple[int, frozenset[str]]]] = [[] for _ in seats]
        self.admissions: dict[tuple[int, str], int] = {}

        for index, event in enumerate(events):
            match event:
                case Asked():
                    self._asked(index, event)
                case Drew(lucky=True):
                    self._gain(event.seat, event.cards or ())
                case Drew():
                    self.draws[event.seat] += event.count
                case Booked():
                    self._lose(event.seat, event.cards)

    def group_of(self, subject: str) -> str:
        return self.rules.deck.group_of.get(subject, subject)

    def is_sure(self, subject: str, seat: int) -> bool:
        if self.rules.ask == "rank":
            return subject in self.holdings[seat]
        return self.shown.get(subject) == seat

    def _asked(self, index: int, ask: Asked) -> None:
        seat, group = ask.seat, self.group_of(ask.wanted)
        sure = self.is_sure(ask.wanted, ask.target)
        self.sure_asks_made[seat] += sure
        self.sure_asks_missed[seat] += not sure and self._had_sure_ask(seat)
        if group not in self.holdings[seat]:
            self.holdings[seat][group] = 1
            self.admissions[seat, group] = index
        if not sure:
            self.free_asks[seat].append((index, frozenset(self.holdings[seat])))

        self.asks += 1
        self.mentioned[group] = self.asks
        self._lose(ask.target, ask.cards)
        self._gain(seat, ask.cards)
        for denier in (ask.target,) if self.rules.ask == "rank" else (ask.target, seat):
            self.denials[denier, ask.wanted] = Denial(self.asks, self.draws[denier])

    def _had_sure_ask(self, seat: int) -> bool:
        held = self.holdings[seat]
        if self.rules.ask == "rank":
            others = (theirs for theirs in self.holdings if theirs is not held)
            return any(not held.keys().isdisjoint(theirs) for theirs in others)
        return any(at != seat and self.group_of(card) in held for card, at in self.shown.items())

    def _gain(self, seat: int, cards: Iterable[Card]) -> None:
        for card in cards:
            self.shown[card] = seat
            self.holdings[seat][self.group_of(card)] += 1

    def _lose(self, seat: int, cards: Iterable[Card]) -> None:
        for card in cards:
            self.shown.pop(card, None)
            group, held = self.group_of(card), self.holdings[seat]
            # The card may be the very one that an earlier ask gave away.
            still_shown = sum(
                self.shown.get(c) == seat for c in self.rules.deck.groups[group].cards
            )
            held[group] = max(held[group] - 1, still_shown)
            if not held[group]:
                del held[group]
