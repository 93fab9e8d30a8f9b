"""Whether what the lessons teach wins games: play-outs of puzzles' answers against other moves.

python -m benchmarks.lessons [--variant NAME] [--scale X] [--seed N]

Every position of fresh games between `hard` or `medium` bots that would make a puzzle is played out
on the real deal by simulated players: after the answer, and after the likeliest moves that the
lesson warns against.
"""

import argparse
from collections import defaultdict
from collections.abc import Iterator
from random import Random
from statistics import fmean

import numpy as np

from benchmarks.puzzles import in_stock
from benchmarks.review.figures import interval
from games.engine import Action, Ask, Replay, action_from_json, rules_for
from games.puzzles import solving, stock
from games.puzzles.finding import MOST_STEPS, Found, as_puzzle, position_in, positions_in
from training.review.lapses import gain

#: The course's games, each with its seats and how many are played.
GAMES = {
    "go-fish": (3, 1200),
    "authors": (4, 300),
    "russian-fish": (6, 60),
    "literature": (6, 200),
}
_OTHERS, _PAIRS, _RARE_PAIRS = 2, 12, 100


def untaught(at: solving.Position, kind: str, answers: list[Action]) -> list[Ask]:
    def is_warned_against(ask: Ask) -> object:
        match kind:
            case solving.SAFE_ASK:
                return at.threat(ask.target)
            case solving.QUIET_ASK:
                return at.facts.reveals(ask) > 1
            case solving.LIKELY_PLAYER:
                return ask.wanted == at.judge.best_ask.wanted
        return True

    return [ask for ask in at.judge.tempting if ask not in answers and is_warned_against(ask)]


def puzzles_of(variant: str, scale: float, random: Random) -> Iterator[tuple[Replay, Found]]:
    """The stock adds to the kinds that fresh games seldom have."""
    seats, games = GAMES[variant]
    for _ in range(round(games * scale)):
        replay = stock.bot_game(rules_for(variant, seats), random.getrandbits(32))
        for position, at in positions_in(replay, range(len(replay.actions))):
            found = (as_puzzle(at, kind, position) for kind in MOST_STEPS)
            yield from ((replay, puzzle) for puzzle in found if puzzle)
    yield from (each for each in in_stock() if each[0].rules.variant.name == variant)


def check(variant: str, scale: float, random: Random) -> None:
    gains = defaultdict(list)
    for replay, puzzle in puzzles_of(variant, scale, random):
        position, kind = puzzle["position"], puzzle["kind"]
        answers = [*map(action_from_json, puzzle["solutions"])]
        others = untaught(position_in(replay, position), kind, answers)[:_OTHERS]
        pairs = _RARE_PAIRS if kind in (solving.SIGNAL, solving.SAFE_ASK) else _PAIRS
        won = [gain(replay, position, move, answers[0], pairs, random)[1] for move in others]
        if won:
            gains[puzzle["theme"]].append((hash(replay.deal), 100 * fmean(won)))
    for theme, found in sorted(gains.items()):
        games, points = zip(*found, strict=True)
        figure = interval(points, np.unique(games, return_inverse=True)[1])
        print(f"{variant:<14}{theme:<12}{len(found):>6}  {figure}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--variant", choices=GAMES, action="append")
    parser.add_argument("--scale", type=float, default=1, help="of the number of games")
    parser.add_argument("--seed", type=int, default=2027)
    given = parser.parse_args()
    print("Positions, and the points of win chance that the answer gains")
    for variant in given.variant or GAMES:
        check(variant, given.scale, Random(f"{given.seed} {variant}"))


if __name__ == "__main__":
    main()
