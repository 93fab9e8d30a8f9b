"""A game's turning points: where its chart moved most. They say what happened, and judge nobody.

They are read off a finished review in a moment, so they are not stored with it.
"""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

MOST = 3
LONGEST = 6  # moves
#: A smaller swing is told only if the game has no other.
LEAST_SWING = 0.1
#: What a move must add to the swing, to be worth the time that it takes to watch.
WORTH_A_MOVE = 0.02


class TurningPoint(NamedTuple):
    """Moves `first` to `move`, all by one seat, took a side's chance from `before` to `after`."""

    move: int
    first: int
    side: int
    before: float
    after: float

    @property
    def merit(self) -> float:
        return self.after - self.before - WORTH_A_MOVE * (self.move - self.first)

    def overlaps(self, other: "TurningPoint") -> bool:
        return self.first <= other.move and other.first <= self.move


def turning_points(review: dict[str, Any]) -> list[dict[str, Any]]:
    """In the order of play. There are none only if the review has no move, or no chart."""
    moves = review["moves"]
    if not moves or review["win_chance"] is None:
        return []
    chart = [review["win_chance"], *(move["win_chance"] for move in moves)]
    rises = _stretches(chart, [move["seat"] for move in moves])
    best_first = sorted(rises, key=lambda point: point.merit, reverse=True)
    large = [point for point in best_first if point.after - point.before >= LEAST_SWING]
    # However wild the rest was, the story must say how the side that ended on top got there.
    chosen = [p for p in large if chart[-1][p.side] == max(chart[-1])][:1] or best_first[:1]
    for point in large:
        if len(chosen) < MOST and not any(map(point.overlaps, chosen)):
            chosen.append(point)
    # Nor may it stop at a gain that was then lost, if a swing that lasted comes after it.
    lasting = [p for p in large if p.after - chart[-1][p.side] < LEAST_SWING]
    last = max(chosen)
    if last not in lasting and (later := [p for p in lasting if p.first > last.move]):
        chosen = [*chosen[: MOST - 1], later[0]]
    return [point._asdict() for point in sorted(chosen)]


def _stretches(chart: Sequence[Sequence[float]], movers: Sequence[int]) -> Iterator[TurningPoint]:
    for move, mover in enumerate(movers, 1):
        for first in range(move, max(move - LONGEST, 0), -1):
            if movers[first - 1] != mover:
                break
            for side, (before, after) in enumerate(zip(chart[first - 1], chart[move], strict=True)):
                yield TurningPoint(move, first, side, before, after)
