"""Whether the review tells the truth, on seeds and players that nothing was fitted to.

python -m benchmarks.review [--table NAME] [--scale X] [--seed N] [--bot-pairs N]
"""

import argparse
import time
from collections import Counter, defaultdict
from collections.abc import Iterator
from random import Random
from statistics import fmean, median

import numpy as np

from games.bots import LEVELS, choose_action
from games.bots.arena import Match
from games.deduction.habits import Heard
from games.engine import (
    Action,
    Replay,
    Rules,
    action_from_json,
    apply,
    rules_for,
    view_of,
    visible_events,
)
from games.review import grid, review_game
from games.review.perspective import Perspective
from games.review.prospects import win_chances

from . import simulator
from .figures import Forecasts, interval

# Each table: its rules, and how many games each crowd plays at it.
TABLES = {
    "russian-fish": (rules_for("russian-fish", 6), 16),
    "literature": (rules_for("literature", 6), 6),
    "canadian-fish": (rules_for("canadian-fish", 6), 6),
    "loose-eight": (rules_for("literature", 8, {"bluff": True, "claim_anytime": True}), 4),
    "go-fish-2": (rules_for("go-fish", 2), 10),
    "go-fish": (rules_for("go-fish", 3), 12),
    "authors": (rules_for("authors", 4), 8),
    "happy-families": (rules_for("happy-families", 4), 8),
}
CROWDS = {"bluffers": simulator.bluffer, "casual": simulator.casual}
# Play-outs of each flagged move and its better one, by each of two crowds.
REPEATS = 12
CHART_GAMES = 1000


def games_at(rules: Rules, count: int, seed: int) -> Iterator[tuple[str, Replay]]:
    for level in LEVELS:
        match = Match(rules, (level,) * rules.seats, count * 2, seed)
        yield from ((level, match.play(2 * number).replay) for number in range(count))
    for name, crowd in CROWDS.items():
        for number in range(count):
            yield name, simulator.play_game(rules, crowd, Random(f"{seed} {name} {number}"))


class Findings:
    """What the reviews at one table said, beside what happened."""

    def __init__(self) -> None:
        self.asks: defaultdict[str, Forecasts] = defaultdict(Forecasts)  # by crowd
        self.squares: defaultdict[str, Forecasts] = defaultdict(Forecasts)
        self.chart = Forecasts()
        self.accuracy: defaultdict[str, list[float]] = defaultdict(list)  # a mean for each game
        self.moments: Counter[str] = Counter()
        self.seconds: list[float] = []
        self.flagged: list[tuple[Replay, dict]] = []
        self.moves = 0

    def add(self, crowd: str, replay: Replay, random: Random) -> None:
        began = time.process_time()
        review = review_game(replay)
        self.seconds.append(time.process_time() - began)
        self.moves += len(replay.actions)
        for move in review["moves"]:
            if move["type"] == "ask" and 0 < move["chance"] < 1:
                self.asks[crowd].add(move["likely"], move["success"], move["chance"])
            if move["better"]:
                self.flagged.append((replay, move))
        for player in review["players"]:
            self.moments.update(_kind(review["moves"][move - 1]) for move in player["moments"])
        if scored := [p["accuracy"] for p in review["players"] if p["accuracy"] is not None]:
            self.accuracy[crowd].append(fmean(scored))
        self._add_squares(crowd, replay, random)

    def _add_squares(self, crowd: str, replay: Replay, random: Random) -> None:
        states, groups = [step.state for step in replay.steps()], replay.rules.deck.groups
        seen = Perspective(replay, random.randrange(replay.rules.seats))
        for position in random.sample(range(len(replay.actions)), 12):
            for row in grid(seen.at(position))["rows"]:
                subject = row["subject"]
                cards = set(groups[subject].cards if subject in groups else [subject])
                for seat, hand in enumerate(states[position].hands):
                    if 0 < (chance := row["chances"][seat]) < 1:
                        held = not cards.isdisjoint(hand)
                        self.squares[crowd].add(row["likely"][seat], held, chance)

    def add_chart(self, replay: Replay, random: Random) -> None:
        steps, heard = list(replay.steps()), Heard(replay.rules)
        result = win_chances(steps[-1].state, heard)
        for step in steps[:-1]:
            for event in step.events:
                heard.note(0, event)
            if random.random() < 6 / len(steps):
                for said, won in zip(win_chances(step.state, heard), result, strict=True):
                    self.chart.add(said, won, 1 / len(result))


