"""A game as one viewer saw it. The rest of the package is given this and nothing more.

Moves count from 1, and position N is the game after move N; position 0 is the deal.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate, chain

from games.deduction import Knowledge, deduce
from games.deduction.teams import TeamKnowledge
from games.engine import (
    Asked,
    Claimed,
    Event,
    Passed,
    Replay,
    Rules,
    View,
    view_of,
    visible_events,
)

from .reading import Reading, read_table

Move = Asked | Claimed | Passed

# Exact for any seat of six. Counting further with eight would triple the time of a review.
_EXACT_LIMIT = 10_000


@dataclass(frozen=True)
class Sight:
    """What a viewer has at one position: the view, and all that they have seen since the deal."""

    view: View
    events: tuple[Event, ...]

    @cached_property
    def knowledge(self) -> Knowledge:
        if self.view.rules.teams and self.view.seat is not None:
            return TeamKnowledge(self.view, self.events, _EXACT_LIMIT)
        return deduce(self.view, self.events)

    @cached_property
    def reading(self) -> Reading:
        return read_table(self.knowledge, self.events)

    @cached_property
    def shown(self) -> frozenset[str]:
        """The cards that have changed hands in front of everyone."""
        return frozenset(card for e in self.events if isinstance(e, Asked) for card in e.cards)

    @cached_property
    def move_numbers(self) -> tuple[int, ...]:
        """The move that each event belongs to."""
        return tuple(accumulate(int(isinstance(event, Move)) for event in self.events))

    def proof(self, subject: str, seat: int) -> tuple[int, ...]:
        """The moves behind a certainty or an exclusion."""
        if (subject, seat) not in self._proofs:
            moves = {self.move_numbers[index] for index in self.knowledge.reasons(subject, seat)}
            self._proofs[subject, seat] = tuple(sorted(moves - {0}))
        return self._proofs[subject, seat]

    @cached_property
    def _proofs(self) -> dict[tuple[str, int], tuple[int, ...]]:
        return {}


class Perspective:
    def __init__(self, replay: Replay, seat: int | None) -> None:
        steps = list(replay.steps())
        self.rules: Rules = replay.rules
        self.seat = seat
        self.views = [view_of(step.state, seat) for step in steps]
        self.events_by_move = [visible_events(step.events, seat) for step in steps]
        self._sights: dict[int, Sight] = {}

    def at(self, position: int) -> Sight:
        if position not in self._sights:
            self._sights[position] = self._sight(position)
        return self._sights[position]

    def before_own_moves(self) -> Iterator[tuple[int, Move, Sight]]:
        """Each of the viewer's moves, with its number and what could be seen just before it."""
        for number, (move, *_) in enumerate(self.events_by_move):
            if isinstance(move, Move) and move.seat == self.seat:
                yield number, move, self._sight(number - 1)

    def _sight(self, position: int) -> Sight:
        events = tuple(chain.from_iterable(self.events_by_move[: position + 1]))
        return Sight(self.views[position], events)

    def events_from(self, move: int) -> list[tuple[int, Event]]:
        """The events of this move and of all after it, each with its move's number."""
        later = enumerate(self.events_by_move[move:], move)
        return [(number, event) for number, events in later for event in events]
