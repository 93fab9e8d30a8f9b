"""Games played with real cards: entering, confirming and correcting them."""

from collections.abc import Sequence
from typing import NamedTuple

from django.db import transaction
from django.utils.translation import gettext as _

from games.clubs import access, ladder, limits
from games.clubs.access import Visit
from games.common.locks import lock_ratings
from games.common.refusals import Refusal
from games.engine import Variant
from games.models import CURRENT_ROLES, ClubGame, ClubResult, Member, Outcome
from games.tables.inputs import MOST_SEATS

PENDING, CONFIRMED, STRUCK = ClubGame.Status


class Side(NamedTuple):
    """A team, or where each plays for themselves, one player."""

    members: Sequence[int]
    score: int


@transaction.atomic
def enter(visit: Visit, variant: Variant, sides: Sequence[Side]) -> ClubGame:
    """An organiser's entry counts at once. A player's waits for an opponent or an organiser."""
    visit = access.lock(visit)
    me = visit.member()
    _check(visit, variant, sides)
    limits.spend(me.user_id)
    if ClubGame.objects.filter(entered_by=me, status=PENDING).count() >= limits.MAX_UNCONFIRMED:
        detail = _("You have entered %(limit)s games that nobody has confirmed yet.")
        raise Refusal("too_many_games", detail % {"limit": limits.MAX_UNCONFIRMED}, 409)
    lock_ratings()
    season = ladder.season_of(visit.club)
    if season.games.count() >= limits.MAX_GAMES_A_SEASON:
        raise Refusal("too_many_games", _("This season is full. Start a new one."), 409)
    game = ClubGame.objects.create(
        season=season,
        variant=variant.name,
        status=CONFIRMED if me.organises else PENDING,
        entered_by=me,
    )
    ladder.add_latest(game, _results(game, sides))
    return game


@transaction.atomic
def correct(visit: Visit, game_id: int, variant: Variant, sides: Sequence[Side]) -> ClubGame:
    """A game that is struck out stays so."""
    visit = access.lock(visit)
    game, me = find(visit, game_id), visit.member()
    if not may_correct(me, game):
        raise Refusal("not_organiser", _("Only an organiser can correct this game."), 403)
    _check(visit, variant, sides, played=[r.member_id for r in game.results.all()])
    lock_ratings()
    game.results.all().delete()
    ClubResult.objects.bulk_create(_results(game, sides))
    game.variant, game.revision = variant.name, game.revision + 1
    counts = CONFIRMED if me.organises else PENDING
    return _settle(game, me, STRUCK if game.status == STRUCK else counts)


@transaction.atomic
def confirm(visit: Visit, game_id: int) -> ClubGame:
    """For an organiser, this also brings back a game that was struck out."""
    visit = access.lock(visit)
    game, me = find(visit, game_id), visit.member()
    if game.status == CONFIRMED:
        return game
    if not may_confirm(me, game):
        raise Refusal("not_opponent", _("An opponent or an organiser must confirm this game."), 403)
    return _settle(game, me, CONFIRMED)


@transaction.atomic
def strike(visit: Visit, game_id: int) -> ClubGame:
    """The game stays on record, and counts for nothing."""
    visit = access.lock(visit)
    game, me = find(visit, game_id), visit.member()
    if game.status == STRUCK:
        return game
    if not may_strike(me, game):
        raise Refusal("not_organiser", _("Only an organiser can strike out this game."), 403)
    return _settle(game, me, STRUCK)


def find(visit: Visit, game_id: int) -> ClubGame:
    games = ClubGame.objects.filter(season__club=visit.club).select_related("season")
    if game := games.prefetch_related("results").filter(pk=game_id).first():
        return game
    raise Refusal("not_found", _("The club has no such game."), 404)


def may_confirm(me: Member, game: ClubGame) -> bool:
    if me.organises:
        return game.status != CONFIRMED
    sides = {result.member_id: result.side for result in game.results.all()}
    opposed = me.pk in sides and sides[me.pk] != sides.get(game.entered_by_id)
    return game.status == PENDING and opposed


def may_correct(me: Member, game: ClubGame) -> bool:
    own = game.status == PENDING and game.entered_by_id == me.pk
    return game.table_id is None and (me.organises or own)


def may_strike(me: Member, game: ClubGame) -> bool:
    played = any(result.member_id == me.pk for result in game.results.all())
    return game.status != STRUCK and (me.organises or (game.status == PENDING and played))


def most_points(variant: Variant) -> int:
    """All that one deck can yield, under any house rule."""
    if variant.points:
        return sum(variant.points.values())
    in_pairs = any(option.name == "book" for option in variant.options)
    return len(variant.deck.groups) * (2 if in_pairs else 1)


def _settle(game: ClubGame, by: Member, status: str) -> ClubGame:
    limits.spend(by.user_id)
    lock_ratings()
    game.status = status
    game.save()
    ladder.recount(game.season)
    return game


def _check(
    visit: Visit, variant: Variant, sides: Sequence[Side], played: Sequence[int | None] = ()
) -> None:
    """`played` are those in the game already, who stay in it even if they have left the club."""
    me, players = visit.member(), [member for side in sides for member in side.members]
    sizes = {len(side.members) for side in sides}
    if variant.family == "teams":
        if len(sides) != 2 or not 1 <= min(sizes) <= max(sizes) <= MOST_SEATS // 2:
            detail = _("Choose two teams, each of 1 to %(most)s players.")
            raise Refusal("invalid", detail % {"most": MOST_SEATS // 2})
    elif sizes != {1} or not 2 <= len(sides) <= MOST_SEATS:
        detail = _("Give a score to each of 2 to %(most)s players.")
        raise Refusal("invalid", detail % {"most": MOST_SEATS})
    current = visit.club.members.filter(role__in=CURRENT_ROLES).values_list("pk", flat=True)
    if len(set(players)) < len(players) or not set(players) <= {*current, *played}:
        raise Refusal("invalid", _("Each player must be a member of the club, and named once."))
    if not me.organises and me.pk not in players:
        raise Refusal("not_organiser", _("Only an organiser can enter other people's games."), 403)
    scores = [side.score for side in sides]
    if min(scores) < 0 or not 0 < sum(scores) <= most_points(variant):
        detail = _("In this game the scores add up to between 1 and %(most)s.")
        raise Refusal("invalid", detail % {"most": most_points(variant)})


def _results(game: ClubGame, sides: Sequence[Side]) -> list[ClubResult]:
    scores = [side.score for side in sides]
    at_the_top = Outcome.WIN if scores.count(max(scores)) == 1 else Outcome.TIE
    return [
        ClubResult(
            game=game,
            member_id=member,
            side=number,
            score=side.score,
            outcome=at_the_top if side.score == max(scores) else Outcome.LOSS,
        )
        for number, side in enumerate(sides)
        for member in side.members
    ]
