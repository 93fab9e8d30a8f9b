"""Who is behind a long-lived connection, and whether they still are."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from django.conf import settings
from django.contrib.auth import HASH_SESSION_KEY, SESSION_KEY
from django.contrib.sessions.models import Session
from django.http import parse_cookie
from django.utils import timezone
from django.utils.crypto import constant_time_compare

from accounts.models import ApiToken, User
from accounts.tokens import BadToken, token_from_header

__all__ = ["BadToken", "Credential", "identify", "revoked"]


@dataclass(frozen=True, slots=True, repr=False)
class Credential:
    """A user, and the session or token that proved it."""

    user_id: int
    session_key: str = ""
    token_id: int | None = None

    def __repr__(self) -> str:
        # A session key is as good as a password, so it stays out of logs and tracebacks.
        return f"Credential(user_id={self.user_id}, token_id={self.token_id})"


def identify(headers: Mapping[str, str]) -> Credential | None:
    """Who sent these headers (names in lower case), or None for a visitor. Raises `BadToken`."""
    if token := token_from_header(headers.get("authorization", "")):
        return Credential(token.user_id, token_id=token.pk)
    key = parse_cookie(headers.get("cookie", "")).get(settings.SESSION_COOKIE_NAME, "")
    data = _live_sessions([key]).get(key, {}) if key.isalnum() else {}
    if SESSION_KEY not in data:
        return None
    user = _active_users([int(data[SESSION_KEY])]).get(int(data[SESSION_KEY]))
    return Credential(user.pk, session_key=key) if user and _signs_in(data, user) else None


def revoked(credentials: Iterable[Credential]) -> set[Credential]:
    """Those that no longer work: logged out, expired, password changed, token revoked, banned."""
    held = set(credentials)
    users = _active_users({each.user_id for each in held})
    sessions = _live_sessions({each.session_key for each in held if each.session_key})
    tokens = ApiToken.objects.only("pk").in_bulk({each.token_id for each in held if each.token_id})

    def works(credential: Credential) -> bool:
        user = users.get(credential.user_id)
        if user is None:
            return False
        if credential.token_id is not None:
            return credential.token_id in tokens
        return _signs_in(sessions.get(credential.session_key, {}), user)

    return {each for each in held if not works(each)}


def _active_users(ids: Iterable[int]) -> dict[int, User]:
    return User.objects.filter(is_active=True).only("password").in_bulk(list(ids))


def _live_sessions(keys: Iterable[str]) -> dict[str, dict[str, Any]]:
    sessions = Session.objects.filter(expire_date__gt=timezone.now()).in_bulk(list(keys))
    return {key: session.get_decoded() for key, session in sessions.items()}


def _signs_in(session: Mapping[str, Any], user: User) -> bool:
    """The checks of `django.contrib.auth.get_user`, which needs a request and may write."""
    return session.get(SESSION_KEY) == str(user.pk) and constant_time_compare(
        session.get(HASH_SESSION_KEY, ""), user.get_session_auth_hash()
    )
