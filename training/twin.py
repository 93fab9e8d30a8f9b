"""Building and calling the C++ twin of the team games, in `teams/`."""

import subprocess
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import astuple
from itertools import cycle, islice
from pathlib import Path

import numpy as np

from games.arena import Estimate
from games.bots.teams.hard.network import weights_folder
from games.bots.teams.heuristic import STYLES
from games.engine import Rules

from . import compiler
from .encoding import encode_rules

FAST = ("-O3", "-march=native", "-ffast-math")


def build(flags: Sequence[str] = FAST) -> Path:
    source = compiler.SOURCES / "teams/main.cpp"
    return compiler.build(source, ["-fopenmp-simd", "-Wno-psabi", *flags])


def run(name: str, seed: int, rules: Rules, *rest: object) -> Iterator[str]:
    words = command(build(), name, seed, rules, *rest)
    with subprocess.Popen(words, stdout=subprocess.PIPE, text=True) as process:
        yield from process.stdout or ()
    if process.returncode:
        raise subprocess.CalledProcessError(process.returncode, "the twin")


def command(program: Path, name: str, seed: int, rules: Rules, *rest: object) -> list[str]:
    """In the order that `teams/main.cpp` reads. Team games differ only in the first six rules."""
    return [str(word) for word in (program, name, seed, *encode_rules(rules)[:6], *rest)]


def weights(folder: str) -> Path:
    if not Path(folder, "ask.txt").is_file():
        raise ValueError(f"{folder} is neither a level nor a folder of weights.")
    return Path(folder)


def player(rules: Rules, name: str) -> list[object]:
    """A level; `hard` with the weights in a folder; or `blunt:FOLDER`, which has no manners."""
    is_level = name == "hard" or name in STYLES
    folder = weights_folder(rules.must_hold) if is_level else weights(name.removeprefix("blunt:"))
    style = astuple(STYLES[name]) if name in STYLES else ()
    words = not name.startswith("blunt:"), bool(style), *style
    return [folder, *(int(word) if isinstance(word, bool) else word for word in words)]


def match(rules: Rules, names: Sequence[str], games: int, seed: int) -> Iterator[str]:
    """A line for each game. The names are repeated round the table."""
    seats = [word for name in islice(cycle(names), rules.seats) for word in player(rules, name)]
    return run("match", seed, rules, -(-games // 2), *seats)


class Results:
    """What `teams/match.hpp` wrote, for seat 0 and its team."""

    def __init__(self, lines: Iterable[str]) -> None:
        columns = np.loadtxt(lines, dtype=int, unpack=True)
        self.leads, self.actions, self.stalls, self.duels, self.waits = columns

    def score(self) -> Estimate:
        """As in the arena, a deal's two games count as one result."""
        return Estimate.of(((np.sign(self.leads) + 1) / 2).reshape(-1, 2).mean(axis=1).tolist())

    def report(self) -> str:
        return (
            f"Seat 0's team: {self.score()} in {len(self.leads)} games, "
            f"ahead by {self.leads.mean():.2f} sets.\n"
            f"Median actions: {np.median(self.actions):g}. Stalled games: {self.stalls.sum()}.\n"
            f"Longest run of asks between two seats: median {np.median(self.duels):g}.\n"
            f"Seat 0's longest wait: 90th percentile {np.quantile(self.waits, 0.9):g}."
        )
