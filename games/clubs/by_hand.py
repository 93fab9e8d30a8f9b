"""Games played with real cards: entering, confirming and correcting them."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple

from django.db import transaction
from django.utils.translation import gettext as _

from games.clubs import access, ladder, limits, news, recounting
from games.clubs.access import Visit
from games.common.refusals import CHANGED, Refusal
from games.engine import Variant
from games.engine.options import BOOK
from games.models import CURRENT_ROLES, Club, ClubGame, ClubResult, Member, Outcome
from games.tables.inputs import MOST_SEATS

PENDING, CONFIRMED, STRUCK = ClubGame.Status


class Side(NamedTuple):
    """A team, or where each plays for themselves, one player."""

    members: Sequence[int]
    score: int


@transaction.atomic
def enter(
    visit: Visit,
    variant: Variant,
    sides: Sequence[Side],
    pairs: bool | None = None,
    recorded: bool = False,
) -> ClubGame:
    """An organiser's entry counts at once. A player's waits for an opponent or an organiser.

    `pairs` says whether two cards made a book. Left out, the club's house rules say.
    Any member may enter a game that they `recorded`. If they did not play, two sides must confirm.
    """
    visit = access.lock(visit)
    me = visit.member()
    _check(visit, variant, sides, pairs)
    if not recorded:
        _check_own(me, sides)
    limits.spend(me.user_id)
    if ClubGame.objects.filter(entered_by=me, status=PENDING).count() >= limits.MAX_UNCONFIRMED:
        detail = _("You have entered %(limit)s games that nobody has confirmed yet.")
        raise Refusal("too_many_games", detail % {"limit": limits.MAX_UNCONFIRMED}, 409)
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


def correct(
    visit: Visit,
    game_id: int,
    variant: Variant,
    sides: Sequence[Side],
    pairs: bool | None = None,
    seen: object = None,
) -> ClubGame:
    """A game that is struck out stays so."""
    with _changing(visit, game_id, seen) as (visit, game):
        me = visit.member()
        if not may_correct(me, game):
            raise Refusal("not_organiser", _("Only an organiser can correct this game."), 403)
        _check(visit, variant, sides, pairs, played=[r.member_id for r in game.results.all()])
        _check_own(me, sides)
        game.results.all().delete()
        ClubResult.objects.bulk_create(_results(game, sides))
        game.variant, game.revision = variant.name, game.revision + 1
        counts = CONFIRMED if me.organises else PENDING
        _settle(game, me, STRUCK if game.status == STRUCK else counts)
    return game


def confirm(visit: Visit, game_id: int, seen: object = None) -> ClubGame:
    """For an organiser, this also brings back a game that was struck out."""
    with _changing(visit, game_id, seen) as (visit, game):
        me = visit.member()
        if game.status != CONFIRMED:
            if not may_confirm(me, game):
                detail = _("An opponent or an organiser must confirm this game.")
                raise Refusal("not_opponent", detail, 403)
            if me.organises or side_that_agrees(game) is not None:
                _settle(game, me, CONFIRMED)
            else:
                game.agreed_side = _side_of(me.pk, game)
                _settle(game, me, PENDING)
    return game


def strike(visit: Visit, game_id: int, seen: object = None) -> ClubGame:
    """The game stays on record, and counts for nothing."""
    with _changing(visit, game_id, seen) as (visit, game):
        me = visit.member()
        if game.status != STRUCK:
            if not may_strike(me, game):
                detail = _("Only an organiser can strike out this game.")
                raise Refusal("not_organiser", detail, 403)
            _settle(game, me, STRUCK)
    return game


def state(game: ClubGame) -> object:
    """Pass it as `seen`, and a change is refused if another has come first."""
    return game.revision, game.status


def find(visit: Visit, game_id: int) -> ClubGame:
    games = ClubGame.objects.filter(season__club=visit.club).select_related("season")
    if game := games.prefetch_related("results").filter(pk=game_id).first():
        return game
    raise Refusal("not_found", _("The club has no such game."), 404)


def may_confirm(me: Member, game: ClubGame) -> bool:
    if me.organises:
        return game.status != CONFIRMED
    return game.status == PENDING and _side_of(me.pk, game) not in (None, side_that_agrees(game))


def side_that_agrees(game: ClubGame) -> int | None:
    """Of a game that waits. A scorer who did not play speaks for neither."""
    entered_for = _side_of(game.entered_by_id, game)
    return game.agreed_side if entered_for is None else entered_for


def may_correct(me: Member, game: ClubGame) -> bool:
    own = game.status == PENDING and game.entered_by_id == me.pk
    played = _side_of(me.pk, game) is not None
    return game.table_id is None and (me.organises or (own and played))


def may_strike(me: Member, game: ClubGame) -> bool:
    took_part = game.entered_by_id == me.pk or _side_of(me.pk, game) is not None
    return game.status != STRUCK and (me.organises or (game.status == PENDING and took_part))


def most_points(variant: Variant, pairs: bool) -> int:
    """All that one deck can yield."""
    if variant.points:
        return sum(variant.points.values())
    return len(variant.deck.groups) * (2 if pairs and has_pairs(variant) else 1)


def has_pairs(variant: Variant) -> bool:
    return BOOK in variant.options


def plays_pairs(club: Club) -> bool:
    return bool(club.house_rules["options"].get(BOOK.name) == 2)


def _side_of(member_id: int | None, game: ClubGame) -> int | None:
    return next((r.side for r in game.results.all() if r.member_id == member_id), None)


@contextmanager
def _changing(visit: Visit, game_id: int, seen: object) -> Iterator[tuple[Visit, ClubGame]]:
    """The club is locked for the change, and let go before any recount."""
    with transaction.atomic():
        visit = access.lock(visit)
        game = find(visit, game_id)
        if seen not in (None, state(game)):
            raise Refusal(*CHANGED)
        yield visit, game
    if game.turn and visit.member().organises:
        recounting.catch_up(game.season_id)


def _settle(game: ClubGame, by: Member, status: str) -> None:
    """Only a game that has counted before needs a recount, and only organisers can change one."""
    limits.spend(by.user_id)
    matters = CONFIRMED in (game.status, status)
    game.status = status
    game.save()
    if matters and game.turn:
        recounting.ask_for(game.season_id)
    elif matters:
        results = list(ClubResult.objects.filter(game=game))
        ladder.count_next(game, results)
        ClubResult.objects.bulk_update(results, ["change"])
    if game.table and game.table.round:
        news.changed(game.table.round.night_id)


def _check(
    visit: Visit,
    variant: Variant,
    sides: Sequence[Side],
    pairs: bool | None,
    played: Sequence[int | None] = (),
) -> None:
    """`played` are those in the game already, who stay in it even if they have left the club."""
    players = [member for side in sides for member in side.members]
    sizes = {len(side.members) for side in sides}
    if variant.family == "teams":
        if len(sides) != 2 or len(sizes) > 1 or not 1 <= max(sizes) <= MOST_SEATS // 2:
            detail = _("Choose two teams of the same size, with up to %(most)s players in each.")
            raise Refusal("invalid", detail % {"most": MOST_SEATS // 2})
    elif sizes != {1} or not 2 <= len(sides) <= MOST_SEATS:
        detail = _("Give a score to each of 2 to %(most)s players.")
        raise Refusal("invalid", detail % {"most": MOST_SEATS})
    named = visit.club.members.filter(pk__in=players, role__in=CURRENT_ROLES)
    current = named.values_list("pk", flat=True)
    if len(set(players)) < len(players) or not set(players) <= {*current, *played}:
        raise Refusal("invalid", _("Each player must be a member of the club, and named once."))
    scores = [side.score for side in sides]
    most = most_points(variant, plays_pairs(visit.club) if pairs is None else pairs)
    if min(scores) < 0 or not 0 < sum(scores) <= most:
        detail = _("In this game the scores add up to between 1 and %(most)s.")
        raise Refusal("invalid", detail % {"most": most})


def _check_own(me: Member, sides: Sequence[Side]) -> None:
    if not me.organises and not any(me.pk in side.members for side in sides):
        raise Refusal("not_organiser", _("Only an organiser can enter other people's games."), 403)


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
