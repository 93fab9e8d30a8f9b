"""Whole reviews: their `likely` and moments, and the time that they take."""

import time
from collections import Counter, defaultdict
from collections.abc import Iterator
from random import Random
from statistics import fmean, median

from games.arena import Match
from games.bots import LEVELS
from games.engine import Replay, Rules
from games.review import grid, review_game
from games.review.perspective import Perspective
from training.review import simulator

from .figures import Forecasts
from .tables import CROWDS, Table

GRIDS_A_GAME = 12


def games_at(rules: Rules, count: int, random: Random) -> Iterator[tuple[str, Replay]]:
    """The levels play the same deals."""
    seed = random.getrandbits(32)
    for level in LEVELS:
        match = Match(rules, (level,) * rules.seats, count * 2, seed)
        yield from ((level, match.play(2 * number).replay) for number in range(count))
    for name, crowd in CROWDS.items():
        yield from ((name, simulator.play_game(rules, crowd, random)) for _ in range(count))


class Findings:
    """What the reviews at one table said, beside what happened."""

    def __init__(self) -> None:
        self.asks: defaultdict[str, Forecasts] = defaultdict(Forecasts)  # by crowd
        self.squares: defaultdict[str, Forecasts] = defaultdict(Forecasts)
        self.faulted: defaultdict[str, list[bool]] = defaultdict(list)
        self.moments: Counter[str] = Counter()
        self.seconds: list[float] = []

    def add(self, crowd: str, replay: Replay, random: Random) -> None:
        began = time.process_time()
        review = review_game(replay)
        self.seconds.append(time.process_time() - began)
        moves = review["moves"]
        for move in moves:
            if move["type"] == "ask" and 0 < move["chance"] < 1:
                self.asks[crowd].add(move["likely"], move["success"], move["chance"])
            self.faulted[crowd].append(bool(move["better"]))
        for player in review["players"]:
            self.moments.update(moves[at - 1]["remarks"][0]["kind"] for at in player["moments"])
        self._add_squares(crowd, replay, random)

    def _add_squares(self, crowd: str, replay: Replay, random: Random) -> None:
        states, groups = [step.state for step in replay.steps()], replay.rules.deck.groups
        seen = Perspective(replay, random.randrange(replay.rules.seats))
        for position in random.sample(range(len(replay.actions)), GRIDS_A_GAME):
            for row in grid(seen.at(position))["rows"]:
                subject = row["subject"]
                cards = set(groups[subject].cards if subject in groups else [subject])
                for seat, hand in enumerate(states[position].hands):
                    if 0 < (chance := row["chances"][seat]) < 1:
                        held = not cards.isdisjoint(hand)
                        self.squares[crowd].add(row["likely"][seat], held, chance)


def check(name: str, table: Table, scale: float, random: Random) -> None:
    found = Findings()
    for crowd, replay in games_at(table.rules, round(table.reviews * scale), random):
        found.add(crowd, replay, random)
    luck = sum(found.moments[kind] for kind in ("lucky_hit", "unlucky_miss"))
    print(
        f"\n== {name}: {len(found.seconds)} games, {luck / found.moments.total():.1%} of moments "
        f"luck, CPU a review {median(found.seconds):.2f} s (most {max(found.seconds):.2f})"
    )
    for title, forecasts in (("asks", found.asks), ("squares", found.squares)):
        print(f"likely, {title:<8} all       {Forecasts.joined(forecasts.values())}")
        for crowd, own in forecasts.items():
            print(f"{'':<17}{crowd:<10}{own}")
    print("faulted ", *(f" {crowd} {fmean(each):.1%}" for crowd, each in found.faulted.items()))
    print("moments ", dict(found.moments.most_common()), flush=True)
