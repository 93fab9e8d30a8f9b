"""`manage.py review`: reviews saved games. It needs no database."""

from typing import Any

from games.engine import Replay
from games.review import named, review_game

from . import replay


class Command(replay.Command):
    help = "Review each game in a JSON or NDJSON file, finished or not, and print a line for each."

    def line_for(self, game: Replay) -> dict[str, Any]:
        return named(review_game(game), [f"Seat {seat}" for seat in range(game.rules.seats)])
