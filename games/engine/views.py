"""The one way out: what a viewer may see of a state and of its events.

A viewer is a seat, or None for a spectator. Both functions list what is allowed, so a new field
or event stays hidden until someone names it here.
"""

from collections.abc import Iterable
from dataclasses import dataclass

from .cards import Card
from .events import Asked, Booked, Claimed, Dealt, Drew, Ended, Event, Passed
from .state import Book, State
from .variants import Rules


@dataclass(frozen=True, slots=True)
class View:
    rules: Rules
    seat: int | None
    hand: tuple[Card, ...]
    counts: tuple[int, ...]
    pond: int
    books: tuple[Book, ...]
    scores: tuple[int, ...]
    turn: int | None
    idle_asks: int
    winners: tuple[int, ...]

    @property
    def finished(self) -> bool:
        return self.turn is None


def view_of(state: State, seat: int | None) -> View:
    if seat is not None and not 0 <= seat < state.rules.seats:
        raise ValueError(f"There is no seat {seat}; a spectator is None.")
    return View(
        rules=state.rules,
        seat=seat,
        hand=() if seat is None else state.hands[seat],
        counts=tuple(map(len, state.hands)),
        pond=len(state.pond),
        books=state.books,
        scores=state.scores,
        turn=state.turn,
        idle_asks=state.idle_asks,
        winners=state.winners,
    )


def visible_events(events: Iterable[Event], seat: int | None) -> tuple[Event, ...]:
    return tuple(_visible(event, seat) for event in events)


def _visible(event: Event, seat: int | None) -> Event:
    match event:
        case Asked() | Booked() | Claimed() | Passed() | Ended():
            return event
        case Drew():
            cards = event.cards if event.lucky or event.seat == seat else None
            return Drew(event.seat, event.reason, event.count, cards, event.lucky)
        case Dealt():
            hands = tuple(hand if at == seat else None for at, hand in enumerate(event.hands))
            return Dealt(event.first, event.counts, event.pond, hands)
    raise TypeError(f"Nothing says who may see a {type(event).__name__} event.")
