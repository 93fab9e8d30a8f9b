"""How much CPU time a review takes, over seeded games between bots of mixed levels.

python -m benchmarks.review [--games N]
"""

import argparse
import os
import statistics
import time

os.environ["OPENBLAS_NUM_THREADS"] = "1"  # as in the workers

from games.bots import LEVELS
from games.bots.arena import Match
from games.engine import VARIANTS, rules_for
from games.review import review_game


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=10)
    games = parser.parse_args().games
    print("game            seats  median moves  median s  slowest s")
    for variant in VARIANTS.values():
        for seats in sorted({variant.usual_seats, variant.seat_counts[-1]}):
            match = Match(rules_for(variant.name, seats), (LEVELS * 3)[:seats], games, seed=1)
            moves, seconds = [], []
            for number in range(games):
                replay = match.play(number).replay
                began = time.process_time()
                review_game(replay)
                seconds.append(time.process_time() - began)
                moves.append(len(replay.actions))
            print(
                f"{variant.name:<15} {seats:>5} {statistics.median(moves):>13.0f} "
                f"{statistics.median(seconds):>9.2f} {max(seconds):>10.2f}"
            )


if __name__ == "__main__":
    main()
