"""Keeping everyone in the game.

Where anyone may ask in any set, two seats can pass the turn back and forth for dozens of asks,
and strong players see no reason ever to give it to a third. There, bots share it round.
"""

from collections.abc import Sequence

import numpy as np

from games.deduction.teams import Floats
from games.engine import Asked, Claimed, Event, Passed

from .turn import SURE, Mask, Turn

_LONG_DUEL = 5  # asks in a row between two seats
_LONG_WAIT = 22  # moves
_GOOD_SWEEP = 0.45  # with this chance of winning a set at once, nobody would hold back


def polite_asks(turn: Turn, events: Sequence[Event], chances: Floats, asks: Mask) -> Mask:
    """Those of `asks` that keep the turn, or would lose it to the right opponent."""
    if turn.view.rules.must_hold:
        return asks
    in_line = np.zeros(turn.view.rules.seats, dtype=bool)
    in_line[_next_in_line(turn, events)] = True
    if not (asks & in_line).any():
        return asks
    sweeps = chances.max(axis=2).prod(axis=1) >= _GOOD_SWEEP
    return np.asarray(asks & (in_line | (chances > SURE) | sweeps[:, None, None]))


def _next_in_line(turn: Turn, events: Sequence[Event]) -> list[int]:
    moves = [event for event in events if isinstance(event, Asked | Claimed | Passed)]
    moved_at = {move.seat: number for number, move in enumerate(moves, 1)}
    targets = turn.moves.ask_targets
    longest = min(targets, key=lambda seat: moved_at.get(seat, 0))
    if len(moves) - moved_at.get(longest, 0) >= _LONG_WAIT:
        return [longest]
    pairs = [{move.seat, move.target} for move in moves if isinstance(move, Asked)][-_LONG_DUEL:]
    return [seat for seat in targets if pairs.count({turn.seat, seat}) < _LONG_DUEL]
