"""What the end of a game at a club's table means for the club."""

from collections.abc import Sequence

from games import bots, engine
from games.clubs import attendance, ladder, news, standings
from games.common.locks import lock_ratings
from games.models import (
    CURRENT_ROLES,
    Cause,
    ClubGame,
    ClubResult,
    ClubTable,
    Departure,
    Game,
    Member,
    Outcome,
    Part,
    Place,
    Result,
    Round,
    Seat,
    Table,
)
from games.tables.state.snapshots import STAND_IN_LEVEL


def count_game(game: Game) -> None:
    rows = ClubTable.objects.select_related("club", "round__night")
    ids = [game.pk, game.table.rematch_of_id]
    if not rows.filter(pk__in=ids).exists():
        return
    lock_ratings()
    found = rows.in_bulk(filter(None, ids))  # Again, since the club may just have been deleted.
    if not found:
        return
    table = found.get(game.pk) or rows.create(table_id=game.pk, club=found.popitem()[1].club)
    results = list(game.results.order_by("seat"))
    if table.round:
        _count_at_a_night(game, table, table.round, results)
    elif game.cause not in Cause.values:  # A game that expired, or was closed, moves no ladder.
        _count_between_members(game, table, results)


def _count_between_members(game: Game, table: ClubTable, results: Sequence[Result]) -> None:
    starters = [result.user_id for result in results if not result.as_bot]
    members = Member.objects.filter(club=table.club, user__in=starters, role__in=CURRENT_ROLES)
    member_of: dict[int | None, int] = dict(members.values_list("user", "pk"))
    if len(member_of) == len(starters):  # Or a visitor played.
        copies = [_copy(game, r, None if r.as_bot else member_of[r.user_id]) for r in results]
        _store(game, table, copies)


def _count_at_a_night(game: Game, table: ClubTable, dealt: Round, results: list[Result]) -> None:
    places = {place.seat: place for place in dealt.places.filter(table_number=table.number or 0)}
    seats = list(game.table.seats.all())
    margins, copies = _margins(game.table, results, seats), []
    scoring = {result.side for result in results if result.outcome != Outcome.LOSS}
    for result in results:
        place = places[result.seat]
        part = _part(result, place)
        on_the_ladder = part != Part.ABSENT and game.cause not in Cause.values
        copy = _copy(game, result, place.member_id if on_the_ladder else None)
        copy.place, copy.part, copy.forfeited = place, part, result.forfeited
        copy.points = 0 if result.outcome == Outcome.LOSS else 1 / len(scoring)
        copy.margin = margins[result.side]
        if result.leaver and not dealt.night.has_fixed_teams:  # The lead is for those who stayed.
            copy.margin = min(copy.margin, 0)
        copies.append(copy)
    relieved = {copy.place.seat for copy in copies if copy.place and copy.part == Part.TIME_UP}
    absent = {result.user_id for result in results if result.departure == Departure.ABSENT}
    attendance.note_game_over(dealt.night_id, seats, relieved, absent)
    _store(game, table, copies)
    standings.close(dealt.night)
    news.changed(dealt.night_id)


def _copy(game: Game, result: Result, member_id: int | None) -> ClubResult:
    level = result.bot_level or STAND_IN_LEVEL
    return ClubResult(
        member_id=member_id,
        bot_rating=None if member_id else bots.bot_rating(game.variant, level),
        side=result.side,
        score=result.score,
        outcome=result.outcome,
        left_order=result.left_order,
    )


def _store(game: Game, table: ClubTable, results: Sequence[ClubResult]) -> None:
    record = ClubGame.objects.create(
        season=ladder.season_of(table.club),
        table=table,
        variant=game.variant,
        played_at=game.finished_at,
        status=ClubGame.Status.CONFIRMED,
    )
    for result in results:
        result.game = record
    ladder.add_latest(record, results)


def _part(result: Result, place: Place) -> str:
    if place.member_id is None:
        return Part.LATE if result.took_over else Part.BOT
    if result.as_bot or result.departure == Departure.ABSENT:
        return Part.ABSENT
    if result.departure == Departure.AWAY:
        return Part.TIME_UP if place.time_called else Part.STAND_IN
    return Part.RESIGNED if result.departure == Departure.RESIGNED else ""


def _margins(table: Table, results: Sequence[Result], seats: Sequence[Seat]) -> dict[int, int]:
    """Each side's score less its best rival's. A forfeit stops the count, and earns no lead."""
    final = {result.side: result.score for result in results}
    resigned = {r.seat: r.side for r in results if r.departure == Departure.RESIGNED}
    forfeits = {
        side: max((s.resigned_seq for s in seats if resigned.get(s.number) == side), default=None)
        for side in {result.side for result in results if result.forfeited}
    }

    def lead(side: int, seq: int | None) -> int:
        scores = dict.fromkeys(final, 0) if seq is None else _scores_at(table, seq)
        return scores.pop(side) - max(scores.values())

    def margin(side: int) -> int:
        if side in forfeits:
            return min(lead(side, forfeits[side]), 0)
        if rivals := final.keys() - forfeits.keys() - {side}:
            return final[side] - max(final[rival] for rival in rivals)
        return max(lead(side, max(filter(None, forfeits.values()), default=None)), 0)

    return {side: margin(side) for side in final}


def _scores_at(table: Table, seq: int) -> dict[int, int]:
    state, _events = engine.start(table.rules, engine.deal_from_json(table.deal))
    for data in table.actions.filter(seq__lte=seq).order_by("seq").values_list("data", flat=True):
        state, _events = engine.apply(state, engine.action_from_json(data))
    return {table.rules.side(seat): score for seat, score in enumerate(state.scores)}
