"""Challenges' banners, and what a change to an account means for its follows and challenges."""

from collections.abc import Iterable

from django.db.models import F, Q
from django.dispatch import receiver

from accounts import signals
from accounts.models import User
from games.common.exports import ndjson_files
from games.friends import banners, challenges
from games.models import Challenge, Follow
from games.online.banners import sources

sources.append(banners.banners_for)


@receiver(signals.account_closed)
def withdraw_challenges(user_id: int, **_: object) -> None:
    challenges.withdraw_all(challenges.of(user_id))


@receiver(signals.account_deleted)
def erase(user_id: int, **_: object) -> None:
    withdraw_challenges(user_id)
    Challenge.objects.filter(challenges.of(user_id)).delete()
    Follow.objects.filter(Q(follower=user_id) | Q(followed=user_id)).delete()


@receiver(signals.export_requested)
def files_of(user: User, **_: object) -> dict[str, Iterable[str]]:
    follows = user.follows.values("id", player=F("followed__username"))
    both_ways = Challenge.objects.filter(challenges.of(user.pk)).values(
        *("id", "variant", "rated", "turn_seconds", "state", "table", "made_at"),
        by=F("challenger__username"),
        to=F("opponent__username"),
    )
    return ndjson_files({"following": follows, "challenges": both_ways})
