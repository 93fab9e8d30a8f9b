"""A seeded series of games. Each game depends on the seed and its own number alone."""

import signal
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from multiprocessing import get_context
from random import Random
from statistics import fmean
from time import thread_time

from games.bots import LEVELS, YARDSTICKS, choose_action
from games.engine import (
    STALL_LIMIT,
    Action,
    Deal,
    InvalidSetup,
    Replay,
    Rules,
    State,
    apply,
    shuffled_deal,
    start,
    view_of,
    visible_events,
)

from .estimate import Estimate

MOST_GAMES = 1_000_000


@dataclass(frozen=True)
class Outcome:
    replay: Replay
    end: State
    seconds: tuple[list[float], ...]  # by seat: the CPU time of each decision on turn

    @property
    def stalled(self) -> bool:
        return self.end.idle_asks >= STALL_LIMIT


@dataclass(frozen=True)
class Match:
    rules: Rules
    levels: tuple[str, ...]  # by seat
    games: int
    seed: int

    def __post_init__(self) -> None:
        known = LEVELS + YARDSTICKS
        for level in self.levels:
            if level not in known:
                raise InvalidSetup(f"There is no bot {level!r}. Choose from {', '.join(known)}.")
        if not 1 <= self.games <= MOST_GAMES:
            raise InvalidSetup(f"The number of games must be from 1 to {MOST_GAMES:,}.")

    @property
    def games_per_deal(self) -> int:
        """In team games each deal is played twice, so that both teams get the same luck."""
        return 2 if self.rules.teams else 1

    def estimate(self, shares: Sequence[float]) -> Estimate:
        """From a result for each game. Games with one deal are not independent, so count as one."""
        size = self.games_per_deal
        return Estimate.of([fmean(shares[at : at + size]) for at in range(0, len(shares), size)])

    def deal(self, number: int) -> Deal:
        seats = self.rules.seats
        index, shift = divmod(number, self.games_per_deal)
        deal = shuffled_deal(self.rules, Random(f"{self.seed} deal {index}"), first=index % seats)
        hands = tuple(deal.hands[(seat - shift) % seats] for seat in range(seats))
        return Deal(hands, deal.pond, (deal.first + shift) % seats)

    def play(self, number: int) -> Outcome:
        seats, deal = range(self.rules.seats), self.deal(number)
        randoms = [Random(f"{self.seed} game {number} seat {seat}") for seat in seats]
        seconds: tuple[list[float], ...] = tuple([] for _ in seats)
        state, events = start(self.rules, deal)
        seen = [visible_events(events, seat) for seat in seats]
        actions: list[Action] = []
        while state.turn is not None:
            for seat in self._may_act(state.turn):
                began, view = thread_time(), view_of(state, seat)
                action = choose_action(self.levels[seat], view, seen[seat], randoms[seat])
                if seat == state.turn:
                    seconds[seat].append(thread_time() - began)
                if action is not None:
                    break
            else:
                raise RuntimeError(f"Seat {state.turn} made no move in game {number}.")
            actions.append(action)
            state, events = apply(state, action)
            seen = [seen[seat] + visible_events(events, seat) for seat in seats]
        return Outcome(Replay(self.rules, deal, tuple(actions)), state, seconds)

    def _may_act(self, turn: int) -> list[int]:
        """Those who may claim out of turn get their chance before the player on turn moves."""
        seats = self.rules.seats
        if self.rules.claim_anytime:
            return [(turn + step) % seats for step in range(1, seats + 1)]
        return [turn]


def play_match(match: Match, jobs: int = 1) -> Iterator[Outcome]:
    """The games in order, the same for any number of processes."""
    jobs = min(jobs, match.games)
    if jobs == 1:
        yield from map(match.play, range(match.games))
        return
    # Ctrl-C is the parent's to handle: leaving this block ends the workers.
    with get_context("spawn").Pool(jobs, signal.signal, (signal.SIGINT, signal.SIG_IGN)) as pool:
        yield from pool.imap(match.play, range(match.games))
