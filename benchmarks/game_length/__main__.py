"""python -m benchmarks.game_length [--games 40] [--checkout ../old] [--real]

Seeded games at the table that "Play bots" opens, on a simulated clock. The player moves four
seconds after their turn comes, chooses as a bot would, and never skips. All the rest is watching.
"""

import argparse
import sys
from collections.abc import Sequence
from itertools import groupby
from pathlib import Path
from random import Random
from statistics import median, quantiles
from typing import TYPE_CHECKING

from benchmarks.scratch import scratch_site

if TYPE_CHECKING:
    from benchmarks.game_length.simulated import Move


def main() -> None:
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("--variant", default="russian-fish")
    parser.add_argument("--games", type=int, default=40)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--player", default="medium", help="the bot whose moves the player makes")
    parser.add_argument("--seconds", type=float, default=4, help="that the player takes to move")
    parser.add_argument("--checkout", type=Path, help="measure another checkout's code")
    parser.add_argument("--real", action="store_true", help="play one game on a server, unhurried")
    options = parser.parse_args()
    if options.games < 2:
        parser.error("Quartiles take at least two games.")
    if options.checkout:
        if not (options.checkout / "games").is_dir():
            parser.error(f"There is no site in {options.checkout}.")
        sys.path.insert(0, str(options.checkout.resolve()))
    with scratch_site():
        (play_for_real if options.real else simulate)(options)


def play_for_real(options: argparse.Namespace) -> None:
    from benchmarks.game_length.real import compare

    random = Random(options.seed)
    moves, real, simulated = compare(options.variant, options.player, options.seconds, random)
    print(f"{moves} moves took {real:.0f} s, and {simulated:.0f} s on the simulated clock.")


def simulate(options: argparse.Namespace) -> None:
    from django.conf import settings
    from django.test import Client

    from benchmarks.game_length import simulated

    table = simulated.play_bots(Client(), options.variant)
    line_up = ", ".join(seat.level or "the player" for seat in table.occupants)
    print(f"{settings.BASE_DIR}: {options.games} games of {options.variant}")
    print(f"At the pace {table.pace!r}, with {line_up}\n")
    # The page kept no set open before it could prepare an ask.
    set_stays_open = (settings.BASE_DIR / "games/static/games/js/table/prepared.js").exists()
    games = []
    for number in range(options.games):
        random = Random(f"{options.seed} {number}")
        dealt = simulated.dealt_again(table, random)
        moves = list(simulated.game(dealt, options.player, options.seconds, random))
        games.append(figures(moves, set_stays_open))
    print(f"{'':26}{'median':>8}{'quartiles':>17}{'most':>8}")
    for name in games[0]:
        values = [game[name] for game in games]
        low, _, high = quantiles(values, method="inclusive")
        print(f"{name:26}{median(values):8.1f}{low:9.1f}{high:8.1f}{max(values):8.1f}")


def figures(moves: Sequence["Move"], set_stays_open: bool) -> dict[str, float]:
    from benchmarks.game_length.taps import Taps
    from games.engine import view_of

    runs = groupby(moves, key=lambda move: move.is_players)
    waits = [sum(move.seconds for move in run) for is_players, run in runs if not is_players]
    seconds, taps = sum(move.seconds for move in moves), Taps(set_stays_open)
    counts = [
        taps.count(view_of(move.before.state, move.action.seat), move.action)
        for move in moves
        if move.is_players and move.before.state
    ]
    return {
        "Minutes": seconds / 60,
        "Watching, %": 100 * sum(waits) / seconds,
        "Longest wait, seconds": max(waits, default=0),
        "Moves": len(moves),
        "The player's moves": len(counts),
        "Taps": sum(counts),
    }


if __name__ == "__main__":
    main()
