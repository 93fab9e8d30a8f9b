"""A scratch copy of a state, on which one action is worked out."""

from collections.abc import Iterable
from typing import Literal

from .cards import Card
from .events import Ended, Event
from .state import Book, State
from .variants import STALL_LIMIT


class Draft:
    def __init__(self, state: State) -> None:
        self.rules = state.rules
        self.hands = list(state.hands)
        self.pond = state.pond
        self.books = state.books
        self.scores = state.scores
        self.turn = state.turn
        self.idle_asks = state.idle_asks
        self.ending: Literal["complete", "decided", "stalled"] | None = None
        self.events: list[Event] = []

    def add(self, seat: int, cards: Iterable[Card]) -> None:
        self.hands[seat] = self.rules.deck.sorted((*self.hands[seat], *cards))

    def remove(self, seat: int, cards: tuple[Card, ...]) -> None:
        self.hands[seat] = tuple(card for card in self.hands[seat] if card not in cards)

    def put_down(self, book: Book) -> None:
        points = self.rules.variant.points.get(book.group, 1)
        self.books += (book,)
        self.scores = tuple(
            score + points if self.rules.side(seat) == book.owner else score
            for seat, score in enumerate(self.scores)
        )
        self.idle_asks = 0

    def finish(self) -> tuple[State, tuple[Event, ...]]:
        ending = self.ending or ("stalled" if self.idle_asks >= STALL_LIMIT else None)
        turn = None if ending else self.turn
        state = State(
            self.rules, tuple(self.hands), self.pond, self.books, self.scores, turn, self.idle_asks
        )
        if ending:
            self.events.append(Ended(ending, state.scores, state.winners))
        return state, tuple(self.events)
