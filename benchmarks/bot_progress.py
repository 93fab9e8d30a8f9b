"""Today's `hard` against an earlier one: `python -m benchmarks.bot_progress CHECKOUT [MATCH ...]`.

The earlier bots play as `cmd:` seats, through `checkout_bot.py`.
"""

import argparse
import os
import shlex
import sys
from pathlib import Path

from games.bots.arena import Match, Results, play_match
from games.bots.arena.match import LONGEST_TIMEOUT
from games.engine import rules_for

VARIANTS = ("russian-fish", "literature", "canadian-fish")
MATCHES = [*VARIANTS, *(f"{variant}+strangers" for variant in VARIANTS)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("checkout", type=Path)
    parser.add_argument("matches", nargs="*", metavar="MATCH", default=MATCHES)
    parser.add_argument("--games", type=int, default=2000)
    parser.add_argument("--seed", type=int, default=4000)
    parser.add_argument("--jobs", type=int, default=os.cpu_count() or 1)
    given = parser.parse_args()
    if unknown := set(given.matches).difference(MATCHES):
        parser.error(f"There is no match {unknown.pop()!r}. Choose from {', '.join(MATCHES)}.")
    script = Path(__file__).with_name("checkout_bot.py")
    earlier = "cmd:" + shlex.join(map(str, [sys.executable, script, given.checkout, "hard"]))
    for name in given.matches:
        variant, _, strangers = name.partition("+")
        seats = ("hard", earlier) * 2 + (("stranger",) * 2 if strangers else ("hard", earlier))
        rules = rules_for(variant, 6)
        match = Match(rules, seats, given.games, given.seed, LONGEST_TIMEOUT, off_turn=True)
        results = Results(match)
        for outcome in play_match(match, given.jobs):
            results.add(outcome)
        print(f"{name:25} {results.score(0)} in {match.games} games", flush=True)


if __name__ == "__main__":
    main()
