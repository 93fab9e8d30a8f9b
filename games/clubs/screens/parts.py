"""A night's page and its projector, as parts that can each be replaced without the rest."""

from collections.abc import Hashable, Iterable
from enum import StrEnum
from functools import cached_property
from typing import NamedTuple

from django.template.loader import render_to_string
from django.utils.safestring import mark_safe
from django.utils.translation import get_language

from accounts.edits import mark
from games.clubs import standings
from games.clubs.rows import Row
from games.clubs.screens import places, seatings
from games.clubs.screens.board import Board, TableRow
from games.common.wording import translated
from games.models import Format, Member, Night

#: A player gets so many rows and their own, since each game's end would send them all the rest.
PLAYERS_ROWS = 20


class View(StrEnum):
    PLAYER = "player"
    ORGANISER = "organiser"
    PROJECTOR = "projector"

    @classmethod
    def of(cls, me: Member | None) -> "View":
        return cls.ORGANISER if me and me.organises else cls.PLAYER


class Own(NamedTuple):
    """What one person is to do now. Most of a room have the same."""

    is_member: bool
    organises: bool
    checked_in: bool = False
    table: TableRow | None = None
    other_game: str | None = None
    has_bye: bool = False
    may_take_over: bool = False


def frame_of(night: Night, me: Member | None) -> str:
    """A mark of all that a page shows outside its parts. When that changes, it is loaded again."""
    plan = night.name, night.format, night.settings, night.club.name
    return mark([plan, me and [me.pk, me.organises]])


class Parts:
    """Markup by its element's id, in the active language. What `earlier` rendered is used again."""

    def __init__(self, board: Board, earlier: "Parts | None" = None) -> None:
        self.board = board
        self._views: dict[tuple[View, str], dict[str, str]] = {}
        self._pieces: dict[Hashable, str] = {}
        self._earlier_pieces = earlier._pieces if earlier else {}

    def shared(self, view: View) -> dict[str, str]:
        if (key := (view, get_language())) not in self._views:
            self._views[key] = self._projector() if view == View.PROJECTOR else self._page(view)
        return self._views[key]

    def own(self, me: Member | None) -> dict[str, str]:
        board, progress = self.board, self.board.account.progress
        at = board.row_of.get(me.pk) if me else None
        row = None if at is None else board.account.rows[at]
        cut_off = row and (at or 0) >= PLAYERS_ROWS and View.of(me) == View.PLAYER
        own = self._own(me)
        return {
            "own": self._piece(
                "own",
                own=own if own.table or (board.night.is_open and not progress.over) else None,
                club_id=board.night.club_id,
                playing=bool(board.playing),
                is_last=progress.is_last,
            ),
            "place": self._piece("place", rank=row and row.rank, size=len(board.account.rows)),
            "own_row": self.rows("own_row", [row] if row and cut_off else []),
        }

    def rows(self, name: str, rows: Iterable[Row]) -> str:
        lines = map(self._row, rows)
        return mark_safe(f'<tbody id="{name}" data-part>{"".join(lines)}</tbody>')

    def notes(self, cut: bool) -> str:
        board = self.board
        left_out = [places.names(board, row) for row in board.account.left_out]
        rules = standings.rules_text(board.night)
        return self._whole("notes", left_out=left_out, rules=rules, cut=cut)

    def _row(self, row: Row) -> str:
        """One game's end changes most ranks and little else, so the rest is drawn without it."""
        swiss = self.board.night.format == Format.SWISS
        cells = self._piece("row", row=places.line(self.board, row), swiss=swiss)
        members = " ".join(map(str, row.members))
        return f'<tr data-members="{members}"><td class="number">{row.rank}</td>{cells}</tr>'

    def _page(self, view: View) -> dict[str, str]:
        board, organises = self.board, view == View.ORGANISER
        drafting = organises and board.draft is not None
        rows = board.account.rows[: None if organises else PLAYERS_ROWS]
        members = (pk for pk, each in board.roster.members.items() if each.is_current)
        absent = [pk for pk in members if pk not in board.present] if organises else []
        return {
            "status": self._whole("status", organises=organises),
            "podium": self._piece("podium", steps=places.podium(board)),
            "round": self._whole("round", drafting=drafting),
            **self._seatings(drafting, linked=True),
            "rows": self.rows("rows", rows),
            "notes": self.notes(cut=len(rows) < len(board.account.rows)),
            "here": self._here(board.night.is_open, absent, organises),
            "more": self._whole("more", organises=organises),
        }

    def _projector(self) -> dict[str, str]:
        board, over = self.board, self.board.account.progress.over
        return {
            "headline": self._whole("headline"),
            "podium": self._piece("podium", steps=places.podium(board)),
            **({} if over else self._seatings(drafting=False, linked=False)),
            "rows": self.rows("rows", board.account.rows),
            "here": self._here(board.night.is_open and board.round is None),
            "code": self._whole("code"),
        }

    def _seatings(self, drafting: bool, linked: bool) -> dict[str, str]:
        manner = {"drafting": drafting, "linked": linked, "teams": self.board.rules.teams}
        shown = seatings.drafted(self.board) if drafting else seatings.dealt(self.board)
        return {
            f"seating-{at}": self._piece("seating", at=at, seating=seating, **manner)
            for at, seating in enumerate(shown)
        }

    def _here(self, shown: bool, absent: Iterable[int] = (), organises: bool = False) -> str:
        def named(member_ids: Iterable[int]) -> tuple[tuple[int, str], ...]:
            pairs = self.board.roster.by_name(member_ids) if shown else ()
            return tuple((member.pk, translated(name)) for member, name in pairs)

        people = {"present": named(self.board.present), "absent": named(absent)}
        return self._piece("here", shown=shown, organises=organises, **people)

    def _own(self, me: Member | None) -> Own:
        board = self.board
        if me is None:
            return Own(is_member=False, organises=False)
        return Own(
            is_member=True,
            organises=me.organises,
            checked_in=me.pk in board.present,
            table=board.table_of.get(me.user_id),
            other_game=board.elsewhere.get(me.user_id),
            has_bye=bool(board.playing) and me.pk in self._have_a_bye,
            may_take_over=me.pk in board.may_take_over,
        )

    @cached_property
    def _have_a_bye(self) -> set[int]:
        return seatings.have_a_bye(self.board.places)

    def _whole(self, name: str, **context: object) -> str:
        """A small part, which may look at the whole board."""
        board = self.board
        context |= {"board": board, "night": board.night, "club": board.night.club}
        context["progress"] = board.account.progress
        return render_to_string(f"clubs/night/{name}.html", context)

    def _piece(self, name: str, **values: Hashable) -> str:
        """A part that depends on these values alone."""
        key = name, get_language(), *values.values()
        if (markup := self._pieces.get(key) or self._earlier_pieces.get(key)) is None:
            markup = render_to_string(f"clubs/night/{name}.html", values)
        self._pieces[key] = markup
        return markup
