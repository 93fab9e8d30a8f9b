"""Django's sessions in the database, which last for `SESSION_COOKIE_AGE` after their last use.

`SESSION_SAVE_EVERY_REQUEST` would cost a write a request. This costs one a day, of the expiry
alone, so it can undo nothing that another request stores meanwhile.
"""

from collections.abc import Collection, Iterable
from contextlib import suppress
from datetime import datetime, timedelta
from typing import Any

from django.conf import settings
from django.contrib.auth import SESSION_KEY
from django.contrib.sessions import middleware
from django.contrib.sessions.backends import db
from django.contrib.sessions.models import Session
from django.db import Error, transaction
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.utils import timezone

RENEWED_EVERY = timedelta(days=1)


def lifetime() -> timedelta:
    return timedelta(seconds=settings.SESSION_COOKIE_AGE)


def live(keys: Iterable[str]) -> QuerySet[Session]:
    return Session.objects.filter(pk__in=keys, expire_date__gt=timezone.now())


def due_for_sockets() -> datetime:
    """A socket renews a session that would end before this."""
    return timezone.now() + lifetime() - 2 * RENEWED_EVERY


def renew_for_sockets(keys: Collection[str]) -> None:
    """A socket cannot renew the cookie, so it leaves the session due at the next request."""
    _extend(keys, lifetime() - RENEWED_EVERY)


def _extend(keys: Collection[str], time: timedelta) -> bool:
    if keys:
        with suppress(Error), transaction.atomic():  # A site that cannot write can still be read.
            return bool(live(keys).update(expire_date=timezone.now() + time))
    return False


class SessionStore(db.SessionStore):
    """The class's name is in the signature of every stored session."""

    is_due = False

    def load(self) -> dict[str, Any]:
        row = live([self.session_key or ""]).first()
        if row is None:
            return super().load()
        data = self.decode(row.session_data)
        left = row.expire_date - timezone.now()
        self.is_due = SESSION_KEY in data and left < lifetime() - RENEWED_EVERY
        return data


class SessionMiddleware(middleware.SessionMiddleware):
    """It looks only at a session that the request has read, and so adds no query."""

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        session, key = request.session, request.session.session_key
        is_due = isinstance(session, SessionStore) and session.is_due and not session.modified
        if key and is_due and response.status_code < 500 and _extend([key], lifetime()):
            response.set_cookie(
                settings.SESSION_COOKIE_NAME,
                key,
                max_age=lifetime(),
                domain=settings.SESSION_COOKIE_DOMAIN,
                path=settings.SESSION_COOKIE_PATH,
                secure=settings.SESSION_COOKIE_SECURE,
                httponly=settings.SESSION_COOKIE_HTTPONLY,
                samesite=settings.SESSION_COOKIE_SAMESITE,
            )
        return super().process_response(request, response)
