"""Quick games and play-outs between the players of `players.cpp`, which this compiles with g++."""

import ctypes
import subprocess
from collections.abc import Callable, Sequence
from functools import cache
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import NamedTuple

import numpy as np

from games.engine import Action, Ask, Claim, Deal, Pass, Replay, Rules, apply, shuffled_deal, start

ASK, CLAIM, PASS = range(3)
MOVE_FIELDS, MOST_MOVES, MOST_GROUPS, MOST_CARDS = 10, 3000, 13, 54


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


def club(random: Random) -> Crowd:
    """Regulars who have picked up one another's ways, so that one table differs from the next."""
    ways = regular(random)._replace(whim=0.05 + 2 * random.random() ** 3)
    shared = {name: getattr(ways, name) for name in ("whim", "greed", "bluff", "wander")}
    return lambda own: regular(own)._replace(**(shared if own.random() < 0.8 else {}))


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
    moves = np.zeros((MOST_MOVES, MOVE_FIELDS), np.intc)
    made = _library().play_game(*_table(rules, deal, crowd, random), moves.ctypes, MOST_MOVES)
    state, actions = start(rules, deal).state, []
    for move in moves[:made].tolist():
        actions.append(_action(rules, move))
        state = apply(state, actions[-1]).state
        if state.finished:
            return Replay(rules, deal, tuple(actions))
    raise RuntimeError("The simulator ended a game that the engine did not.")


def suggest(replay: Replay, position: int, crowd: Crowd, random: Random) -> list[Action]:
    """The different moves that a tableful of the crowd would make, each in the mover's place."""
    rules, moves = replay.rules, np.zeros((replay.rules.seats, MOVE_FIELDS), np.intc)
    table = _table(rules, replay.deal, crowd, random)
    history = _moves(rules, replay.actions[:position])
    _library().suggest(*table, history.ctypes, position, moves.ctypes)
    return [*dict.fromkeys(_action(rules, move) for move in moves.tolist())]


def play_out(
    replay: Replay,
    position: int,
    options: Sequence[Action],
    crowd: Crowd,
    repeats: int,
    random: Random,
) -> np.ndarray:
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
    with TemporaryDirectory() as folder:
        built, source = f"{folder}/players.so", Path(__file__).with_name("players.cpp")
        flags = ["-std=c++20", "-O3", "-march=native", "-shared", "-fPIC"]
        subprocess.run(["g++", *flags, "-o", built, source], check=True)
        return ctypes.CDLL(built)


def _table(rules: Rules, deal: Deal, crowd: Crowd, random: Random) -> tuple[object, ...]:
    deck = rules.deck
    holders = {card: seat for seat, hand in enumerate(deal.hands) for card in hand}
    setup = [
        *(rules.seats, len(deck.groups), len(deck.cards) // len(deck.groups), rules.teams),
        *(rules.ask == "rank", rules.book, rules.extra_turn, rules.must_hold, rules.bluff),
        *(rules.misplaced == "cancelled", rules.claim_anytime, rules.hand_size or 0, deal.first),
        *_padded([rules.variant.points.get(group, 1) for group in deck.groups], MOST_GROUPS),
        *_padded([holders.get(card, -1) for card in deck.cards], MOST_CARDS),
        *_padded([deck.position[card] for card in reversed(deal.pond)], MOST_CARDS),
    ]
    styles = np.array([crowd(random) for _ in range(rules.seats)], np.float32)
    return np.array(setup, np.intc).ctypes, styles.ctypes, ctypes.c_uint64(random.getrandbits(64))


def _padded(numbers: list[int], length: int) -> list[int]:
    return numbers + [0] * (length - len(numbers))


def _moves(rules: Rules, actions: Sequence[Action]) -> np.ndarray:
    return np.array([_move(rules, action) for action in actions], np.intc)


def _move(rules: Rules, action: Action) -> list[int]:
    deck = rules.deck
    match action:
        case Ask():
            at = deck.position[action.card] if action.card else [*deck.groups].index(action.wanted)
            return _padded([ASK, action.seat, action.target, at], MOVE_FIELDS)
        case Claim():
            named = sorted((deck.position[card], seat) for card, seat in action.holders)
            return [CLAIM, action.seat, 0, named[0][0] // len(named), *(at for _, at in named)]
        case Pass():
            return _padded([PASS, action.seat, action.target], MOVE_FIELDS)


def _action(rules: Rules, move: list[int]) -> Action:
    kind, seat, target, subject, *holders = move
    groups = list(rules.deck.groups.values())
    if kind == CLAIM:
        return Claim(seat, tuple(zip(groups[subject].cards, holders, strict=True)))
    if kind == PASS:
        return Pass(seat, target)
    if rules.ask == "rank":
        return Ask(seat, target, rank=groups[subject].id)
    return Ask(seat, target, card=rules.deck.cards[subject])
