"""A round's tables in the reader's words. Equal values are drawn alike, and so only once."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from django.utils.translation import gettext as _

from games.clubs import standings
from games.clubs.results import SeatResult, TableResult
from games.clubs.screens.board import Board, TableRow
from games.common.wording import translated
from games.models import Part, Place, Seat


class Player(NamedTuple):
    name: str
    member_id: int | None = None
    note: str = ""
    place_id: int | None = None  # in a draft


class Side(NamedTuple):
    players: tuple[Player, ...]
    score: int | None = None
    won: bool = False


class Seating(NamedTuple):
    """A table, or with no number, those who have none."""

    number: int | None
    sides: tuple[Side, ...]
    note: str = ""
    tone: str = ""  # of the note's badge
    table_id: str = ""

    @property
    def member_ids(self) -> list[int]:
        return [each.member_id for side in self.sides for each in side.players if each.member_id]


def dealt(board: Board) -> list[Seating]:
    called = {place.member_id for place in board.places if place.time_called}
    tables = [
        _finished(board, result)
        if (result := board.results.get(table.number))
        else _unfinished(board, table, called)
        for table in board.tables
    ]
    return [*tables, *_bench(board, board.places)]


def drafted(board: Board) -> list[Seating]:
    tables = standings.by_table_and_side(board.draft_places, board.rules)
    return [
        *(
            Seating(number, tuple(_placed(board, side) for side in sides))
            for (_round, number), sides in tables.items()
        ),
        *_bench(board, board.draft_places),
    ]


def have_a_bye(places: list[Place]) -> set[int]:
    """Members whose whole team sits out. Any other who has no seat is a reserve."""
    seated = {None, *(place.team for place in places if place.table_number != Place.BYE)}
    return {place.member_id for place in places if place.member_id and place.team not in seated}


def _bench(board: Board, places: list[Place]) -> Iterator[Seating]:
    idle = [place for place in places if place.table_number == Place.BYE and place.member_id]
    bye = have_a_bye(places)
    for note, has_bye in ((_("Bye"), True), (_("Sitting out"), False)):
        if some := [place for place in idle if (place.member_id in bye) == has_bye]:
            yield Seating(None, (_placed(board, some),), note)


def _placed(board: Board, places: Iterable[Place]) -> Side:
    def player(place: Place) -> Player:
        is_gone = (
            board.draft
            and place.round_id == board.draft.pk
            and place.member_id not in board.present
        )
        shown = _player(board, place.member_id, _("not here") if is_gone else "")
        return shown._replace(place_id=place.pk)

    return Side(tuple(map(player, places)))


def _finished(board: Board, result: TableResult) -> Seating:
    def players(seat: SeatResult) -> Iterator[Player]:
        if seat.member_id or not seat.latecomer_id:
            yield _player(board, seat.member_id, seat.label if seat.member_id else "")
        if seat.latecomer_id:
            yield _player(board, seat.latecomer_id, str(Part.LATE.label))

    sides = tuple(
        Side(tuple(each for seat in side.seats for each in players(seat)), side.score, side.won)
        for side in result.sides
    )
    note, tone = (result.note, "warn") if result.note else (_("Over"), "")
    return Seating(result.number, sides, note, tone, result.table_id)


def _unfinished(board: Board, table: TableRow, called: set[int | None]) -> Seating:
    by_side = defaultdict(list)
    for seat in board.seats[table.id]:
        by_side[board.rules.side(seat.number)].append(seat)
    scores = board.scores.get(table.id)
    sides = tuple(
        Side(
            tuple(_seated(board, seat, called) for seat in seats),
            (scores[seats[0].number] if scores else 0) if table.is_open else None,
        )
        for seats in by_side.values()
    )
    if not table.is_open:
        return Seating(table.number, sides, _("No result"), "warn", table.id)
    note, tone = (_("Paused"), "warn") if table.paused else (_("In play"), "good")
    return Seating(table.number, sides, note, tone, table.id)


def _seated(board: Board, seat: Seat, called: set[int | None]) -> Player:
    member = board.member_of.get(seat.user_id or 0)
    if member is None:
        return _player(board, None)
    if seat.resigned or seat.took_over_from:
        return _player(board, member.pk, str((Part.RESIGNED if seat.resigned else Part.LATE).label))
    is_away = seat.stand_in and member.pk not in called
    return _player(board, member.pk, _("a bot stands in") if is_away else "")


def _player(board: Board, member_id: int | None, note: str = "") -> Player:
    if member_id is None:
        return Player(_("Bot"))
    return Player(translated(board.roster.name(member_id)), member_id, note)
