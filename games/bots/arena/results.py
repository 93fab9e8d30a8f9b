"""What a match showed, with 95% intervals."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from math import sqrt
from statistics import fmean, median, pvariance
from typing import NamedTuple

from .match import Match, Outcome

_Z = 1.96


class Estimate(NamedTuple):
    mean: float
    low: float
    high: float

    @classmethod
    def of(cls, shares: Sequence[float]) -> "Estimate":
        """Wilson's interval for independent results from 0 to 1, using their own variance.

        Unlike mean ± 1.96 standard errors, it stays honest for few games and one-sided matches.
        """
        count, mean = len(shares), fmean(shares)
        centre = (mean + _Z**2 / (2 * count)) / (1 + _Z**2 / count)
        variance = pvariance(shares) / count + _Z**2 / (4 * count**2)
        reach = _Z * sqrt(variance) / (1 + _Z**2 / count)
        return cls(mean, max(0.0, min(mean, centre - reach)), min(1.0, max(mean, centre + reach)))

    def __str__(self) -> str:
        return f"{self.mean:.1%} ({self.low:.1%} to {self.high:.1%})"


class Results:
    """A side is a team, or else a seat. A win scores 1, shared equally by the sides that tie."""

    def __init__(self, match: Match) -> None:
        self.match = match
        self.sides = sorted({match.rules.side(seat) for seat in range(match.rules.seats)})
        self.points: list[tuple[int, ...]] = []  # by game, then by side
        self.actions: list[int] = []
        self.stalls = 0
        self._microseconds: dict[str, Counter[int]] = defaultdict(Counter)

    def add(self, outcome: Outcome) -> None:
        self.points.append(outcome.end.scores[: len(self.sides)])
        self.actions.append(len(outcome.replay.actions))
        self.stalls += outcome.stalled
        for level, seconds in zip(self.match.levels, outcome.seconds, strict=True):
            self._microseconds[level].update(round(second * 1e5) * 10 for second in seconds)

    def score(self, side: int) -> Estimate:
        shares = [(game[side] == max(game)) / game.count(max(game)) for game in self.points]
        # Two games with one deal are not independent, so they count as one result.
        size = self.match.games_per_deal
        return Estimate.of([fmean(shares[at : at + size]) for at in range(0, len(shares), size)])

    def milliseconds(self, level: str, share: float) -> float:
        """The CPU time within which this share of the level's decisions were made."""
        counts = self._microseconds[level]
        wanted = share * counts.total()
        for time, count in sorted(counts.items()):
            if (wanted := wanted - count) <= 0:
                return time / 1000
        return 0.0

    def report(self) -> str:
        match, rules = self.match, self.match.rules
        options = "".join(f", {name}={str(value).lower()}" for name, value in rules.options.items())
        sides = [["Side", "Bots", "Score (95% interval)", "Won", "Tied", "Lost", "Mean points"]]
        sides += [self._side_row(side) for side in self.sides]
        times = [["CPU ms a decision", "Median", "99th percentile", "Longest"]]
        times += [
            [level, *(f"{self.milliseconds(level, share):.2f}" for share in (0.5, 0.99, 1))]
            for level in dict.fromkeys(match.levels)
        ]
        paragraphs = [
            f"{rules.variant.title}{options}\nGames: {len(self.points)}. Seed: {match.seed}.",
            _table(sides),
            f"Median actions: {median(self.actions):g}. Most: {max(self.actions)}. "
            f"Stalled games: {self.stalls}.",
            _table(times),
        ]
        return "\n\n".join(paragraphs)

    def _side_row(self, side: int) -> list[str]:
        rules = self.match.rules
        top = [game.count(max(game)) for game in self.points if game[side] == max(game)]
        return [
            f"{'Team' if rules.teams else 'Seat'} {side}",
            ",".join(self.match.levels[seat] for seat in rules.allies(side)),
            str(self.score(side)),
            *map(str, (top.count(1), len(top) - top.count(1), len(self.points) - len(top))),
            f"{fmean(game[side] for game in self.points):.2f}",
        ]


def _table(rows: list[list[str]]) -> str:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return "\n".join("  ".join(map(str.ljust, row, widths)).rstrip() for row in rows)
