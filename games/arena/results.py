"""What a match showed, with 95% intervals."""

from collections import Counter, defaultdict
from statistics import fmean, median

from .estimate import Estimate
from .match import Match, Outcome
from .seats import is_outside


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
        return self.match.estimate(shares)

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
        times += [self._time_row(level) for level in dict.fromkeys(match.levels)]
        paragraphs = [
            f"{rules.variant.title}{options}\nGames: {len(self.points)}. Seed: {match.seed}.",
            _table(sides),
            f"Median actions: {median(self.actions):g}. Most: {max(self.actions)}. "
            f"Stalled games: {self.stalls}.",
            _table(times),
        ]
        return "\n\n".join(paragraphs)

    def _time_row(self, level: str) -> list[str]:
        name = f"{level} (by the clock)" if is_outside(level) else level
        return [name, *(f"{self.milliseconds(level, share):.2f}" for share in (0.5, 0.99, 1))]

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
