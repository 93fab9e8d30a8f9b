"""Fits the bots' fixed ratings: `python -m training.ratings [VARIANT ...] [--write]`.

`easy` and `hard` each play `medium`, which stands at 1500, under the rules of a rated game. Each
gets the rating at which it would neither gain nor lose points.
"""

import argparse
import json
import os
from math import log10
from statistics import fmean

from games.arena import Estimate, Match, play_match
from games.bots.ratings import RATINGS_FILE
from games.engine import VARIANTS, Rules, State, rules_for

from . import twin

ANCHOR = 1500


def result_against_odd_seats(end: State) -> float:
    """What the even seats score, opponent by opponent, as ratings count it."""
    return fmean(
        0.5 if ours == theirs else ours > theirs
        for ours in end.scores[::2]
        for theirs in end.scores[1::2]
    )


def score_against_medium(rules: Rules, level: str, games: int, seed: int, jobs: int) -> Estimate:
    levels = tuple("medium" if seat % 2 else level for seat in range(rules.seats))
    match = Match(rules, levels, games, seed)
    return match.estimate([result_against_odd_seats(game.end) for game in play_match(match, jobs)])


def rating(score: float) -> int:
    score = min(max(score, 0.01), 0.99)
    return round(ANCHOR + 400 * log10(score / (1 - score)))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("variants", nargs="*", metavar="VARIANT", default=list(VARIANTS))
    parser.add_argument("--games", type=int, default=600)
    parser.add_argument("--seed", type=int, default=2000)
    parser.add_argument("--jobs", type=int, default=os.cpu_count() or 1)
    parser.add_argument("--twin", action="store_true", help="play team games in the C++ twin")
    parser.add_argument("--write", action="store_true", help=f"update {RATINGS_FILE.name}")
    given = parser.parse_args()
    if unknown := set(given.variants).difference(VARIANTS):
        parser.error(f"There is no game {unknown.pop()!r}.")
    for name in given.variants:
        rules = rules_for(name, VARIANTS[name].usual_seats)
        fitted = {"easy": ANCHOR, "medium": ANCHOR, "hard": ANCHOR}
        for level in ("easy", "hard"):
            if given.twin and rules.teams:
                lines = twin.match(rules, [level, "medium"], given.games, given.seed)
                score = twin.Results(lines).score()
            else:
                score = score_against_medium(rules, level, given.games, given.seed, given.jobs)
            fitted[level], low, high = map(rating, score)
            print(f"{name:15} {level:5} {score}  {fitted[level]} ({low} to {high})", flush=True)
        if given.write:
            ratings = json.loads(RATINGS_FILE.read_text()) | {name: fitted}
            RATINGS_FILE.write_text(json.dumps(ratings, indent=2) + "\n")


if __name__ == "__main__":
    main()
