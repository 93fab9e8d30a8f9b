"""What a socket must satisfy to open, and to stay open."""

import time
from collections import Counter
from collections.abc import Callable, Mapping
from typing import Any
from urllib.parse import urlsplit

from django.conf import settings
from django.http import HttpRequest
from django.utils.functional import lazy

from accounts.bans import Ban
from accounts.limits import client_address
from accounts.tokens import BadToken
from games.common.refusals import Reason, Refusal
from games.engine.messages import gettext as _

MAX_MESSAGE_BYTES = 4096
MESSAGES_A_SECOND = 30
MESSAGE_BURST = 200
MAX_VISITOR_SOCKETS = 100
MAX_SOCKETS = 10_000  # In one process.

WRONG_ORIGIN = Reason("wrong_origin", _("This page belongs to another site."), 403)
BAD_CREDENTIALS = Reason("not_signed_in", _("You are no longer logged in. Log in again."), 401)
TOO_FAST = Reason("too_fast", _("That is too many messages at once. Wait a moment."), 429)
TOO_LARGE = Reason(
    "too_large", _("A message may have %(most)s bytes at most.", most=MAX_MESSAGE_BYTES), 413
)
TOO_MANY = Reason("too_many_sockets", _("Too many pages are open here. Close some first."), 429)


_said_when_read = lazy(str, str)  # In the language of the socket that it is sent to.


def bad_token(error: BadToken) -> Refusal:
    return Refusal("bad_token", _said_when_read(error), 401)


def signed_out(ban: Ban | None) -> Refusal:
    return Refusal("banned", _said_when_read(ban), 401) if ban else Refusal(*BAD_CREDENTIALS)


def headers_of(scope: Mapping[str, Any]) -> dict[str, str]:
    return {name.decode("latin1"): value.decode("latin1") for name, value in scope["headers"]}


def check_origin(headers: Mapping[str, str]) -> None:
    """Browsers send cookies from any page, but always say which. Programs send no origin.

    Channels' own validator would refuse programs, and accept any port.
    """
    origin = headers.get("origin")
    if origin is None or origin in settings.CSRF_TRUSTED_ORIGINS:
        return
    try:
        same_site = urlsplit(origin).netloc.lower() == headers.get("host", "?").lower()
    except ValueError:
        same_site = False
    if not same_site:
        raise Refusal(*WRONG_ORIGIN)


def address_of(scope: Mapping[str, Any], headers: Mapping[str, str]) -> str:
    request = HttpRequest()
    request.META["REMOTE_ADDR"] = (scope.get("client") or ["127.0.0.1"])[0]
    if "x-forwarded-for" in headers:
        request.META["HTTP_X_FORWARDED_FOR"] = headers["x-forwarded-for"]
    return client_address(request)


class SocketCounts:
    """Counts, in this process, the sockets of each address or account."""

    def __init__(self) -> None:
        self._open: Counter[str] = Counter()

    def take(self, owner: str) -> None:
        if self._open[owner] >= MAX_VISITOR_SOCKETS:
            raise Refusal(*TOO_MANY)
        self._open[owner] += 1

    def give_back(self, owner: str) -> None:
        self._open[owner] -= 1
        if not self._open[owner]:
            del self._open[owner]


class Allowance:
    """A token bucket. Refused messages are charged too, so that a flood runs it into debt."""

    def __init__(self, clock: Callable[[], float] = time.monotonic, bursts: int = 1) -> None:
        self._clock, self._most = clock, bursts * MESSAGE_BURST
        self._left, self._at = float(self._most), clock()

    def spend(self, cost: int = 1) -> bool:
        now = self._clock()
        self._left = min(self._most, self._left + (now - self._at) * MESSAGES_A_SECOND) - cost
        self._at = now
        return self._left >= 0

    @property
    def flooded(self) -> bool:
        return self._left < -MESSAGE_BURST
