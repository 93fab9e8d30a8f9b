"""Keeps a guest logged in through signing up, even if the answer never reaches their browser.

The new password would end the guest's session, and its successor's key is only in that answer.
So the old key goes on working until the browser shows that it has the new one.
"""

from collections.abc import Callable

from django.conf import settings
from django.contrib.auth import HASH_SESSION_KEY, SESSION_KEY
from django.contrib.sessions.backends.base import SessionBase
from django.http import HttpRequest, HttpResponseBase

from accounts.models import User
from accounts.signals import revoke_access

_OLD_KEY = "key_before_signing_up"


def carry_over(request: HttpRequest, user: User) -> None:
    """Call this in the transaction that stores the guest's password."""
    session = request.session
    session[HASH_SESSION_KEY] = user.get_session_auth_hash()
    session.save()
    session[_OLD_KEY] = session.session_key
    session.create()
    user.guest_sessions.all().delete()


def drop_old_key(session: SessionBase) -> None:
    """Whoever else had the guest's cookie must not keep the account."""
    if old := session.pop(_OLD_KEY, ""):
        session.delete(old)
        revoke_access(int(session[SESSION_KEY]))


def end_old_session(
    get_response: Callable[[HttpRequest], HttpResponseBase],
) -> Callable[[HttpRequest], HttpResponseBase]:
    """Middleware. It looks only at a session that the view has read, and so adds no query."""

    def middleware(request: HttpRequest) -> HttpResponseBase:
        response, session = get_response(request), request.session
        sent_key = request.COOKIES.get(settings.SESSION_COOKIE_NAME, "")
        if session.accessed and response.status_code < 500 and sent_key == session.session_key:
            drop_old_key(session)
        return response

    return middleware
