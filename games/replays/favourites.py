"""The replays that a person keeps. One that is closed to them drops out, until it opens again."""

from collections.abc import Iterable

from django.db import transaction
from django.db.models import Exists, OuterRef, Prefetch, Q, QuerySet

from accounts.models import User
from games.common.refusals import Refusal
from games.engine.messages import gettext as _
from games.models import (
    CURRENT_ROLES,
    Club,
    Favourite,
    Game,
    Member,
    RecordedSeat,
    Recording,
    Result,
)
from games.replays import archive, recorded

MOST = 1000
CLUB_ONLY = _("A private club’s games can be kept only by its members and by those who played.")


@transaction.atomic
def keep(user: User, game: Game) -> None:
    at_a_club = Club.objects.filter(tables=game.pk).exists()
    by_link = game.private and not (game.recording or at_a_club)
    Favourite.objects.get_or_create(user=user, **_naming(game), defaults={"by_link": by_link})
    if not is_kept(user, game):
        raise Refusal("forbidden", CLUB_ONLY, 403)
    if kept_by(user).count() > MOST:
        detail = _("You can keep %(number)s favourites. Remove one first.", number=MOST)
        raise Refusal("too_many", detail, 409)


def drop(user: User, game: Game) -> None:
    Favourite.objects.filter(user=user, **_naming(game)).delete()


def is_kept(user: User, game: Game) -> bool:
    return kept_by(user).filter(**_naming(game)).exists()


def kept_by(user: User) -> QuerySet[Favourite]:
    """The latest first. A club can go private, and a recorded game can stop being shared."""
    played = Result.objects.filter(game=OuterRef("game"), user=user)
    in_club = Member.objects.filter(
        user=user, role__in=CURRENT_ROLES, club__tables=OuterRef("game")
    )
    shown = recorded.seen_by(user).filter(pk=OuterRef("recording"))
    may_see = Q(game__private=False) | Q(by_link=True) | Exists(played) | Exists(in_club)
    return Favourite.objects.filter(may_see | Exists(shown), user=user).order_by("-added_at", "-pk")


def games_of(favourites: Iterable[Favourite]) -> list[Game]:
    ids = [str(each.game_id or each.recording_id) for each in favourites]
    found = {game.pk: game for game in archive.games_of(ids)}
    seats = Prefetch("seats", RecordedSeat.objects.select_related("user"))
    for each in Recording.objects.filter(pk__in=ids).defer("review").prefetch_related(seats):
        found[each.pk] = recorded.as_game(each, list(each.seats.all()))
    return [found[each] for each in ids if each in found]


def _naming(game: Game) -> dict[str, str]:
    return {"recording_id" if game.recording else "game_id": game.pk}
