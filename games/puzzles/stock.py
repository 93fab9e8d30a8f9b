"""The bots' games and their puzzles that a new site starts with.

`python -m games.puzzles.stock` makes the file again, from fixed seeds.
"""

import gzip
import json
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from itertools import chain, zip_longest
from pathlib import Path
from random import Random
from typing import Any, TypedDict

from games import bots, engine

from .finding import Found, find_puzzles

FILE = Path(__file__).with_name("stock.json.gz")
#: Raise this with a new file. A site keeps the puzzles that it has, and gains the new ones.
EDITION = 2
#: Of one game and theme. A site offers a theme only if it has this many.
ENOUGH = 50
_SPARE, _MOST_A_THEME, _MOST_GAMES = 2, 2, 3000

_BASICS = ("listening", "counting", "guessing")
#: For each game, its seats, and the themes that its play-outs bear out and its games often have.
WANTED = {
    "russian-fish": ((6,), (*_BASICS, "claiming")),
    "go-fish": ((3, 4), _BASICS),
    "literature": ((6,), (*_BASICS, "turn", "hiding", "signalling", "claiming")),
    "canadian-fish": ((6,), (*_BASICS, "turn", "hiding", "claiming")),
    "authors": ((4,), (*_BASICS, "hiding")),
    "happy-families": ((4,), (*_BASICS, "hiding")),
}


class StockGame(TypedDict):
    replay: dict[str, Any]  # as far as its last puzzle
    puzzles: list[Found]


def read() -> list[StockGame]:
    games: list[StockGame] = json.loads(gzip.decompress(FILE.read_bytes()))
    return games


def bot_game(rules: engine.Rules, seed: int) -> engine.Replay:
    random = Random(seed)
    deal = engine.shuffled_deal(rules, random)
    state, dealt = engine.start(rules, deal)
    events, actions = list(dealt), []
    while (seat := state.turn) is not None:
        view, seen = engine.view_of(state, seat), engine.visible_events(events, seat)
        action = bots.choose_action("hard" if seed % 3 else "medium", view, seen, random)
        # A team that claims on a guess never reaches a position where the claim can be proved.
        is_claim = isinstance(action, engine.Claim)
        actions.append(action if action and not is_claim else bots.safe_action(view, seen, random))
        state, happened = engine.apply(state, actions[-1])
        events += happened
    return engine.Replay(rules, deal, tuple(actions))


def _games_of(variant: str) -> list[StockGame]:
    sizes, themes = WANTED[variant]
    games: list[StockGame] = []
    needed = Counter(dict.fromkeys(themes, ENOUGH + _SPARE))
    for seed in range(_MOST_GAMES):
        if not (wanted := [theme for theme in themes if needed[theme]]):
            return games
        replay = bot_game(engine.rules_for(variant, sizes[seed % len(sizes)]), seed)
        puzzles: list[Found] = []
        for puzzle in find_puzzles(replay, len(wanted) * _MOST_A_THEME, wanted):
            theme = puzzle["theme"]
            if needed[theme] and sum(each["theme"] == theme for each in puzzles) < _MOST_A_THEME:
                puzzles.append(puzzle)
                needed[theme] -= 1
        if puzzles:
            so_far = replay.actions[: max(puzzle["position"] for puzzle in puzzles)]
            written = engine.replay_to_json(replace(replay, actions=so_far))
            games.append(StockGame(replay=written, puzzles=puzzles))
    raise RuntimeError(f"{variant} is still short of {dict(+needed)}")


if __name__ == "__main__":
    with ProcessPoolExecutor() as pool:
        mixed = filter(None, chain(*zip_longest(*pool.map(_games_of, WANTED))))
    text = json.dumps(list(mixed), separators=(",", ":"))
    FILE.write_bytes(gzip.compress(text.encode(), mtime=0))
