"""What each kind of fault costs, found by playing out the move and the better one."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from random import Random

import numpy as np

from games.engine import Action, Ask, Claim, Replay, view_of, visible_events
from games.review import Judge, Sight
from games.review.faults import Fault

from .simulator import attentive, casual, play_out, suggest

POSITIONS_A_GAME = 10
# The moves of one kind share this many pairs of play-outs, within these limits for each move.
PAIRS, FEWEST_PAIRS, MOST_PAIRS = 24_000, 4, 60
# Play-outs without teams are this much quicker, so there are this many more.
QUICKER = 6
MOST_MOVES = 3000
# In books. A cheaper fault costs under a point of win chance, and is not worth a player's mind.
LEAST_COST = 0.05


def tried_moves(replay: Replay, random: Random) -> Iterator[tuple[int, Judge, Action]]:
    """At some positions, the move that was made and those that others might have made."""
    steps = list(replay.steps())
    chosen = set(random.sample(range(len(steps) - 1), min(POSITIONS_A_GAME, len(steps) - 1)))
    if replay.rules.teams:  # Claims are few, and so are the positions that invite one.
        claims = [n for n, action in enumerate(replay.actions) if not isinstance(action, Ask)]
        chosen |= {max(0, n - random.randrange(3)) for n in random.sample(claims, 3)}
    for position in sorted(chosen):
        state = steps[position].state
        events = (event for step in steps[: position + 1] for event in step.events)
        judge = Judge(Sight(view_of(state, state.turn), visible_events(events, state.turn)))
        moves = [replay.actions[position], *suggest(replay, position, casual, random)]
        moves += [_slip(judge, move, random) for move in moves[:1] if isinstance(move, Claim)]
        # The simulator's players seldom forget as much as a beginner does.
        hopeless = [ask for ask in judge.tempting if not judge.likely(ask)]
        moves += [*judge.tempting[:1], *random.sample(hopeless, min(len(hopeless), 1))]
        for move in dict.fromkeys(moves):
            if move.seat == state.turn:
                yield position, judge, move


def _slip(judge: Judge, claim: Claim, random: Random) -> Claim:
    """The claim with one card given to some teammate, as by a slip of memory."""
    slipped = random.choice(claim.holders)[0]
    partner = random.choice(judge.sight.view.rules.allies(claim.seat))
    holders = tuple((card, partner if card == slipped else seat) for card, seat in claim.holders)
    return Claim(claim.seat, holders)


def pairs_for(moves: int, replay: Replay, scale: float = 1) -> int:
    pairs = min(max(2 * round(PAIRS * scale / moves / 2), FEWEST_PAIRS), MOST_PAIRS)
    return pairs * (1 if replay.rules.teams else QUICKER)


def gain(
    replay: Replay, position: int, move: Action, better: Action, pairs: int, random: Random
) -> tuple[float, float]:
    """In books of average value, and in share of the win. Two crowds share the pairs."""
    results = [
        play_out(replay, position, [move, better], crowd, pairs // 2, random)
        for crowd in (casual, attentive)
    ]
    points, wins = np.mean([result[1] - result[0] for result in results], axis=0)
    return points / np.mean([*replay.rules.variant.points.values()] or [1]), wins


def fit_costs(games: Iterable[tuple[Replay, Random]]) -> dict[str, float]:
    """Books for a fault of size 1, of each kind whose gain is two standard errors above zero."""
    found: defaultdict[str, list[tuple[Replay, int, Action, Fault]]] = defaultdict(list)
    for replay, random in games:
        for position, judge, move in tried_moves(replay, random):
            for fault in judge.faults(move):
                # Its sentences would keep the whole position in memory.
                found[fault.kind].append((replay, position, move, fault._replace(says=list)))
    costs = {}
    for kind, every in sorted(found.items()):
        cases = random.sample(every, min(len(every), MOST_MOVES))
        by_game: defaultdict[Replay, list[float]] = defaultdict(list)
        for replay, position, move, fault in cases:
            assert fault.better
            pairs = pairs_for(len(cases), replay)
            by_game[replay].append(gain(replay, position, move, fault.better, pairs, random)[0])
        sums, counts = np.array([(sum(each), len(each)) for each in by_game.values()]).T
        mean = sums.sum() / len(cases)
        error = np.linalg.norm(sums - mean * counts) / len(cases)
        print(f"  {kind:<20}{len(every):>6} moves  {mean:.3f} ± {2 * error:.3f} books", flush=True)
        cost = round(float(sums.sum() / sum(case[3].size for case in cases)), 3)
        if len(by_game) >= 10 and mean > 2 * error and cost >= LEAST_COST:
            costs[kind] = cost
    return costs
