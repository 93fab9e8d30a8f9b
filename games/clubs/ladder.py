"""A club's Elo, season by season. Games move it in the order in which they were confirmed."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from django.db import transaction
from django.db.models import Max, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from games import elo
from games.clubs import access, limits
from games.clubs.access import Visit
from games.clubs.names import Roster
from games.common.locks import lock_ratings
from games.common.refusals import Refusal
from games.engine import VARIANTS
from games.models import Club, ClubGame, ClubResult, Member, Outcome, Season, Standing

POINTS: dict[str, float] = {Outcome.WIN: elo.WIN, Outcome.TIE: elo.TIE, Outcome.LOSS: elo.LOSS}


@dataclass(frozen=True)
class Rung:
    rank: int
    member: Member
    name: str
    rating: int
    standing: Standing


def season_of(club: Club, number: int | None = None) -> Season:
    """The current one, unless numbered."""
    seasons = club.seasons.all() if number is None else club.seasons.filter(number=number)
    if season := seasons.order_by("number").last():
        return season
    raise Refusal("not_found", _("The club has no such season."), 404)


@transaction.atomic
def start_season(visit: Visit, after: int) -> None:
    """`after` is the season that the organiser saw, so that a second press starts no other."""
    limits.spend(access.lock(visit).organiser().user_id)
    lock_ratings()  # A game that ends now is in one season or the other.
    season, now = season_of(visit.club), timezone.now()
    if season.number == after:
        Season.objects.filter(pk=season.pk).update(ended_at=now)
        Season.objects.create(club=visit.club, number=after + 1, started_at=now)


def rungs(season: Season, roster: Roster) -> list[Rung]:
    """Best first. Those who show the same rating share a rank."""
    return _ranked(season.standings.all(), roster)


def champions(season: Season, roster: Roster) -> list[Rung]:
    """Whoever was at the top when the season ended. Several may share it."""
    best = season.standings.aggregate(best=Max("rating"))["best"] if season.ended_at else None
    if best is None:
        return []
    near = season.standings.filter(rating__gt=best - 1)
    return [rung for rung in _ranked(near, roster) if rung.rank == 1]


def strengths(member_ids: Iterable[int]) -> dict[int, float]:
    """For making even teams: each member's rating in the last season in which they played."""
    known = dict.fromkeys(member_ids, elo.START)
    standings = Standing.objects.filter(member__in=known).order_by("season__number")
    return known | dict(standings.values_list("member", "rating"))


def add_latest(game: ClubGame, results: Sequence[ClubResult]) -> None:
    """Store a new game's results, and count it if it is confirmed."""
    if game.status == ClubGame.Status.CONFIRMED:
        count_next(game, results)
    ClubResult.objects.bulk_create(results)


def count_next(game: ClubGame, results: Sequence[ClubResult]) -> None:
    """Give a game the next turn, and move the ladder by it. The caller stores `results`."""
    lock(game.season_id)
    game.turn = (game.season.games.aggregate(last=Max("turn"))["last"] or 0) + 1
    game.save(update_fields=["turn"])
    played = [result.member_id for result in results if result.member_id]
    stored = Standing.objects.filter(season=game.season_id, member__in=played)
    standings = {standing.member_id: standing for standing in stored}
    count(game, results, standings)
    for standing in standings.values():
        standing.save()


def lock(season_id: int) -> None:
    """Be the only writer of a season's standings. The end of a game waits for it: take it last."""
    list(Season.objects.select_for_update(no_key=True).filter(pk=season_id).values("pk"))


def count(game: ClubGame, results: Sequence[ClubResult], standings: dict[int, Standing]) -> None:
    """Move `standings` on by one game, in memory. Beating only bots moves nobody."""
    for result in results:
        result.change = None
    if (
        game.status != ClubGame.Status.CONFIRMED
        or len({r.side for r in results if r.member_id}) < 2
    ):
        return
    for member_id in {r.member_id for r in results if r.member_id} - standings.keys():
        standings[member_id] = Standing(season_id=game.season_id, member_id=member_id)
    teams = VARIANTS[game.variant].family == "teams"
    entrants = [_entrant(result, standings, teams) for result in results]
    for result, verdict in zip(results, elo.rate(entrants, teams=teams), strict=True):
        if result.member_id:
            result.change, standing = verdict.change, standings[result.member_id]
            standing.rating += verdict.change
            standing.wins += result.outcome == Outcome.WIN
            standing.ties += result.outcome == Outcome.TIE
            standing.losses += result.outcome == Outcome.LOSS


def _ranked(standings: QuerySet[Standing], roster: Roster) -> list[Rung]:
    listed: list[Rung] = []
    best_first = standings.filter(member__in=roster.members).order_by("-rating", "member")
    for place, standing in enumerate(best_first, 1):
        rating, member = round(standing.rating), roster.members[standing.member_id]
        rank = listed[-1].rank if listed and listed[-1].rating == rating else place
        listed.append(Rung(rank, member, roster.name(member.pk), rating, standing))
    return listed


def _entrant(result: ClubResult, standings: dict[int, Standing], teams: bool) -> elo.Entrant:
    if result.member_id:
        rating, games = standings[result.member_id].rating, standings[result.member_id].games
    else:
        rating, games = result.bot_rating or elo.START, 0
    if teams:  # A team can win by resignation while behind, so its outcome counts, not its sets.
        return elo.Entrant(rating, games, result.side, POINTS[result.outcome])
    left = result.left_order
    return elo.Entrant(rating, games, result.side, result.score, bool(left), left)
