"""How each seat has behaved so far. All of it is public, and none of it is proof."""

from collections.abc import Sequence
from functools import cache, cached_property
from typing import TypeVar

import numpy as np

from games.deduction.teams import SET_SIZE, Floats
from games.engine import Asked, Claimed, Event, Rules

from ..turn import Mask

_T = TypeVar("_T")


def _grid(rows: int, columns: int, value: _T) -> list[list[_T]]:
    return [[value] * columns for _ in range(rows)]


@cache
def _promises(seats: int) -> list[list[float]]:
    def promise(suspects: int, seat: int) -> float:
        others = [other for other in range(seats) if other != seat and suspects >> other & 1]
        return 1 / len(others) if any((other - seat) % 2 for other in others) else 0

    return [[promise(suspects, seat) for seat in range(seats)] for suspects in range(1 << seats)]


class Conduct:
    """An ask is a "take" if the card was shown to be there, "idle" if it was shown not to be,
    and otherwise a "guess". These are lists, not arrays, as they are changed an item at a time."""

    def __init__(self, rules: Rules, events: Sequence[Event]) -> None:
        self._deck, seats, sets = rules.deck, rules.seats, len(rules.deck.groups)
        # By card, then by seat.
        self.asked_for = _grid(sets * SET_SIZE, seats, False)
        self.missed_at = _grid(sets * SET_SIZE, seats, False)
        self.passed_over = _grid(sets * SET_SIZE, seats, 0.0)  # by how much, for a poorer guess
        self.guesses_then = _grid(sets * SET_SIZE, seats, 0)  # when it was last asked for
        self.turns_then = _grid(sets * SET_SIZE, seats, 0)
        # By card.
        self.times_asked = [0] * (sets * SET_SIZE)
        self.last_asker = [0] * (sets * SET_SIZE)
        # By set, then by seat.
        self.opened = _grid(sets, seats, False)  # made the set's first ask
        self.priority = _grid(sets, seats, 0.0)  # 1 for the first set it asked in, then 1/2, ...
        self.guesses = _grid(sets, seats, 0)
        self.blind_guesses = _grid(sets, seats, 0)  # with no shown card in the set
        self.takes = _grid(sets, seats, 0)
        self.skipped = _grid(sets, seats, 0)  # turns lost elsewhere, once this set was opened
        self.passed_up = _grid(sets, seats, 0)  # the same, while a card of it was there to take
        self.given = _grid(sets, seats, 0)  # hidden cards handed over
        self.shown = _grid(sets, seats, 0)
        self.finds = _grid(sets, seats, 0)  # guesses that hit
        self.sure_misses = _grid(sets, seats, 0)
        self.left_on_hit = _grid(sets, seats, 0)  # went on to another set
        self.left_on_miss = _grid(sets, seats, 0)
        self.turns_at_ask = _grid(sets, seats, 0)  # when it last asked in the set
        self.sets_at_ask = _grid(sets, seats, 0)
        self.turns_at_change = _grid(sets, seats, 0)  # when anyone last did
        # By set.
        self.hidden = [SET_SIZE] * sets
        self.tugs = [0] * sets  # takes since the last claim of any set
        # By seat.
        self.latest_set = [-1] * seats
        self.turns = [0] * seats
        self.sets_asked = [0] * seats
        self.idle_asks = [0] * seats
        self.bluffs = [0] * seats
        self.declined = [0] * seats  # takes passed up in sets that it was shown to hold
        self.guessed_with_none = [0] * seats  # claimed sets that it guessed in but was not dealt
        self.guessed_with_some = [0] * seats
        self.guessed_strength = [0.0] * seats  # cards dealt in those sets, above the usual
        self.passed_over_held = [0.0] * seats  # of the cards whose places have since been seen
        self.passed_over_lacked = [0.0] * seats

        self._latest_hit = [False] * seats
        self._open = [(1 << seats) - 1] * (sets * SET_SIZE)  # a bit for each seat not ruled out
        self._promise = _promises(seats)
        self._shown_at: dict[int, int] = {}
        self._opened_sets: set[int] = set()
        for event in events:
            if isinstance(event, Asked):
                self._note_ask(event)
            elif isinstance(event, Claimed):
                self._note_claim(event)

    @cached_property
    def wanted(self) -> Mask:
        """[set, card, seat]: the seat asked for the card while it was hidden."""
        return np.array(self.asked_for).reshape(len(self.hidden), SET_SIZE, -1)

    @cached_property
    def open_seats(self) -> Mask:
        """[set, card, seat]: the card is hidden, and the table has not ruled the seat out."""
        bits = np.array(self._open).reshape(-1, SET_SIZE, 1) >> np.arange(len(self.turns))
        return np.asarray(bits & 1, dtype=bool)

    @cached_property
    def promise(self) -> Floats:
        """[set, card, seat]: the chance of a hit that the table would give that seat's guess."""
        rows = [self._promise[suspects] for suspects in self._open]
        return np.array(rows, dtype=float).reshape(len(self.hidden), SET_SIZE, -1)

    def _note_ask(self, ask: Asked) -> None:
        seat, target, card = ask.seat, ask.target, self._deck.position[ask.wanted]
        number, shown_at = card // SET_SIZE, self._shown_at.get(card)
        if number not in self._opened_sets:
            self._opened_sets.add(number)
            self.opened[number][seat] = True
        if not self.priority[number][seat]:
            self.sets_asked[seat] += 1
            self.priority[number][seat] = 1 / self.sets_asked[seat]
        if self.latest_set[seat] not in (-1, number):
            left = self.left_on_hit if self._latest_hit[seat] else self.left_on_miss
            left[self.latest_set[seat]][seat] += 1
        self.latest_set[seat], self._latest_hit[seat] = number, bool(ask.cards)

        if shown_at == target:
            self.takes[number][seat] += 1
            self.tugs[number] += 1
            self.shown[number][target] -= 1
        elif shown_at is not None or self.missed_at[card][target]:
            self.idle_asks[seat] += 1
            self.sure_misses[number][seat] += 1
        else:
            self._note_guess(seat, card, bool(ask.cards))
        if shown_at is None:
            self.asked_for[card][seat] = True
            if ask.cards:
                self._note_dealt(card, target)
            else:
                self.missed_at[card][target] = True
                self._open[card] &= ~(1 << seat | 1 << target)

        if ask.cards:
            self._shown_at[card] = seat
            self.shown[number][seat] += 1
        else:
            self._note_turn_lost(seat, number)
        self.turns_at_ask[number][seat] = self.turns[seat]
        self.sets_at_ask[number][seat] = self.sets_asked[seat]
        self.turns_at_change[number] = self.turns_then[card] = self.turns.copy()
        self.guesses_then[card] = self.guesses[number].copy()
        self.times_asked[card] += 1
        self.last_asker[card] = seat

    def _note_guess(self, seat: int, card: int, hit: bool) -> None:
        number = card // SET_SIZE
        self.guesses[number][seat] += 1
        self.blind_guesses[number][seat] += not self.shown[number][seat]
        self.finds[number][seat] += hit
        chosen = self._promise[self._open[card]][seat]
        for other in range(number * SET_SIZE, (number + 1) * SET_SIZE):
            if (better := self._promise[self._open[other]][seat] - chosen) > 0:
                self.passed_over[other][seat] += better

    def _note_dealt(self, card: int, seat: int) -> None:
        self.given[card // SET_SIZE][seat] += 1
        self.hidden[card // SET_SIZE] -= 1
        self.bluffs[seat] += self.asked_for[card][seat]
        self._open[card] = 0
        for other, amount in enumerate(self.passed_over[card]):
            (self.passed_over_held if other == seat else self.passed_over_lacked)[other] += amount

    def _note_turn_lost(self, seat: int, lost_in: int) -> None:
        self.turns[seat] += 1
        for number in self._opened_sets - {lost_in}:
            self.skipped[number][seat] += 1
            if any(self.shown[number][1 - seat % 2 :: 2]):
                self.passed_up[number][seat] += 1
                self.declined[seat] += self.shown[number][seat] > 0

    def _note_claim(self, claim: Claimed) -> None:
        number = self._deck.position[claim.actual[0][0]] // SET_SIZE
        for card, seat in claim.actual:
            if (position := self._deck.position[card]) not in self._shown_at:
                self._note_dealt(position, seat)
        for seat, dealt in enumerate(self.given[number]):
            if self.guesses[number][seat]:
                (self.guessed_with_some if dealt else self.guessed_with_none)[seat] += 1
                self.guessed_strength[seat] += dealt - 1.5
        self._opened_sets.discard(number)
        self.shown[number] = [0] * len(self.turns)
        self.tugs = [0] * len(self.tugs)
