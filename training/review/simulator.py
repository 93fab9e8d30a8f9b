"""Quick games and play-outs between the players of `players.cpp`, which this compiles with g++."""

import ctypes
from collections.abc import Callable, Sequence
from functools import cache
from pathlib import Path
from random import Random
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from games.deduction.teams import Floats
from games.engine import Action, Deal, Replay, Rules, apply, shuffled_deal, start
from training.compiler import build
from training.encoding import ACTION_FIELDS, decode_action, encode_action, encode_deal, encode_rules

MOST_MOVES = 3000


class Style(NamedTuple):
    """As in `players.cpp`."""

    memory: float
    whim: float
    greed: float
    habit: float
    caution: float
    nerve: float
    bluff: float
    wander: float


Crowd = Callable[[Random], Style]


def regular(random: Random) -> Style:
    """The players that the review is fitted to."""
    between = random.uniform
    return Style(
        memory=min(1, between(0.6, 1.3)),
        whim=0.1 + 0.9 * random.random() ** 2,
        greed=between(0.2, 1.5),
        habit=between(0, 0.2),
        caution=between(0, 0.8),
        nerve=between(0.65, 0.97),
        bluff=random.choice([0, 0, 0.02, 0.08]),
        wander=random.choice([0, 0, 0, 0.05, 0.15, 0.4]),
    )


def attentive(random: Random) -> Style:
    """Regulars who forget little, to play out the moves whose worth is being fitted."""
    return regular(random)._replace(memory=random.uniform(0.9, 1.2), whim=random.uniform(0.05, 0.3))


def bluffer(random: Random) -> Style:
    return regular(random)._replace(
        bluff=random.uniform(0.1, 0.3), wander=random.uniform(0.1, 0.35)
    )


def casual(random: Random) -> Style:
    """Like people: forgetful, fanciful, loyal to one set, rash or slow to claim, 4% bluffs."""
    between = random.uniform
    return Style(
        memory=between(0.45, 0.95),
        whim=between(0.4, 1.4),
        greed=between(0, 1),
        habit=between(0.1, 0.6),
        caution=between(0, 0.3),
        nerve=between(0.45, 0.999),
        bluff=0.06,  # of guesses, which are two asks in three
        wander=between(0, 0.15),
    )


def play_game(rules: Rules, crowd: Crowd, random: Random) -> Replay:
    """The engine checks every move, and ends the game where its rules do."""
    deal = shuffled_deal(rules, random)
    moves = np.zeros((MOST_MOVES, ACTION_FIELDS), np.intc)
    made = _library().play_game(*_table(rules, deal, crowd, random), moves.ctypes, MOST_MOVES)
    state, actions = start(rules, deal).state, []
    for move in moves[:made].tolist():
        actions.append(decode_action(rules, move))
        state = apply(state, actions[-1]).state
        if state.finished:
            return Replay(rules, deal, tuple(actions))
    raise RuntimeError("The simulator ended a game that the engine did not.")


def suggest(replay: Replay, position: int, crowd: Crowd, random: Random) -> list[Action]:
    """The different moves that a tableful of the crowd would make, each in the mover's place."""
    rules, moves = replay.rules, np.zeros((replay.rules.seats, ACTION_FIELDS), np.intc)
    table = _table(rules, replay.deal, crowd, random)
    history = _moves(rules, replay.actions[:position])
    _library().suggest(*table, history.ctypes, position, moves.ctypes)
    return [*dict.fromkeys(decode_action(rules, move) for move in moves.tolist())]


def play_out(
    replay: Replay,
    position: int,
    options: Sequence[Action],
    crowd: Crowd,
    repeats: int,
    random: Random,
) -> Floats:
    """For each option at that position, the mover's mean final score and share of the win."""
    rules, results = replay.rules, np.zeros((len(options), 2))
    history, tried = _moves(rules, replay.actions[:position]), _moves(rules, options)
    table = _table(rules, replay.deal, crowd, random)
    _library().play_out(
        *table, history.ctypes, position, tried.ctypes, len(options), repeats, results.ctypes
    )
    return results


@cache
def _library() -> ctypes.CDLL:
    flags = ["-O3", "-march=native", "-shared", "-fPIC"]
    return ctypes.CDLL(str(build(Path(__file__).with_name("players.cpp"), flags)))


def _table(rules: Rules, deal: Deal, crowd: Crowd, random: Random) -> tuple[object, ...]:
    """The arguments that every function of the library begins with."""
    return (
        np.array(encode_rules(rules), np.intc).ctypes,
        np.array(encode_deal(rules, deal), np.intc).ctypes,
        np.array([crowd(random) for _ in range(rules.seats)], np.float32).ctypes,
        ctypes.c_uint64(random.getrandbits(64)),
    )


def _moves(rules: Rules, actions: Sequence[Action]) -> NDArray[np.intc]:
    return np.array([encode_action(rules, action) for action in actions], np.intc)
