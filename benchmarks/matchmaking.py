"""The queue, in simulation: python -m benchmarks.matchmaking [--before CHECKOUT] [--ratings]

It says how long people wait to meet, by the model in `benchmarks.meeting`.

With `--ratings`, it says how fair the tables are with 3, 10 and 200 accounts at one game. The
grouping, the line-ups and the ratings are the site's own code. The people are simulated: each
has a hidden true rating, and games are decided by Elo's formula on those.
"""

import argparse
import heapq
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from itertools import combinations
from pathlib import Path
from random import Random
from statistics import fmean, quantiles

from benchmarks import meeting
from games import bots, elo
from games.engine import VARIANTS
from games.matchmaking import grouping
from games.matchmaking.line_ups import Player, line_up

SKILL_SPREAD = 200
GAME_MINUTES = {"russian-fish": (10, 20), "go-fish": (5, 12)}
MEAN_BREAK_SECONDS = 60
TIES = 0.2  # of games between equals
CHECKPOINTS = (10, 50, 300)  # games each, on average
SEEDS = {3: 40, 10: 12, 200: 1}

_TICK = timedelta(seconds=1)  # The matcher looks this often.
_NOBODY = -1


@dataclass
class Figures:
    waits: list[float] = field(default_factory=list)
    people: list[int] = field(default_factory=list)
    gaps: list[float] = field(default_factory=list)  # between the teams' mean true ratings
    shown_gaps: list[float] = field(default_factory=list)  # as the ratings had it
    random_gaps: list[float] = field(default_factory=list)  # true, had the teams been drawn by lot
    in_order: dict[int, list[float]] = field(default_factory=dict)  # by checkpoint


class Site:
    def __init__(self, variant: str, people: int, random: Random, figures: Figures) -> None:
        self.variant, self.random, self.figures = variant, random, figures
        self.teams = VARIANTS[variant].family == "teams"
        self.skills = [random.gauss(elo.START, SKILL_SPREAD) for _ in range(people)]
        self.ratings = [elo.START] * people
        self.games = [0] * people

    def run(self, checkpoints: tuple[int, ...]) -> None:
        start = datetime(2000, 1, 1, tzinfo=UTC)
        # They begin spread over one game's length, as on a site that was already running.
        events = sorted(
            (start + self._game_length() * self.random.random(), person)
            for person in range(len(self.skills))
        )
        waiting: list[grouping.Waiter] = []
        for checkpoint in checkpoints:
            while sum(self.games) < checkpoint * len(self.games):
                now, person = heapq.heappop(events)
                if person != _NOBODY:
                    waiting.append(grouping.Waiter(now, person, self.variant))
                    heapq.heappush(events, (now + grouping.TIME_TO_GATHER + _TICK, _NOBODY))
                for group in list(grouping.due(waiting, now)):
                    waiting = [each for each in waiting if each not in group.members]
                    self.figures.waits += [(now - m.since).total_seconds() for m in group.members]
                    self._play(group.user_ids)
                    end = now + self._game_length()
                    for player in group.user_ids:
                        rest = timedelta(seconds=self.random.expovariate(1 / MEAN_BREAK_SECONDS))
                        heapq.heappush(events, (end + rest, player))
            self.figures.in_order.setdefault(checkpoint, []).append(self._pairs_in_order())

    def _game_length(self) -> timedelta:
        return timedelta(minutes=self.random.uniform(*GAME_MINUTES[self.variant]))

    def _play(self, people: list[int]) -> None:
        seats = line_up(self.variant, {each: self.ratings[each] for each in people}, self.random)
        true = [self._value(player, self.skills) for player in seats]
        shown = [self._value(player, self.ratings) for player in seats]
        self.figures.people.append(len(people))
        if self.teams:
            by_lot = [self.skills[each] for each in self.random.sample(people, len(people))]
            by_lot += [self._value("medium", [])] * (len(seats) - len(people))
            self.figures.gaps.append(abs(_lead(true)))
            self.figures.shown_gaps.append(abs(_lead(shown)))
            self.figures.random_gaps.append(abs(_lead(by_lot)))
        scores = self._team_scores(true) if self.teams else [self._form(each) for each in true]
        entrants = [
            elo.Entrant(
                shown[seat],
                games=self.games[player] if isinstance(player, int) else 0,
                side=seat % 2 if self.teams else seat,
                score=scores[seat],
            )
            for seat, player in enumerate(seats)
        ]
        for player, verdict in zip(seats, elo.rate(entrants, teams=self.teams), strict=True):
            if isinstance(player, int):
                self.ratings[player] += verdict.change
                self.games[player] += 1

    def _value(self, player: Player, ratings: list[float]) -> float:
        return ratings[player] if isinstance(player, int) else bots.bot_rating(self.variant, player)

    def _team_scores(self, true: list[float]) -> list[float]:
        expected = elo.expected_score(_lead(true), 0)
        tie = TIES * 4 * expected * (1 - expected)
        chances = expected - tie / 2, tie, 1 - expected - tie / 2
        (score,) = self.random.choices((elo.WIN, elo.TIE, elo.LOSS), chances)
        return [1 - score if seat % 2 else score for seat in range(len(true))]

    def _form(self, skill: float) -> float:
        """A score such that any two players' chances against each other are Elo's."""
        return -self.random.expovariate(10 ** (skill / elo.SCALE))

    def _pairs_in_order(self) -> float:
        return fmean(
            (self.skills[one] > self.skills[other]) == (self.ratings[one] > self.ratings[other])
            for one, other in combinations(range(len(self.skills)), 2)
        )


def _lead(ratings: list[float]) -> float:
    return fmean(ratings[::2]) - fmean(ratings[1::2])


def simulate(
    variant: str, people: int, seeds: int, checkpoints: tuple[int, ...] = CHECKPOINTS
) -> Figures:
    figures = Figures()
    for seed in range(seeds):
        Site(variant, people, Random(seed), figures).run(checkpoints)
    return figures


def report_ratings() -> None:
    order = " / ".join(map(str, CHECKPOINTS))
    print(
        "| Game | Online | Wait: median / 90% | People a table "
        f"| Teams' gap: by rating / true / by lot | Pairs in true order after {order} games |"
    )
    print("| --- " * 6 + "|")
    for variant in GAME_MINUTES:
        for people, seeds in SEEDS.items():
            found = simulate(variant, people, seeds)
            tenths = quantiles(found.waits, n=10)
            gaps = found.shown_gaps, found.gaps, found.random_gaps
            cells = (
                VARIANTS[variant].title,
                people,
                f"{tenths[4]:.0f} s / {tenths[8]:.0f} s",
                f"{fmean(found.people):.1f}",
                " / ".join(f"{fmean(each):.0f}" for each in gaps) if found.gaps else "no teams",
                " / ".join(f"{fmean(shares):.0%}" for shares in found.in_order.values()),
            )
            print("|", " | ".join(map(str, cells)), "|")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--before", type=Path, help="an earlier checkout, to compare with")
    parser.add_argument("--ratings", action="store_true")
    arguments = parser.parse_args()
    if arguments.ratings:
        report_ratings()
    else:
        meeting.report(arguments.before)


if __name__ == "__main__":
    main()
