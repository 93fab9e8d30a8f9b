"""`manage.py replay`: plays saved games through the rules. It needs no database."""

import json
import sys
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from games.engine import RefusedReplay, Replay, State
from games.engine.errors import quoted
from games.engine.files import MAX_FILE_BYTES, Entry, games_in
from games.sheets import game_from_json


class Command(BaseCommand):
    help = "Play each game or score sheet in a JSON or NDJSON file, and print a line for each."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", help="the file, or - for standard input")

    def handle(self, *args: Any, **given: Any) -> None:
        failures = 0
        for number, entry in enumerate(games_in(_read(given["file"])), 1):
            try:
                if entry.error:
                    raise entry.error
                line = self.line_for(game_from_json(entry.data))
            except RefusedReplay as error:
                failures += 1
                line = {"error": str(error), "action": error.action}
                self.stderr.write(f"{_where(number, entry, error)}: {error}")
            self.stdout.write(json.dumps(line))
        if failures:
            sys.exit(1)

    def line_for(self, game: Replay) -> dict[str, Any]:
        return _position(game.final_state())


def _read(name: str) -> bytes:
    """No more than one byte past the limit, which is enough to refuse the file."""
    if name == "-":
        return sys.stdin.buffer.read(MAX_FILE_BYTES + 1)
    try:
        with Path(name).open("rb") as file:
            return file.read(MAX_FILE_BYTES + 1)
    except OSError as error:
        raise CommandError(f"Cannot read {name}: {error.strerror}.") from None


def _position(state: State) -> dict[str, object]:
    return {
        "finished": state.finished,
        "turn": state.turn,
        "hands": [sorted(hand) for hand in state.hands],
        "scores": state.scores,
        "winners": state.winners,
    }


def _where(number: int, entry: Entry, error: RefusedReplay) -> str:
    fields = entry.data if isinstance(entry.data, dict) else {}
    name = fields.get("name") or fields.get("id")
    game = f"Game {number} ({quoted(name)})" if name else f"Game {number} (line {entry.line})"
    return game if error.action is None else f"{game}, action {error.action}"