def _kind(move: dict) -> str:
    return move["remarks"][0]["kind"]


def _options(replay: Replay, move: dict) -> list[Action]:
    return [replay.actions[move["move"] - 1], action_from_json(move["better"])]


def simulated_gain(replay: Replay, move: dict, random: Random) -> float:
    wins = [
        simulator.play_out(replay, move["move"] - 1, _options(replay, move), crowd, REPEATS, random)
        for crowd in (simulator.casual, simulator.attentive)
    ]
    return fmean(won[1, 1] - won[0, 1] for won in wins)


def gain_between_bots(replay: Replay, move: dict, random: Random) -> float:
    """One pair of play-outs, by the engine and `medium` bots."""
    rules, seed, shares = replay.rules, random.random(), []
    before = list(replay.steps())[: move["move"]]
    for action in _options(replay, move):
        state, chance = before[-1].state, Random(seed)
        events = [event for step in before for event in step.events]
        while action:
            state, new = apply(state, action)
            events += new
            seat = state.turn
            action = seat is not None and choose_action(
                "medium", view_of(state, seat), visible_events(events, seat), chance
            )
        shares.append(win_chances(state, Heard(rules))[rules.side(move["seat"])])
    return shares[1] - shares[0]


def report(name: str, found: Findings) -> None:
    luck = sum(found.moments[kind] for kind in ("lucky_hit", "unlucky_miss"))
    print(
        f"\n== {name}: {len(found.seconds)} games, {len(found.flagged) / found.moves:.1%} of moves "
        f"flagged, {luck / found.moments.total():.1%} of moments luck, CPU a review "
        f"{median(found.seconds):.2f} s (most {max(found.seconds):.2f})"
    )
    for title, forecasts in (("asks", found.asks), ("squares", found.squares)):
        print(f"likely, {title:<8} all       {Forecasts.joined(forecasts.values())}")
        for crowd, own in forecasts.items():
            print(f"{'':<17}{crowd:<10}{own}")
    print(f"win_chance{'':<17}{found.chart}")
    print("accuracy", *(f" {c} {interval(each)}" for c, each in found.accuracy.items()))
    print("moments ", dict(found.moments.most_common()), flush=True)


def report_gains(title: str, gains: list[tuple[str, object, float, float]], pairs: int) -> None:
    """The moves of one game share a deal, so the interval counts games."""
    print(f"\n== {title}: points of win chance gained by `better`")
    for kind in [*sorted({gain[0] for gain in gains}), ""]:
        own = [gain for gain in gains if gain[0].startswith(kind)]
        games = np.unique([id(gain[1]) for gain in own], return_inverse=True)[1]
        found = interval([100 * gain[2] for gain in own], games)
        print(
            f"{kind or 'all':<32}{len(own):>5} moves {len(own) * pairs:>7} pairs  {found:<14}"
            f"said {fmean(gain[3] for gain in own):.1f}"
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--table", choices=TABLES, action="append")
    parser.add_argument("--scale", type=float, default=1, help="of the number of games")
    parser.add_argument("--seed", type=int, default=2026)
    parser.add_argument("--bot-pairs", type=int, default=0, help="play-outs by bots, a table")
    given = parser.parse_args()
    simulated, by_bots = [], []
    for name in given.table or TABLES:
        (rules, count), found, random = TABLES[name], Findings(), Random(f"{given.seed} {name}")
        for crowd, replay in games_at(rules, round(count * given.scale), given.seed):
            found.add(crowd, replay, random)
            found.add_chart(replay, random)
        for _ in range(round(CHART_GAMES * given.scale)):
            crowd = random.choice([*CROWDS.values()])
            found.add_chart(simulator.play_game(rules, crowd, random), random)
        report(name, found)
        family = "teams" if rules.teams else "alone"
        some = random.sample(found.flagged, min(given.bot_pairs, len(found.flagged)))
        for gains, gain, moves in (
            (simulated, simulated_gain, found.flagged),
            (by_bots, gain_between_bots, some),
        ):
            gains += [
                (
                    f"{_kind(move)} ({family})",
                    game,
                    gain(game, move, random),
                    move["cost"],
                )
                for game, move in moves
            ]
    report_gains("Played out by the simulator", simulated, 2 * REPEATS)
    if by_bots:
        report_gains("Played out by `medium` bots", by_bots, 1)


if __name__ == "__main__":
    main()
