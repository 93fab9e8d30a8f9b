"""The kinds of value that commands and settings take. Each checks its own, for every way in."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from typing import Any, Final

from django.utils.translation import gettext as _

from games.bots import LEVELS
from games.common.refusals import Refusal
from games.engine import VARIANTS
from games.models.tables import DAY_CLOCKS

MOST_SEATS = max(max(game.seat_counts) for game in VARIANTS.values())
MIN_TURN_SECONDS, MAX_TURN_SECONDS = 15, 300
DEFAULT_CLOCK: Final = "default"


@dataclass(frozen=True, kw_only=True)
class Field:
    """A plain one takes anything, for a value that the engine checks. `help` is for the schema."""

    help: str = ""
    required: bool = True

    def check(self, name: str, value: object, seats: int = MOST_SEATS) -> Any:
        return value


@dataclass(frozen=True)
class Choice(Field):
    choices: Collection[str] = field()

    def check(self, name: str, value: object, seats: int = MOST_SEATS) -> str:
        return one_of(value, self.choices, name)


class Flag(Field):
    def check(self, name: str, value: object, seats: int = MOST_SEATS) -> bool:
        if not isinstance(value, bool):
            raise Refusal("invalid", _('"%(field)s" must be true or false.') % {"field": name})
        return value


class Text(Field):
    def check(self, name: str, value: object, seats: int = MOST_SEATS) -> str:
        if not isinstance(value, str):
            raise Refusal("invalid", _('"%(field)s" must be text.') % {"field": name})
        return value


class Number(Field):
    def check(self, name: str, value: object, seats: int = MOST_SEATS) -> int | None:
        if type(value) is int or (value is None and not self.required):
            return value
        raise Refusal("invalid", _('"%(field)s" must be a whole number.') % {"field": name})


class SeatNumber(Field):
    def check(self, name: str, value: object, seats: int = MOST_SEATS) -> int | None:
        return None if value is None and not self.required else seat_among(seats, value)


class SeatNumbers(Field):
    def check(self, name: str, value: object, seats: int = MOST_SEATS) -> list[int]:
        if not isinstance(value, list):
            raise Refusal("invalid", _('"%(field)s" must be a list of seats.') % {"field": name})
        return [seat_among(seats, each) for each in value]


class Options(Field):
    """A game's house rules, which the engine checks."""


class Clock(Field):
    def check(self, name: str, value: object, seats: int = MOST_SEATS) -> object:
        if value in (None, DEFAULT_CLOCK) or (
            type(value) is int
            and (MIN_TURN_SECONDS <= value <= MAX_TURN_SECONDS or value in DAY_CLOCKS)
        ):
            return value
        detail = _(
            "A turn lasts %(least)s to %(most)s seconds, one day or three days, or has no clock."
        )
        raise Refusal("invalid", detail % {"least": MIN_TURN_SECONDS, "most": MAX_TURN_SECONDS})


def checked(fields: Mapping[str, Field], sent: Mapping[str, object], seats: int) -> dict[str, Any]:
    """The values of these fields, without any optional one that was left out."""
    return {
        name: kind.check(name, sent.get(name), seats)
        for name, kind in fields.items()
        if kind.required or name in sent
    }


def one_of(value: object, choices: Collection[str], field: str) -> str:
    if not isinstance(value, str) or value not in choices:
        detail = _('"%(field)s" must be one of: %(choices)s.')
        raise Refusal("invalid", detail % {"field": field, "choices": ", ".join(choices)})
    return value


def bot_level(value: object) -> str:
    return one_of(value, LEVELS, "level")


def seat_among(seats: int, value: object) -> int:
    if type(value) is not int or not 0 <= value < seats:
        raise Refusal("no_such_seat", _("Choose a seat from 0 to %(last)s.") % {"last": seats - 1})
    return value
