"""Checks puzzles' answers and explanations against a search of the deals.

python -m benchmarks.puzzles [--fresh GAMES] [--seed N]

It checks the stock, or with `--fresh` the puzzles and the mistakes of new games of every variant.
"""

import argparse
import sys
from collections import Counter
from collections.abc import Iterator
from random import Random

from benchmarks.brute_force.explanations import follows
from benchmarks.brute_force.puzzles import agrees
from games.engine import VARIANTS, Replay, replay_from_json, rules_for
from games.puzzles import stock
from games.puzzles.finding import Found, find_mistakes, find_puzzles
from games.puzzles.solving import BETTER_MOVE
from training.review import simulator


def in_stock() -> Iterator[tuple[Replay, Found]]:
    for game in stock.read():
        replay = replay_from_json(game["replay"])
        yield from ((replay, puzzle) for puzzle in game["puzzles"])


def fresh(games: int, random: Random) -> Iterator[tuple[Replay, Found]]:
    for variant in [*VARIANTS.values()] * games:
        rules = rules_for(variant.name, variant.usual_seats)
        replay = simulator.play_game(rules, simulator.casual, random)
        found = find_puzzles(replay, 10) + find_mistakes(replay, range(len(replay.actions)))
        yield from ((replay, puzzle) for puzzle in found if puzzle["kind"] != BETTER_MOVE)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--fresh", type=int, default=0, help="games of each variant")
    parser.add_argument("--seed", type=int, default=2027)
    given = parser.parse_args()
    checked, right, proved = Counter[str](), Counter[str](), Counter[str]()
    for replay, puzzle in fresh(given.fresh, Random(given.seed)) if given.fresh else in_stock():
        row = f"{puzzle['kind']}, {replay.rules.variant.name}"
        checked[row] += 1
        right[row] += agrees(replay, puzzle)
        proved[row] += follows(replay, puzzle)
    for row, count in sorted(checked.items()):
        print(f"{row}: of {count}, {right[row]} are right and {proved[row]} follow")
    print(f"all: of {checked.total()}, {right.total()} are right and {proved.total()} follow")
    sys.exit(not checked == right == proved)


if __name__ == "__main__":
    main()
