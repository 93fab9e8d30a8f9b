"""A seeded series of games. Each game depends on the seed and its own number alone."""

from collections.abc import Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass
from random import Random
from statistics import fmean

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
from .outside import ProgramFailed
from .player import Player
from .seats import check_seat, seated

MOST_GAMES = 1_000_000
USUAL_TIMEOUT, LONGEST_TIMEOUT = 15, 3600


@dataclass(frozen=True)
class Outcome:
    replay: Replay
    end: State
    seconds: tuple[list[float], ...]  # by seat: the time of each decision on turn

    @property
    def stalled(self) -> bool:
        return self.end.idle_asks >= STALL_LIMIT


@dataclass(frozen=True)
class Match:
    rules: Rules
    levels: tuple[str, ...]  # by seat
    games: int
    seed: int
    timeout: float = USUAL_TIMEOUT  # seconds for a `cmd:` seat to answer
    off_turn: bool = False  # whether `cmd:` seats are offered claims out of turn

    def __post_init__(self) -> None:
        for level in self.levels:
            check_seat(level, self.rules)
        if not 0 < self.timeout <= LONGEST_TIMEOUT:
            raise InvalidSetup(f"The timeout must be above 0, and {LONGEST_TIMEOUT:,} s at most.")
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

    def seated(self) -> AbstractContextManager[list[Player]]:
        return seated(self.levels, self.seed, self.timeout, off_turn=self.off_turn)

    def play(self, number: int, players: Sequence[Player] = ()) -> Outcome:
        if not players:
            with self.seated() as players:
                return self.play(number, players)
        try:
            return self._play(number, players)
        except ProgramFailed as failure:
            raise ProgramFailed(f"In game {number + 1}, {failure}") from None

    def _play(self, number: int, players: Sequence[Player]) -> Outcome:
        deal = self.deal(number)
        seconds: tuple[list[float], ...] = tuple([] for _ in players)
        state, events = start(self.rules, deal)
        for seat, player in enumerate(players):
            player.begin(number, view_of(state, seat), visible_events(events, seat))
        actions: list[Action] = []
        while state.turn is not None:
            for seat in self._may_act(state.turn):
                began, action = players[seat].clock(), players[seat].move()
                if seat == state.turn:
                    seconds[seat].append(players[seat].clock() - began)
                if action is not None:
                    break
            else:
                raise RuntimeError(f"Seat {state.turn} made no move in game {number}.")
            actions.append(action)
            state, events = apply(state, action)
            for seat, player in enumerate(players):
                player.see(view_of(state, seat), visible_events(events, seat))
        return Outcome(Replay(self.rules, deal, tuple(actions)), state, seconds)

    def _may_act(self, turn: int) -> list[int]:
        """Those who may claim out of turn get their chance before the player on turn moves."""
        seats = self.rules.seats
        if self.rules.claim_anytime:
            return [(turn + step) % seats for step in range(1, seats + 1)]
        return [turn]
