"""A night's standings and its podium, in the reader's words."""

from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from django.utils.formats import get_format
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.clubs.rows import Row, signed
from games.clubs.screens.board import Board
from games.common.wording import translated

#: After one round of a mixer, half the room may share first place.
MOST_ON_A_STEP = 3
WORD_ON_A_STEP = 9  # The letters that fit across one on a phone.


class Line(NamedTuple):
    names: tuple[str, ...]
    points: str
    record: str
    tie_break: str
    margin: str
    notes: tuple[str, ...]
    why: str  # it is above the next, if points do not say
    is_level: bool


class Step(NamedTuple):
    rank: int
    lines: tuple[Line, ...]
    more: int  # who share it
    why: str  # it is above the next

    @property
    def has_a_long_word(self) -> bool:
        words = (word for line in self.lines for name in line.names for word in name.split())
        return any(len(word) > WORD_ON_A_STEP for word in words)


def line(board: Board, row: Row) -> Line:
    return Line(
        names=names(board, row),
        points=_number(row.points),
        record=f"{row.wins}–{row.ties}–{row.losses}",
        tie_break=_number(row.tie_break),
        margin=signed(row.margin),
        notes=tuple(_notes(row)),
        why=row.why,
        is_level=row.decided_by == "level",
    )


def names(board: Board, row: Row) -> tuple[str, ...]:
    return tuple(translated(board.roster.name(pk)) for pk in row.members)


def podium(board: Board) -> tuple[Step, ...]:
    steps = []
    for rank, sharing in groupby(board.account.podium, lambda row: row.rank):
        rows = list(sharing)
        lines = tuple(line(board, row) for row in rows[:MOST_ON_A_STEP])
        steps.append(Step(rank, lines, len(rows) - len(lines), rows[-1].why))
    return tuple(steps)


def _notes(row: Row) -> Iterator[str]:
    if count := row.byes:
        yield ngettext("%(count)s bye", "%(count)s byes", count) % {"count": count}
    if count := row.forfeits:
        yield ngettext("%(count)s forfeit", "%(count)s forfeits", count) % {"count": count}
    if count := sum(game.kind == "struck" for game in row.games):
        struck = ngettext("%(count)s game struck out", "%(count)s games struck out", count)
        yield struck % {"count": count}
    if row.withdrew:
        yield _("Left early")


def _number(value: float) -> str:
    return f"{round(value, 2):g}".replace(".", get_format("DECIMAL_SEPARATOR"))
