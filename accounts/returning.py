"""Can this person still come back? Whatever waits for someone, or rests on them, asks here.

An account can unless it is deleted or banned for good. A guest has nothing but their sessions, so
cannot once they have been banned for any time, or each device has logged out or lapsed.
"""

from collections import defaultdict
from collections.abc import Iterable
from datetime import timedelta

from django.utils import timezone

from accounts import session_store
from accounts.credentials import signs_in
from accounts.models import GuestSession, User

#: A session that the secret key does not open is given up this long after its last use. The key
#: may be wrong by mistake, as on a new machine, and a club that was handed on stays so.
WRONG_KEY_GRACE = timedelta(days=14)


def can_come_back(user: User) -> bool:
    return bool(who_can_come_back([user]))


def can_act(user: User) -> bool:
    """They could be here now: they can come back, and have no ban to wait out."""
    return user.is_active and can_come_back(user)


def has_another_device(guest: User, session_key: str | None) -> bool:
    others = guest.guest_sessions.exclude(session=session_key).select_related("session")
    return any(_lets_in(each, guest) for each in others)


def who_can_come_back(users: Iterable[User]) -> set[int]:
    """Their ids, with one query at most."""
    users = list(users)
    guests = [user.pk for user in users if user.is_guest and user.is_active]
    devices = defaultdict(list)
    for each in GuestSession.objects.filter(user__in=guests).select_related("session"):
        devices[each.user_id].append(each)

    def can(user: User) -> bool:
        if not user.is_active:
            return not (user.is_guest or user.is_deleted) and user.banned_until is not None
        return user.pk not in devices or any(_lets_in(each, user) for each in devices[user.pk])

    return {user.pk for user in users if can(user)}


def _lets_in(device: GuestSession, guest: User) -> bool:
    session, now = device.session, timezone.now()
    if session is None or session.expire_date <= now:
        return False
    if data := session.get_decoded():
        return signs_in(data, guest)
    last_used = session.expire_date - session_store.lifetime()
    return now - last_used < WRONG_KEY_GRACE
