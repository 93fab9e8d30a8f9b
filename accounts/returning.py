"""Can this person still come back? Whatever waits for someone, or rests on them, asks here.

An account can unless it is deleted or banned for good. A guest has nothing but one session, so
cannot once they have logged out, been banned for any time, or stayed away until it lapsed.
"""

from collections.abc import Iterable
from datetime import timedelta

from django.utils import timezone

from accounts import session_store
from accounts.credentials import signs_in
from accounts.models import User

#: A session that the secret key does not open is given up this long after its last use. The key
#: may be wrong by mistake, as on a new machine, and a club that was handed on stays so.
WRONG_KEY_GRACE = timedelta(days=14)


def can_come_back(user: User) -> bool:
    return bool(who_can_come_back([user]))


def can_act(user: User) -> bool:
    """They could be here now: they can come back, and have no ban to wait out."""
    return user.is_active and can_come_back(user)


def who_can_come_back(users: Iterable[User]) -> set[int]:
    """Their ids, with one query at most."""
    users = list(users)
    keys = [user.guest_session for user in users if user.is_guest and user.guest_session]
    sessions = {row.pk: row for row in session_store.live(keys)}

    def can(user: User) -> bool:
        if not user.is_active:
            return not (user.is_guest or user.is_deleted) and user.banned_until is not None
        if not user.is_guest or user.guest_session is None:
            return True
        if (session := sessions.get(user.guest_session)) is None:
            return False
        if data := session.get_decoded():
            return signs_in(data, user)
        last_used = session.expire_date - session_store.lifetime()
        return timezone.now() - last_used < WRONG_KEY_GRACE

    return {user.pk for user in users if can(user)}
