"""Whether `better` wins more than the move that was faulted, for each kind of remark."""

from collections import defaultdict
from collections.abc import Iterator
from random import Random
from statistics import fmean
from typing import NamedTuple

import numpy as np

from games.bots import choose_action
from games.engine import Action, Replay, apply, view_of, visible_events
from games.review.heard import Heard
from games.review.judge import Lapse
from games.review.prospects import win_chances
from training.review import lapses

from .figures import interval
from .tables import Table, crowd_game

# Of the play-outs that the fitting gives a kind.
_SHARE = 0.25


class Faulted(NamedTuple):
    replay: Replay
    position: int
    move: Action
    lapse: Lapse


class Gain(NamedTuple):
    game: int
    points: float
    said: float
    pairs: int


def faulted_moves(replay: Replay, random: Random) -> Iterator[Faulted]:
    for position, judge, move in lapses.tried_moves(replay, random):
        if lapse := judge.lapse(move):
            yield Faulted(replay, position, move, lapse)


def simulated_gain(faulted: Faulted, pairs: int, random: Random) -> Gain:
    replay, position, move, lapse = faulted
    won = lapses.gain(replay, position, move, lapse.better, pairs, random)[1]
    return Gain(hash(replay.deal), 100 * won, lapse.cost, pairs)


def gain_between_bots(faulted: Faulted, random: Random) -> Gain:
    """One pair of play-outs, by the engine and `medium` bots."""
    replay, position, move, lapse = faulted
    rules, seed, shares = replay.rules, random.random(), []
    before = list(replay.steps())[: position + 1]
    for action in (move, lapse.better):
        state, chance = before[-1].state, Random(seed)
        events = [event for step in before for event in step.events]
        while action:
            state, new = apply(state, action)
            events += new
            seat = state.turn
            action = seat is not None and choose_action(
                "medium", view_of(state, seat), visible_events(events, seat), chance
            )
        shares.append(win_chances(state, Heard(rules))[rules.side(move.seat)])
    return Gain(hash(replay.deal), 100 * (shares[1] - shares[0]), lapse.cost, 1)


def check(
    name: str, table: Table, scale: float, random: Random, bot_pairs: int, only: str | None = None
) -> dict[str, list[Gain]]:
    by_kind, gains = defaultdict(list), {}
    for _ in range(round(table.searched * scale)):
        for faulted in faulted_moves(crowd_game(table.rules, random), random):
            if only in (None, faulted.lapse.kind):
                by_kind[faulted.lapse.kind].append(faulted)
    for kind, moves in by_kind.items():
        pairs = lapses.pairs_for(len(moves), moves[0].replay, _SHARE * scale)
        gains[kind] = [simulated_gain(faulted, pairs, random) for faulted in moves]
    if bot_pairs:
        every = [faulted for moves in by_kind.values() for faulted in moves]
        sample = random.sample(every, min(bot_pairs, len(every)))
        gains["any, played out by bots"] = [gain_between_bots(each, random) for each in sample]
    report(name, gains)
    return gains


def report(title: str, by_kind: dict[str, list[Gain]]) -> None:
    """The moves of one game share a deal, so the interval counts games."""
    print(f"\n== {title}: points of win chance that `better` gains")
    for kind, gains in sorted(by_kind.items()):
        games, points, said, pairs = zip(*gains, strict=True)
        found = interval(points, np.unique(games, return_inverse=True)[1])
        size = f"{len(gains):>5} moves {sum(pairs):>6} pairs"
        print(f"{kind:<24}{size}  {found}, said {fmean(said):.1f}", flush=True)
