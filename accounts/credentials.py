"""Who is behind a long-lived connection, and whether they still are."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, cast

from django.conf import settings
from django.contrib.auth import HASH_SESSION_KEY, SESSION_KEY
from django.contrib.sessions.models import Session
from django.db import connection
from django.db.models import Model, QuerySet
from django.http import parse_cookie
from django.utils.crypto import constant_time_compare

from accounts import session_store
from accounts.bans import Ban, ban_behind
from accounts.devices import browser_key, token_key
from accounts.models import ApiToken, User
from accounts.tokens import BadToken, token_from_header


@dataclass(frozen=True, slots=True, repr=False)
class Credential:
    """A user, and the session or token that proved it."""

    user_id: int
    session_key: str = ""
    token_id: int | None = None
    password_hash: str = ""  # as it was when the session was checked
    session_epoch: int = 0  # likewise
    browser: str = ""

    @property
    def device(self) -> str:
        return self.browser if self.token_id is None else token_key(self.token_id)

    def __repr__(self) -> str:
        # A session key is as good as a password, so it stays out of logs and tracebacks.
        return f"Credential(user_id={self.user_id}, token_id={self.token_id})"


def identify_all(requests: Sequence[Mapping[str, str]]) -> list[Credential | BadToken | None]:
    """Who sent each set of headers (names in lower case), in two queries. None is a visitor."""
    cookies = [parse_cookie(headers.get("cookie", "")) for headers in requests]
    keys = [cookie.get(settings.SESSION_COOKIE_NAME, "") for cookie in cookies]
    rows = session_store.live(set(filter(str.isalnum, keys)))
    sessions = {row.pk: row.get_decoded() for row in rows}
    due = session_store.due_for_sockets()
    session_store.renew_for_sockets([row.pk for row in rows if row.expire_date < due])
    ids = {data[SESSION_KEY] for data in sessions.values() if SESSION_KEY in data}
    users = {str(user.pk): user for user in _active_users(ids)}

    def identified(
        headers: Mapping[str, str], key: str, browser: str
    ) -> Credential | BadToken | None:
        try:
            if token := token_from_header(headers.get("authorization", "")):
                return Credential(token.user_id, token_id=token.pk)
        except BadToken as error:
            return error
        data = sessions.get(key, {})
        user = users.get(data.get(SESSION_KEY, ""))
        if user is None or not signs_in(data, user):
            return None
        return Credential(
            user.pk,
            session_key=key,
            password_hash=user.password,
            session_epoch=user.session_epoch,
            browser=browser,
        )

    return list(map(identified, requests, keys, map(browser_key, cookies)))


def ban_behind_cookie(headers: Mapping[str, str]) -> Ban | None:
    """For headers that sign nobody in."""
    key = parse_cookie(headers.get("cookie", "")).get(settings.SESSION_COOKIE_NAME, "")
    session = session_store.live({key}).first() if key.isalnum() else None
    return ban_behind(session.get_decoded()) if session else None


def revoked(credentials: Iterable[Credential]) -> set[Credential]:
    """Those that no longer work: logged out, expired, password changed, token revoked, banned.

    A session is not decoded again: Django gives it a new key whenever its user changes.
    """
    held = set(credentials)
    users = _rows(User, "id, password, session_epoch", {each.user_id for each in held}, "is_active")
    proofs = {row[0]: row[1:] for row in users}
    keys = {each.session_key for each in held if each.session_key}
    sessions = _kept_alive(keys)
    ids = {each.token_id for each in held if each.token_id}
    tokens = {pk for (pk,) in _rows(ApiToken, "id", ids)}

    def works(credential: Credential) -> bool:
        proof = proofs.get(credential.user_id)
        if credential.token_id is not None:
            return proof is not None and credential.token_id in tokens
        unchanged = proof == (credential.password_hash, credential.session_epoch)
        return unchanged and credential.session_key in sessions

    return {each for each in held if not works(each)}


def _kept_alive(keys: set[str]) -> set[str]:
    """The sessions that have not ended. An open socket is use, so any that are due are renewed."""
    due = connection.ops.adapt_datetimefield_value(session_store.due_for_sockets())
    fresh = {key for (key,) in _rows(Session, "session_key", keys, "expire_date > %s", due)}
    if fresh == keys:
        return keys
    older = set(session_store.live(keys - fresh).values_list("pk", flat=True))
    session_store.renew_for_sockets(older)
    return fresh | older


def _rows(
    model: type[Model], columns: str, keys: Collection[object], where: str = "true", *values: object
) -> list[Any]:
    """In plain SQL, since every socket is checked at every heartbeat."""
    if not keys:
        return []
    meta, marks = model._meta, ", ".join(["%s"] * len(keys))
    query = f"SELECT {columns} FROM {meta.db_table} WHERE {meta.pk.column} IN ({marks}) AND {where}"
    with connection.cursor() as cursor:
        cursor.execute(query, cast(Any, [*keys, *values]))
        return list(cursor.fetchall())


def _active_users(ids: Iterable[int]) -> QuerySet[User]:
    return User.objects.filter(pk__in=ids, is_active=True).only("password", "session_epoch")


def signs_in(session: Mapping[str, Any], user: User) -> bool:
    """The checks of `django.contrib.auth.get_user`, which needs a request and may write."""
    return constant_time_compare(session.get(HASH_SESSION_KEY, ""), user.get_session_auth_hash())
