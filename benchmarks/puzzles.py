"""Checks the stock of puzzles against a search of the deals: `python -m benchmarks.puzzles`."""

import sys
from collections import Counter

from benchmarks.brute_force.puzzles import agrees
from games.engine import replay_from_json
from games.puzzles import stock


def main() -> None:
    checked, agreed = Counter[tuple[str, str]](), Counter[tuple[str, str]]()
    for game in stock.read():
        replay = replay_from_json(game["replay"])
        for puzzle in game["puzzles"]:
            row = puzzle["kind"], replay.rules.variant.name
            checked[row] += 1
            agreed[row] += agrees(replay, puzzle)
    for row, count in sorted(checked.items()):
        print(f"{', '.join(row)}: {agreed[row]} of {count} agree")
    print(f"all: {agreed.total()} of {checked.total()} agree")
    sys.exit(agreed != checked)


if __name__ == "__main__":
    main()
