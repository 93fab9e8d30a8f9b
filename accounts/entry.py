"""The ways in that this site leaves open to one visitor: as a guest, by signing up, by logging in.

Whatever offers, promises or refuses one of them asks here. Templates have it as `entry`.
"""

from functools import cached_property
from typing import Any

from django.conf import settings
from django.http import HttpRequest

from accounts import invitations
from accounts.bans import Ban, ban_behind
from accounts.models import User

INVITATION = "invitation"  # The session's key for the code of one.


def takes_guests() -> bool:
    return bool(settings.GUESTS)


def open_to_all() -> bool:
    """Anyone may sign up."""
    return bool(settings.SIGNUP == "open")


def by_invitation() -> bool:
    return bool(settings.SIGNUP == "invitation")


class Entry:
    takes_guests = staticmethod(takes_guests)
    open_to_all = staticmethod(open_to_all)
    by_invitation = staticmethod(by_invitation)

    def __init__(self, request: HttpRequest) -> None:
        """A page that is kept offline has no session, and an early error page no user."""
        self._request = request
        self._session: Any = getattr(request, "session", {})

    @property
    def may_play(self) -> bool:
        """Without logging in first. Those who became guests while they could stay so."""
        return takes_guests() or self._is_logged_in

    @cached_property
    def may_sign_up(self) -> bool:
        if not by_invitation():
            return open_to_all()
        return invitations.with_code(self._session.get(INVITATION, "")).exists()

    @cached_property
    def ban(self) -> Ban | None:
        """Why this browser is logged out, if a ban did it."""
        return None if self._is_logged_in else ban_behind(self._session)

    @property
    def _is_logged_in(self) -> bool:
        return isinstance(getattr(self._request, "user", None), User)


def keep_invitation(request: HttpRequest, code: str) -> None:
    """In the session, so that whoever was invited can look round before signing up."""
    if by_invitation() and invitations.with_code(code).exists():
        request.session[INVITATION] = code


def spend_invitation(request: HttpRequest) -> bool:
    """False if signing up takes an invitation, and this visitor's has no use left."""
    return not by_invitation() or invitations.spend(request.session.get(INVITATION, ""))
