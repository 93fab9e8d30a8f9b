"""Whether the review tells the truth, on seeds and players that nothing was fitted to.

python -m benchmarks.review [--only PART] [--table NAME] [--scale X] [--seed N] [--bot-pairs N]
    [--kind KIND]
"""

import argparse
from collections import defaultdict
from random import Random

from . import accuracy, chart, hints, remarks, reviews
from .tables import TABLES

PARTS = {
    "reviews": reviews,
    "chart": chart,
    "hints": hints,
    "accuracy": accuracy,
    "remarks": remarks,
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=PARTS, action="append")
    parser.add_argument("--table", choices=TABLES, action="append")
    parser.add_argument("--scale", type=float, default=1, help="of the number of games")
    parser.add_argument("--seed", type=int, default=2027)
    parser.add_argument("--bot-pairs", type=int, default=0, help="play-outs by bots, a table")
    parser.add_argument("--kind", help="the one kind of remark to play out")
    given = parser.parse_args()
    gains = defaultdict(list)
    for part in given.only or PARTS:
        for name in given.table or TABLES:
            task = name, TABLES[name], given.scale, Random(f"{given.seed} {part} {name}")
            if part == "remarks":
                for kind, found in remarks.check(*task, given.bot_pairs, given.kind).items():
                    gains[kind] += found
            else:
                PARTS[part].check(*task)
    if gains:
        remarks.report("All tables", gains)


if __name__ == "__main__":
    main()
