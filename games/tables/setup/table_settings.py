"""What a host chooses about a table. A new setting is a field here, and a column to keep it in."""

from collections.abc import Mapping
from dataclasses import MISSING, dataclass, field, fields, replace
from typing import Any, Literal, Self

from django.utils.translation import gettext as _

from games.common.refusals import Refusal
from games.common.wording import translated
from games.engine import VARIANTS, InvalidSetup, OptionValue, Rules, rules_for
from games.models import History, Pace, Table
from games.models.tables import DAY_CLOCKS
from games.tables import inputs
from games.tables.inputs import DEFAULT_CLOCK

DEFAULT_TURN_SECONDS = 60
PICTURE_GAME = "go-fish"


def _about(kind: inputs.Field, column: str = "") -> dict[str, object]:
    return {"kind": kind, "column": column}


@dataclass(frozen=True, slots=True)
class TableSettings:
    """Make one from outside input with `checked`. The API and the view follow these fields."""

    variant: str = field(metadata=_about(inputs.Choice(VARIANTS)))
    seats: int = field(metadata=_about(inputs.Number(), "seat_count"))
    options: Mapping[str, OptionValue] = field(
        default_factory=dict, metadata=_about(inputs.Options(help="The house rules, by name."))
    )
    rated: bool = field(default=False, metadata=_about(inputs.Flag(), "opened_as_rated"))
    private: bool = field(
        default=False, metadata=_about(inputs.Flag(help="Reached only by its id."))
    )
    turn_seconds: int | Literal["default"] | None = field(
        default=DEFAULT_CLOCK,
        metadata=_about(
            inputs.Clock(
                help=f"Null for no clock. `default` is {DEFAULT_TURN_SECONDS} with two or more "
                "people, and none alone with bots. 86400 and 259200 make a game by days."
            )
        ),
    )
    history: str = field(default=History.FULL.value, metadata=_about(inputs.Choice(History.values)))
    pace: str = field(
        default=Pace.NORMAL.value,
        metadata=_about(inputs.Choice(Pace.values, help="How fast bots move.")),
    )
    late_arrivals: bool = field(
        default=False,
        metadata=_about(inputs.Flag(help="In a friendly game, a newcomer may take a bot's seat.")),
    )
    little_ones: bool = field(
        default=False,
        metadata=_about(inputs.Flag(help="Its page opens in pictures. Only for private Go Fish.")),
    )

    @classmethod
    def checked(cls, **given: Any) -> Self:
        """Raises `Refusal`. What is left out takes its default."""
        refuse_unknown(given)
        try:
            rules = rules_for(given.get("variant"), given.get("seats"), given.get("options"))
        except InvalidSetup as error:
            raise Refusal(error.code, translated(error.message)) from None
        values = inputs.checked(FIELDS, given, rules.seats)
        values["options"] = rules.options
        if values.get("turn_seconds") in DAY_CLOCKS:
            if values.get("little_ones"):
                raise Refusal("invalid", _("A table for little ones is not played over days."))
            values["history"] = History.FULL.value  # Nobody could be stopped from taking notes.
        if values.get("little_ones") and not _suits_little_ones(values):
            raise Refusal("invalid", _("A table for little ones is a private game of Go Fish."))
        return cls(**values)

    @classmethod
    def of(cls, row: Table) -> Self:
        stored = {name: getattr(row, column) for name, column in _COLUMNS.items()}
        if row.default_clock:
            stored["turn_seconds"] = DEFAULT_CLOCK
        return cls(**stored)

    def columns(self) -> dict[str, Any]:
        columns = {column: getattr(self, name) for name, column in _COLUMNS.items()}
        automatic = self.turn_seconds == DEFAULT_CLOCK
        seconds = None if automatic else self.turn_seconds
        clock = {"default_clock": automatic, "turn_seconds": seconds, "by_days": self.by_days}
        return columns | clock

    def as_json(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in FIELDS} | {"options": dict(self.options)}

    def changed(self, **changes: Any) -> Self:
        """Another game starts from its own standard rules, and keeps the seats if it can."""
        kept, game = self.as_json(), VARIANTS.get(changes.get("variant", self.variant))
        if game and game.name != self.variant:
            seats = self.seats if self.seats in game.seat_counts else game.usual_seats
            kept |= {"seats": seats, "options": {}}
        if isinstance(options := changes.get("options"), Mapping):
            changes["options"] = {**kept["options"], **options}
        kept["little_ones"] &= _suits_little_ones(kept | changes)
        return self.checked(**kept | changes)

    @property
    def rules(self) -> Rules:
        return rules_for(self.variant, self.seats, self.options)

    @property
    def by_days(self) -> bool:
        return self.turn_seconds in DAY_CLOCKS

    @property
    def terms(self) -> Self:
        """What a player agrees to by sitting down. Anyone can change the pace at any time."""
        return replace(self, pace=Pace.NORMAL)

    def clock(self, people: int, rated: bool) -> int | None:
        """The seconds for a turn, as they work out for so many people."""
        if isinstance(self.turn_seconds, int):
            return self.turn_seconds
        needs_one = people > 1 and (rated or self.turn_seconds == DEFAULT_CLOCK)
        return DEFAULT_TURN_SECONDS if needs_one else None


#: How each setting is checked and described. Those with a default may be left out.
FIELDS: dict[str, inputs.Field] = {
    each.name: replace(
        each.metadata["kind"], required=each.default is MISSING and each.default_factory is MISSING
    )
    for each in fields(TableSettings)
}
_COLUMNS = {each.name: each.metadata["column"] or each.name for each in fields(TableSettings)}


def _suits_little_ones(values: Mapping[str, object]) -> bool:
    return values.get("variant") == PICTURE_GAME and values.get("private") is True


def refuse_unknown(given: Mapping[str, object], known: Mapping[str, object] = FIELDS) -> None:
    """A misspelt "private" must not leave a table public."""
    if unknown := sorted(given.keys() - known.keys()):
        words = {"name": repr(unknown[0][:40]), "known": ", ".join(known)}
        raise Refusal("invalid", _("A table has no %(name)s. It has %(known)s.") % words)
