"""Elo's arithmetic: how one finished game moves its players' ratings.

>>> scores = [5, 4, 4, 0]
>>> entrants = [Entrant(START, games=0, side=seat, score=s) for seat, s in enumerate(scores)]
>>> [round(START + verdict.change) for verdict in rate(entrants, teams=False)]
[1520, 1500, 1500, 1480]
"""

from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean

START = 1500.0
SCALE = 400  # a lead of this many points makes a player ten times as likely to win as to lose
PROVISIONAL_GAMES = 10
PROVISIONAL_K = 40
SETTLED_K = 20

WIN, TIE, LOSS = 1.0, 0.5, 0.0


@dataclass(frozen=True)
class Entrant:
    """One seat of a finished game, with its rating and its count of games before this one."""

    rating: float
    games: int
    side: int
    score: float  # the final score; in a team game, the team's WIN, TIE or LOSS
    leaver: bool = False
    left_order: int = 0  # of two leavers, the higher is placed above


@dataclass(frozen=True)
class Verdict:
    k: int
    result: float
    expected: float

    @property
    def change(self) -> float:
        return self.k * (self.result - self.expected)


def expected_score(rating: float, opponent: float) -> float:
    return 1 / (1 + 10 ** ((opponent - rating) / SCALE))


def k_factor(games: int) -> int:
    return PROVISIONAL_K if games < PROVISIONAL_GAMES else SETTLED_K


def rate(entrants: Sequence[Entrant], *, teams: bool) -> list[Verdict]:
    """A verdict for each entrant, all from the ratings as they stood before the game."""
    judge = _in_team if teams else _alone
    return [judge(entrant, entrants) for entrant in entrants]


def result_against(player: Entrant, opponent: Entrant) -> float:
    """Where each plays for themselves: leavers come last, and the rest go by score."""
    if player.leaver and opponent.leaver:
        return _compare(player.left_order, opponent.left_order)
    if player.leaver or opponent.leaver:
        return _compare(opponent.leaver, player.leaver)
    return _compare(player.score, opponent.score)


def _alone(player: Entrant, entrants: Sequence[Entrant]) -> Verdict:
    opponents = [other for other in entrants if other.side != player.side]
    return Verdict(
        k_factor(player.games),
        result=fmean(result_against(player, other) for other in opponents),
        expected=fmean(expected_score(player.rating, other.rating) for other in opponents),
    )


def _in_team(player: Entrant, entrants: Sequence[Entrant]) -> Verdict:
    ours = [other.rating for other in entrants if other.side == player.side]
    theirs = [other.rating for other in entrants if other.side != player.side]
    return Verdict(
        k_factor(player.games),
        result=LOSS if player.leaver else player.score,
        expected=expected_score(fmean(ours), fmean(theirs)),
    )


def _compare(mine: float, theirs: float) -> float:
    if mine == theirs:
        return TIE
    return WIN if mine > theirs else LOSS
