"""The stored result of each game of a round, for pages. Its words are translated when read."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import groupby

from django.utils.translation import gettext as _

from games.models import ClubGame, ClubResult, Member, Part, Result, Round


@dataclass(frozen=True)
class SeatResult:
    seat: int
    member_id: int | None  # None for a bot
    part: str
    latecomer_id: int | None  # the member who took the seat over

    @property
    def label(self) -> str:
        """A few words to stand beside the name. "Time is up" is said once, of the table."""
        return "" if self.part in ("", Part.BOT, Part.TIME_UP) else str(Part(self.part).label)


@dataclass(frozen=True)
class SideResult:
    team: int | None
    score: int | None  # None where the cards did not count
    points: float
    won: bool
    forfeited: bool
    seats: tuple[SeatResult, ...]


@dataclass(frozen=True)
class TableResult:
    number: int
    table_id: str
    game_id: int
    struck: bool
    sides: tuple[SideResult, ...]

    @property
    def note(self) -> str:
        if self.struck:
            return _("Struck out")
        if all(side.forfeited for side in self.sides):
            return _("Nobody came")
        if sum(not side.forfeited for side in self.sides) == 1:
            return _("Forfeit")
        parts = {seat.part for side in self.sides for seat in side.seats}
        return _("Time was up") if Part.TIME_UP in parts else ""


def of_round(dealt: Round) -> dict[int, TableResult]:
    """By table number, for the games that are over."""
    stored = ClubResult.objects.filter(place__round=dealt).select_related("place", "game")
    in_order = stored.order_by("place__table_number", "side", "place__seat")
    latecomers = _latecomers(dealt)
    tables = (
        _table(game, list(results), latecomers)
        for game, results in groupby(in_order, lambda result: result.game)
    )
    return {table.number: table for table in tables}


def is_contested(results: Iterable[ClubResult]) -> bool:
    """The cards decided it, and not a forfeit."""
    return len({result.side for result in results if not result.forfeited}) > 1


def _latecomers(dealt: Round) -> dict[tuple[str, int], int]:
    """Members by table and seat."""
    taken = Result.objects.filter(game__table__of_club__round=dealt, took_over=True)
    seats = list(taken.values_list("game", "seat", "user"))
    members = Member.objects.filter(club__nights=dealt.night_id, user__in=[s[2] for s in seats])
    member_of = dict(members.values_list("user", "pk"))
    return {(table, seat): member_of[user] for table, seat, user in seats if user in member_of}


def _table(
    game: ClubGame, results: Sequence[ClubResult], latecomers: dict[tuple[str, int], int]
) -> TableResult:
    table_id, struck = game.table_id or "", game.status == ClubGame.Status.STRUCK
    contested = is_contested(results)
    sides = []
    for _side, found in groupby(results, lambda result: result.side):
        seats = [(result, result.place) for result in found if result.place]
        first, place = seats[0]
        points = 0 if struck else max(result.points for result, _place in seats)
        sides.append(
            SideResult(
                team=place.team,
                score=first.score if contested and not (struck or first.forfeited) else None,
                points=points,
                won=points == 1,
                forfeited=first.forfeited,
                seats=tuple(
                    SeatResult(at.seat, at.member_id, r.part, latecomers.get((table_id, at.seat)))
                    for r, at in seats
                ),
            )
        )
    return TableResult(place.table_number, table_id, game.pk, struck, tuple(sides))
