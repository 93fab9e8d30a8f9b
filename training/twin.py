"""Building and calling the C++ twin of the team games, in `teams/`."""

import os
import subprocess
from collections.abc import Sequence
from pathlib import Path

from games.engine import Rules

FAST = ("-O3", "-march=native", "-ffast-math")


def build(folder: Path, flags: Sequence[str] = FAST) -> Path:
    program, source = folder / "twin", Path(__file__).parent / "teams" / "main.cpp"
    compiler = os.environ.get("CXX", "g++")
    subprocess.run(
        [compiler, "-std=c++20", "-fopenmp-simd", "-Wno-psabi", *flags, "-o", program, source],
        check=True,
    )
    return program


def command(program: Path, name: str, seed: int, rules: Rules, *rest: object) -> list[str]:
    """In the order that `teams/main.cpp` reads."""
    switches = rules.must_hold, rules.bluff, rules.misplaced == "cancelled", rules.claim_anytime
    table = rules.seats, len(rules.deck.groups), *map(int, switches)
    return [str(word) for word in (program, name, seed, *table, *rest)]
