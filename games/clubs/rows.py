"""A row of a night's standings, and its words, which are translated when read."""

from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple

from django.template.defaultfilters import floatformat
from django.utils.translation import gettext as _


class Kind(StrEnum):
    PLAYED = "played"
    FORFEIT = "forfeit"
    BYE = "bye"
    STRUCK = "struck"
    VOID = "void"  # Nobody came.


class TieBreak(StrEnum):
    BUCHHOLZ = "buchholz"
    HEAD_TO_HEAD = "head-to-head"
    MARGIN = "margin"
    LEVEL = "level"


class Entry(NamedTuple):
    """One round of one row. A game that a leaver forfeited without a table has no round."""

    round: int | None
    kind: str
    points: float
    rival: int | None

    @property
    def counts(self) -> bool:
        return self.kind in (Kind.PLAYED, Kind.FORFEIT)

    @property
    def label(self) -> str:
        if self.kind == Kind.PLAYED:
            return _("Won") if self.points == 1 else _("Tied") if self.points else _("Lost")
        if self.kind == Kind.FORFEIT:
            return _("Won by forfeit") if self.points else _("Lost by forfeit")
        if self.kind == Kind.BYE:
            return _("Bye")
        return _("Struck out") if self.kind == Kind.STRUCK else _("Nobody came")


@dataclass
class Row:
    """`entrant` is a member's id at a mixer, and otherwise a team's number."""

    entrant: int
    members: list[int] = field(default_factory=list)
    games: list[Entry] = field(default_factory=list)
    rank: int = 0
    points: float = 0
    wins: int = 0
    ties: int = 0
    losses: int = 0
    byes: int = 0
    forfeits: int = 0  # given, and not received
    tie_break: float = 0
    margin: int = 0
    withdrew: bool = False
    #: Where the next row has as many points: what parts them, and that row's figure for it.
    decided_by: str = ""
    next_has: float = 0

    @property
    def order(self) -> tuple[float, ...]:
        return self.points, self.tie_break, self.margin

    @property
    def why(self) -> str:
        """Why this row is above the next, unless points say so."""
        if self.decided_by in ("", TieBreak.LEVEL):
            return _("Level on every tie-break.") if self.decided_by else ""
        if self.decided_by == TieBreak.MARGIN:
            figures = {"own": signed(self.margin), "other": signed(int(self.next_has))}
            return _("Ahead on margin, %(own)s to %(other)s.") % figures
        figures = {"own": floatformat(self.tie_break), "other": floatformat(self.next_has)}
        if self.decided_by == TieBreak.BUCHHOLZ:
            return _("Ahead on opponents’ points (Buchholz), %(own)s to %(other)s.") % figures
        return _("Ahead on the games between those tied, %(own)s to %(other)s.") % figures


def signed(margin: int) -> str:
    return f"{margin:+}".replace("-", "\N{MINUS SIGN}") if margin else "0"
