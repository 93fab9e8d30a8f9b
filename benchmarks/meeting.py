"""How long 2, 3 and 10 people online wait for a game with another person.

`python -m benchmarks.matchmaking` runs it. The grouping, and the list of whom one can join, are
the site's own code. The rest is a model, whose figures are guesses:

- Everyone arrives within ten minutes, and stays for two hours.
- Half are guests. One account in five wants rated games only.
- Each has a favourite game, and waits for that. Three in four will also join another game at which
  they see someone waiting: at once as they join, or on average 15 seconds after that person came.
- A game with teams takes 10 to 20 minutes, and any other 5 to 12. One table in three plays a
  rematch at once. Otherwise each player rests for a minute on average, and joins again.
- A rematch with room offers a seat to whoever has waited longest alone. They take it if they would
  play that game. This rule is modelled, since the site's own works on stored tables.

An earlier checkout, from before guests met accounts, is run with its own grouping. Its rematches
offer no seat, and its pages show only a count for each game, which people follow just as readily.
"""

import heapq
import importlib.util
from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from functools import partial
from itertools import count
from pathlib import Path
from random import Random
from statistics import fmean, quantiles
from types import ModuleType
from typing import NamedTuple

from games.engine import VARIANTS
from games.matchmaking import grouping, offers

ARRIVING, STAYING = 10 * 60, 2 * 60 * 60
GUESTS, RATED_ONLY, WILLING, REMATCHES = 1 / 2, 1 / 5, 3 / 4, 1 / 3
FAVOURITES = {name: 14 if game.headline else 3 for name, game in VARIANTS.items()}
GAME_MINUTES = {"teams": (10, 20), "quartets": (5, 12)}
MEAN_BREAK_SECONDS, MEAN_SECONDS_TO_NOTICE = 60, 15
EVENINGS = {2: 1000, 3: 1000, 10: 200}  # by the number of people online

_START = datetime(2000, 1, 1, tzinfo=UTC)


class Person(NamedTuple):
    guest: bool
    rated_only: bool
    favourite: str
    willing: bool  # to play another game


@dataclass
class Figures:
    waits: list[float] = field(default_factory=list)  # One that outlasts the evening ends with it.
    waited: list[float] = field(default_factory=list)  # each person's share of their time
    games: list[int] = field(default_factory=list)  # each person's
    rated: list[bool] = field(default_factory=list)  # for each game of each account


