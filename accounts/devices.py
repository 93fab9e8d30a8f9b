"""Telling one account's devices apart. A device is a browser, or an API token.

A browser's session key changes when it logs in, signs up or sets a password, so its name is kept
in a cookie of its own. That lets nobody in: it only chooses among one account's seats.
"""

from collections.abc import Callable, Mapping
from hashlib import blake2s

from django.conf import settings
from django.http import HttpRequest, HttpResponseBase

from accounts.models import ApiToken

COOKIE = "device"
DEVICE_LENGTH = 12


def token_key(token_id: int) -> str:
    return _digest(f"token {token_id}")


def browser_key(cookies: Mapping[str, str], new_session_key: str | None = None) -> str:
    """It may be stored, since neither cookie can be worked out from it."""
    name = _name(cookies, new_session_key)
    return name and _digest(f"browser {name}")


def device_of(request: HttpRequest) -> str:
    token = getattr(request, "auth", None)
    if isinstance(token, ApiToken):
        return token_key(token.pk)
    return browser_key(request.COOKIES, request.session.session_key)


def name_browser(
    get_response: Callable[[HttpRequest], HttpResponseBase],
) -> Callable[[HttpRequest], HttpResponseBase]:
    """Middleware, outside the session's. It sets the cookie when the session's is set or ended."""

    def middleware(request: HttpRequest) -> HttpResponseBase:
        response = get_response(request)
        is_due = settings.SESSION_COOKIE_NAME in response.cookies
        if is_due and (name := _name(request.COOKIES, request.session.session_key)):
            response.set_cookie(
                COOKIE,
                name,
                max_age=2 * settings.SESSION_COOKIE_AGE,  # It must outlast a session that runs out.
                secure=settings.SESSION_COOKIE_SECURE,
                httponly=True,
                samesite="Lax",
            )
        return response

    return middleware


def _name(cookies: Mapping[str, str], new_session_key: str | None) -> str:
    """It comes from the first session, so it is the same before the cookie arrives and after."""
    name = cookies.get(COOKIE, "")
    if len(name) == DEVICE_LENGTH and name.isascii() and name.isalnum():
        return name
    session_key = cookies.get(settings.SESSION_COOKIE_NAME) or new_session_key
    return _digest(session_key) if session_key else ""


def _digest(text: str) -> str:
    return blake2s(text.encode(errors="replace"), digest_size=DEVICE_LENGTH // 2).hexdigest()
