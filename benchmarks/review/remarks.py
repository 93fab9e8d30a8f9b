"""Whether `better` wins more than the move that was faulted, for each kind of remark."""

from collections import defaultdict
from collections.abc import Iterator
from random import Random
from statistics import fmean
from typing import NamedTuple

import numpy as np

from games.bots import choose_action
from games.deduction.habits import Heard
from games.engine import Action, Ask, Pass, Replay, apply, view_of, visible_events
from games.review.advice import Advice, advise
from games.review.appraisal import Appraisal
from games.review.choices import judge_ask
from games.review.opinions import cell_of
from games.review.prospects import win_chances
from training.review import simulator
from training.review.fit import positions

from .figures import interval
from .tables import Table, crowd_game

# At one table a kind's moves share this many pairs of play-outs, within these limits for each move.
PAIRS, FEWEST_PAIRS, MOST_PAIRS = 6000, 2, 40
# Play-outs without teams are this much quicker, so there are this many more.
QUICKER = 6


class Faulted(NamedTuple):
    replay: Replay
    position: int
    move: Action
    advice: Advice


class Gain(NamedTuple):
    game: int
    points: float
    said: float
    pairs: int


def faulted_moves(replay: Replay, random: Random) -> Iterator[Faulted]:
    """At some positions, of the move made and those that other players would have made there."""
    for position, sight, _ in positions(replay, random):
        appraisal = Appraisal(sight)
        others = simulator.suggest(replay, position, simulator.casual, random)
        for move in dict.fromkeys([replay.actions[position], *others]):
            if move.seat != sight.view.seat or isinstance(move, Pass):
                continue
            advice = advise(appraisal, move)
            if advice and not (
                isinstance(move, Ask) and judge_ask(sight, cell_of(move)).deliberate
            ):
                yield Faulted(replay, position, move, advice)


def simulated_gain(faulted: Faulted, pairs: int, random: Random) -> Gain:
    """Half of the pairs are played by each of two crowds."""
    replay, position, move, advice = faulted
    wins = [
        simulator.play_out(replay, position, [move, advice.better], crowd, pairs // 2, random)
        for crowd in (simulator.casual, simulator.attentive)
    ]
    points = 100 * fmean(won[1, 1] - won[0, 1] for won in wins)
    return Gain(hash(replay.deal), points, advice.cost, pairs)


def gain_between_bots(faulted: Faulted, random: Random) -> Gain:
    """One pair of play-outs, by the engine and `medium` bots."""
    replay, position, move, advice = faulted
    rules, seed, shares = replay.rules, random.random(), []
    before = list(replay.steps())[: position + 1]
    for action in (move, advice.better):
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
    return Gain(hash(replay.deal), 100 * (shares[1] - shares[0]), advice.cost, 1)


def check(
    name: str, table: Table, scale: float, random: Random, bot_pairs: int, only: str | None = None
) -> dict[str, list[Gain]]:
    by_kind, gains = defaultdict(list), {}
    for _ in range(round(table.searched * scale)):
        for faulted in faulted_moves(crowd_game(table.rules, random), random):
            if only in (None, faulted.advice.kind):
                by_kind[faulted.advice.kind].append(faulted)
    for kind, moves in by_kind.items():
        pairs = min(max(2 * round(PAIRS * scale / len(moves) / 2), FEWEST_PAIRS), MOST_PAIRS)
        pairs *= 1 if table.rules.teams else QUICKER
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