class Evening:
    def __init__(self, online: int, seed: int, figures: Figures, earlier: ModuleType | None):
        self.random, self.figures, self.earlier = Random(seed), figures, earlier
        self.grouping = earlier or grouping
        self.people = {number: self._person() for number in range(1, online + 1)}
        self.waiting: list[grouping.Waiter] = []
        self.since: dict[int, float] = {}
        self.waited, self.games = dict.fromkeys(self.people, 0.0), dict.fromkeys(self.people, 0)
        self.now, self._order = 0.0, count()
        self._events: list[tuple[float, int, Callable[[], object]]] = []

    def run(self) -> None:
        arrivals = {number: self.random.uniform(0, ARRIVING) for number in self.people}
        for number, at in arrivals.items():
            self._after(at, partial(self._join, number))
        while self._events and self._events[0][0] < STAYING:
            self.now, _, happen = heapq.heappop(self._events)
            happen()
            for group in list(self.grouping.due(self.waiting, self._time)):
                self._play(group.variant, group.user_ids)
        self.now = STAYING
        for number, at in arrivals.items():
            self._stop_waiting(number)
            self.figures.waited.append(self.waited[number] / (STAYING - at))
        self.figures.games += self.games.values()

    def _person(self) -> Person:
        guest, choosy, willing = (self.random.random() < p for p in (GUESTS, RATED_ONLY, WILLING))
        (favourite,) = self.random.choices(list(FAVOURITES), list(FAVOURITES.values()))
        return Person(guest, choosy and not guest, favourite, willing)

    @property
    def _time(self) -> datetime:
        return _START + timedelta(seconds=self.now)

    def _after(self, seconds: float, happen: Callable[[], object]) -> None:
        heapq.heappush(self._events, (self.now + seconds, next(self._order), happen))

    def _join(self, number: int) -> None:
        for other in self.since:
            delay = self.random.expovariate(1 / MEAN_SECONDS_TO_NOTICE)
            self._after(delay, partial(self._look, other))
        self.since[number] = self.now
        self._wait_for(number, self.people[number].favourite)
        self._look(number)

    def _wait_for(self, number: int, variant: str) -> None:
        me = self.people[number]
        wishes = (me.guest,) if self.earlier else (me.guest, me.rated_only)
        self.waiting.append(self.grouping.Waiter(self._time, number, variant, *wishes))
        self._after(self.grouping.TIME_TO_GATHER.total_seconds() + 1, lambda: None)

    def _look(self, number: int) -> None:
        me = self.people[number]
        if not me.willing or number not in self._alone():
            return
        if self.earlier:
            own = {each.variant for each in self.waiting if each.user_id == number}
            for variant in sorted({each.variant for each in self.waiting} - own):
                self._wait_for(number, variant)
        elif offer := offers.best_offer(offers.Reader(number, *me[:2]), self.waiting):
            self._wait_for(number, offer.group.variant)

    def _alone(self) -> list[int]:
        """The longest waiting first."""
        groups = self.grouping.groups(self.waiting)
        matched = {number for group in groups if group.starts_at for number in group.user_ids}
        return [number for number in self.since if number not in matched]

    def _stop_waiting(self, number: int) -> None:
        if number in self.since:
            self.figures.waits.append(wait := self.now - self.since.pop(number))
            self.waited[number] += wait
            self.waiting = [each for each in self.waiting if each.user_id != number]

    def _play(self, variant: str, players: list[int]) -> None:
        accounts = sum(not self.people[number].guest for number in players)
        self.figures.rated += [accounts == len(players)] * accounts
        for number in players:
            self._stop_waiting(number)
            self.games[number] += 1
        minutes = self.random.uniform(*GAME_MINUTES[VARIANTS[variant].family])
        self._after(minutes * 60, partial(self._end, variant, players))

    def _end(self, variant: str, players: list[int]) -> None:
        if self.random.random() < REMATCHES:
            self._play(variant, players + ([] if self.earlier else self._offered(variant, players)))
            return
        for number in players:
            rest = self.random.expovariate(1 / MEAN_BREAK_SECONDS)
            self._after(rest, partial(self._join, number))

    def _offered(self, variant: str, players: list[int]) -> list[int]:
        """Whoever takes a seat at the rematch. A player who wants it rated turns a guest away."""
        there = [self.people[number] for number in players]
        rated = not any(each.guest for each in there)
        fit = (number for number in self._alone() if rated or not self.people[number].rated_only)
        if len(players) >= max(VARIANTS[variant].standard_seats) or not (number := next(fit, 0)):
            return []
        me = self.people[number]
        unwanted = me.guest and any(each.rated_only for each in there)
        return [number] if (me.willing or me.favourite == variant) and not unwanted else []


def grouping_of(checkout: Path) -> ModuleType:
    path = checkout / "games/matchmaking/grouping.py"
    spec = importlib.util.spec_from_file_location("earlier_grouping", path)
    if not (path.is_file() and spec and spec.loader):
        raise SystemExit(f"{checkout} is not a checkout of the site.")
    module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


def simulate(online: int, evenings: int, earlier: ModuleType | None = None) -> Figures:
    """A seed brings the same people at the same times, whichever code seats them."""
    figures = Figures()
    for seed in range(evenings):
        Evening(online, seed, figures, earlier).run()
    return figures


def report(before: Path | None) -> None:
    versions = {"before": grouping_of(before), "now": None} if before else {"now": None}
    print(
        "| Online | Code | Wait: median / 90% / mean | Time spent waiting | People with no game "
        "| Games each | Accounts' games rated |"
    )
    print("| --- " * 7 + "|")
    for online, evenings in EVENINGS.items():
        for name, earlier in versions.items():
            found = simulate(online, evenings, earlier)
            tenths = quantiles(found.waits, n=10)
            cells = (
                online,
                name,
                f"{tenths[4]:.0f} s / {tenths[8]:.0f} s / {fmean(found.waits):.0f} s",
                f"{fmean(found.waited):.0%}",
                f"{found.games.count(0) / len(found.games):.1%}",
                f"{fmean(found.games):.1f}",
                f"{fmean(found.rated):.0%}",
            )
            print("|", " | ".join(map(str, cells)), "|")
