"""The tables at which the review is checked, and who plays at them."""

from random import Random
from typing import NamedTuple

from games.engine import Replay, Rules, rules_for
from training.review import simulator


class Table(NamedTuple):
    rules: Rules
    reviews: int  # of games by each level of bot, and by each crowd
    searched: int  # games that are searched for remarks to play out


# As groups of people often play.
_LOOSE = {"bluff": True, "claim_anytime": True, "play_out": True}
TABLES = {
    "russian-fish": Table(rules_for("russian-fish", 6), 12, 240),
    "literature": Table(rules_for("literature", 6), 6, 100),
    "canadian-fish": Table(rules_for("canadian-fish", 6), 6, 80),
    "loose-eight": Table(rules_for("literature", 8, _LOOSE), 2, 30),
    "go-fish-2": Table(rules_for("go-fish", 2), 6, 150),
    "go-fish-3": Table(rules_for("go-fish", 3), 6, 100),
    "go-fish-4": Table(rules_for("go-fish", 4), 4, 60),
    "authors": Table(rules_for("authors", 3), 4, 40),
    "happy-families": Table(rules_for("happy-families", 4), 4, 40),
}
CROWDS = {"bluffers": simulator.bluffer, "casual": simulator.casual}


def crowd_game(rules: Rules, random: Random) -> Replay:
    return simulator.play_game(rules, random.choice([*CROWDS.values()]), random)
