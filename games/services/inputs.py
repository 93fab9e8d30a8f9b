"""Checks on the small values that arrive with commands."""

from collections.abc import Collection

from games.bots import LEVELS
from games.services.errors import Refusal
from games.services.snapshots import Snapshot


def one_of(value: object, choices: Collection[str], field: str) -> str:
    if not isinstance(value, str) or value not in choices:
        raise Refusal("invalid", f'"{field}" must be one of: {", ".join(choices)}.')
    return value


def bot_level(value: object) -> str:
    return one_of(value, LEVELS, "level")


def seat_number(table: Snapshot, value: object) -> int:
    if type(value) is not int or not 0 <= value < table.rules.seats:
        raise Refusal("no_such_seat", f"Choose a seat from 0 to {table.rules.seats - 1}.")
    return value
