"""A club's Elo, season by season. Every writer takes `lock_ratings`, as the site's ratings do."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from django.db import transaction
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
    lock_ratings()
    season, now = season_of(visit.club), timezone.now()
    if season.number == after:
        Season.objects.filter(pk=season.pk).update(ended_at=now)
        Season.objects.create(club=visit.club, number=after + 1, started_at=now)


def rungs(season: Season, roster: Roster) -> list[Rung]:
    """Best first. Those who show the same rating share a rank."""
    listed: list[Rung] = []
    standings = season.standings.filter(member__in=roster.members).order_by("-rating", "member")
    for place, standing in enumerate(standings, 1):
        rating, member = round(standing.rating), roster.members[standing.member_id]
        rank = listed[-1].rank if listed and listed[-1].rating == rating else place
        listed.append(Rung(rank, member, roster.name(member.pk), rating, standing))
    return listed


def strengths(member_ids: Iterable[int]) -> dict[int, float]:
    """For making even teams: each member's rating in the last season in which they played."""
    known = dict.fromkeys(member_ids, elo.START)
    standings = Standing.objects.filter(member__in=known).order_by("season__number")
    return known | dict(standings.values_list("member", "rating"))


def add_latest(game: ClubGame, results: Sequence[ClubResult]) -> None:
    """Count a game that is the last of its season, and store its results."""
    stored = game.season.standings.filter(member__in=[r.member_id for r in results if r.member_id])
    standings = {standing.member_id: standing for standing in stored}
    _count(game, results, standings)
    ClubResult.objects.bulk_create(results)
    for standing in standings.values():
        standing.save()


def recount(season: Season) -> None:
    """Work the ladder out again from its games, in the order in which they were played."""
    lock_ratings()
    standings: dict[int, Standing] = {}
    changed = []
    for game in season.games.order_by("id").prefetch_related("results"):
        results = list(game.results.all())
        before = [result.change for result in results]
        _count(game, results, standings)
        changed += [r for r, was in zip(results, before, strict=True) if r.change != was]
    ClubResult.objects.bulk_update(changed, ["change"], batch_size=100)
    season.standings.all().delete()
    Standing.objects.bulk_create(standings.values())


def _count(game: ClubGame, results: Sequence[ClubResult], standings: dict[int, Standing]) -> None:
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


def _entrant(result: ClubResult, standings: dict[int, Standing], teams: bool) -> elo.Entrant:
    if result.member_id:
        rating, games = standings[result.member_id].rating, standings[result.member_id].games
    else:
        rating, games = result.bot_rating or elo.START, 0
    if teams:  # A team can win by resignation while behind, so its outcome counts, not its sets.
        return elo.Entrant(rating, games, result.side, POINTS[result.outcome])
    left = result.left_order
    return elo.Entrant(rating, games, result.side, result.score, bool(left), left)
