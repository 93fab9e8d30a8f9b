"""Following. It is private: nobody is told who follows them."""

from dataclasses import dataclass

from django.db import transaction
from django.db.models import Q
from django.utils.translation import gettext as _

from accounts.models import User
from games.common import blocks
from games.common.people import lock_users
from games.common.refusals import Refusal
from games.models import Follow
from games.online import sightings

MAX_FOLLOWS = 200


@dataclass(frozen=True)
class Friend:
    user: User
    online: bool


def may_follow(follower: User, followed: User) -> bool:
    accounts = follower != followed and follower.has_page and followed.has_page
    return accounts and blocks.may_meet(follower.pk, followed.pk)


@transaction.atomic
def follow(follower: User, followed: User) -> None:
    lock_users(follower.pk, followed.pk)
    if not may_follow(follower, followed):
        raise Refusal("cannot_follow", _("You cannot follow this player."), 403)
    others = follower.follows.exclude(followed=followed).filter(followed__is_active=True)
    if others.count() >= MAX_FOLLOWS:
        detail = _("The most players you can follow is %(limit)s. Stop following someone first.")
        raise Refusal("too_many_follows", detail % {"limit": MAX_FOLLOWS}, 409)
    follower.follows.get_or_create(followed=followed)


def unfollow(follower: User, followed: User) -> None:
    follower.follows.filter(followed=followed).delete()


def part(one: int, other: int) -> None:
    Follow.objects.filter(
        Q(follower=one, followed=other) | Q(follower=other, followed=one)
    ).delete()


def friends_of(user: User) -> list[Friend]:
    """Those online first. One who hides it looks as if they were not."""
    follows = Follow.objects.filter(follower=user, followed__is_active=True)
    followed = [each.followed for each in follows.select_related("followed")]
    if not followed:
        return []
    online = sightings.online_among(each.pk for each in followed if each.shows_online)
    friends = (Friend(each, each.pk in online) for each in followed)
    return sorted(friends, key=lambda friend: (not friend.online, friend.user.username.lower()))
