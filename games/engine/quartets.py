"""Go Fish, Authors and Happy Families: each for themselves, collecting books."""

from itertools import groupby
from typing import Literal

from .actions import Ask
from .cards import Card
from .draft import Draft
from .events import Asked, Booked, Drew
from .state import Book


def settle_deal(draft: Draft, first: int) -> None:
    for seat in _clockwise(draft, first):
        _lay_books(draft, seat)
        _refill(draft, seat)
    _give_turn(draft, first)


def play_ask(draft: Draft, ask: Ask) -> None:
    rules, seat, target = draft.rules, ask.seat, ask.target
    wanted = rules.deck.groups[ask.rank].cards if ask.rank else (ask.wanted,)
    given = tuple(card for card in draft.hands[target] if card in wanted)
    draft.events.append(Asked(seat, target, ask.wanted, given))
    draft.idle_asks += 1

    caught = bool(given)
    if given:
        draft.remove(target, given)
        draft.add(seat, given)
    elif draft.pond:
        caught = draft.pond[0] in wanted
        _draw(draft, seat, "fish", draft.pond[:1], lucky=caught)
    _lay_books(draft, seat)
    _refill(draft, target)
    _refill(draft, seat)

    if caught and rules.extra_turn:
        _give_turn(draft, seat)
    else:
        _give_turn(draft, seat + 1 if rules.hand_size else target)


def _draw(
    draft: Draft,
    seat: int,
    reason: Literal["fish", "refill"],
    cards: tuple[Card, ...],
    lucky: bool = False,
) -> None:
    draft.pond = draft.pond[len(cards) :]
    draft.add(seat, cards)
    draft.events.append(Drew(seat, reason, len(cards), draft.rules.deck.sorted(cards), lucky))
    draft.idle_asks = 0


def _lay_books(draft: Draft, seat: int) -> None:
    size = draft.rules.book
    for group, run in groupby(draft.hands[seat], draft.rules.deck.group_of.__getitem__):
        held = tuple(run)
        while len(held) >= size:
            book, held = held[:size], held[size:]
            draft.remove(seat, book)
            draft.put_down(Book(group, book, seat))
            draft.events.append(Booked(seat, group, book))


def _refill(draft: Draft, seat: int) -> None:
    while draft.pond and not draft.hands[seat]:
        _draw(draft, seat, "refill", draft.pond[: draft.rules.hand_size])
        _lay_books(draft, seat)


def _give_turn(draft: Draft, due: int) -> None:
    draft.turn = next((seat for seat in _clockwise(draft, due) if draft.hands[seat]), None)
    if draft.turn is None:
        draft.ending = "complete"


def _clockwise(draft: Draft, first: int) -> list[int]:
    return [(first + step) % draft.rules.seats for step in range(draft.rules.seats)]
