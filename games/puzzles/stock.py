"""The bots' games and their puzzles that a new site starts with.

`python -m games.puzzles.stock` makes the file again, from fixed seeds.
"""

import gzip
import json
from collections.abc import Iterator
from dataclasses import replace
from itertools import count
from pathlib import Path
from random import Random
from typing import Any, TypedDict

from games import bots, engine

from .finding import Found, find_puzzles

FILE = Path(__file__).with_name("stock.json.gz")
PUZZLES = 1000
PUZZLES_A_GAME = 6
TABLES = (
    *[("russian-fish", 6)] * 4,
    *(("go-fish", 3), ("go-fish", 4), ("authors", 4), ("happy-families", 4)),
    *(("literature", 6), ("literature", 4), ("canadian-fish", 6)),
)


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
        # A team that claims on a guess never reaches a position where the claim can be proved.
        action = None if rules.teams else bots.choose_action("medium", view, seen, random)
        actions.append(action or bots.safe_action(view, seen, random))
        state, happened = engine.apply(state, actions[-1])
        events += happened
    return engine.Replay(rules, deal, tuple(actions))


def _games() -> Iterator[StockGame]:
    made = 0
    for seed in count():
        replay = bot_game(engine.rules_for(*TABLES[seed % len(TABLES)]), seed)
        if puzzles := find_puzzles(replay, min(PUZZLES_A_GAME, PUZZLES - made)):
            needed = replay.actions[: max(puzzle["position"] for puzzle in puzzles)]
            written = engine.replay_to_json(replace(replay, actions=needed))
            yield StockGame(replay=written, puzzles=puzzles)
        if (made := made + len(puzzles)) == PUZZLES:
            return


if __name__ == "__main__":
    text = json.dumps(list(_games()), separators=(",", ":"))
    FILE.write_bytes(gzip.compress(text.encode(), mtime=0))
