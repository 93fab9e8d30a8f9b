"""What the end of a game at a club's table means for the club."""

from games import bots
from games.clubs import attendance, ladder
from games.common.locks import lock_ratings
from games.models import CURRENT_ROLES, Cause, ClubGame, ClubResult, ClubTable, Game, Member, Seat
from games.tables.state.snapshots import STAND_IN_LEVEL


def count_game(game: Game) -> None:
    rows = ClubTable.objects.select_related("club", "round")
    ids = [game.pk, game.table.rematch_of_id]
    if not rows.filter(pk__in=ids).exists():
        return
    lock_ratings()
    found = rows.in_bulk(filter(None, ids))  # Again, since the club may just have been deleted.
    if not found:
        return
    table = found.get(game.pk) or rows.create(table_id=game.pk, club=found.popitem()[1].club)
    seats = list(game.table.seats.exclude(user=None))
    if table.round:
        attendance.note_game_over(table.round.night_id, seats)
    if game.cause not in Cause.values:  # A game that expired, or was closed, has no result.
        _record(game, table, seats)


def _record(game: Game, table: ClubTable, seats: list[Seat]) -> None:
    starters = [seat for seat in seats if not seat.took_over_from]
    members = Member.objects.filter(club=table.club, user__in=[s.user_id for s in starters])
    if table.round is None:
        members = members.filter(role__in=CURRENT_ROLES)
    member_of: dict[int | None, int] = dict(members.values_list("user", "pk"))
    if table.round is None and len(member_of) < len(starters):
        return  # A visitor played.
    absent = attendance.no_shows(game.pk) if table.round else set()
    counted = {s.number: member_of.get(s.user_id) for s in starters if s.number not in absent}
    record = ClubGame.objects.create(
        season=ladder.season_of(table.club),
        table=table,
        variant=game.variant,
        played_at=game.finished_at,
        status=ClubGame.Status.CONFIRMED,
    )
    results = [
        ClubResult(
            game=record,
            member_id=counted.get(result.seat),
            side=result.side,
            score=result.score,
            outcome=result.outcome,
            left_order=result.left_order,
        )
        for result in game.results.order_by("seat")
    ]
    levels = game.results.order_by("seat").values_list("bot_level", flat=True)
    for result, level in zip(results, levels, strict=True):
        if result.member_id is None:
            result.bot_rating = bots.bot_rating(game.variant, level or STAND_IN_LEVEL)
    ladder.add_latest(record, results)
