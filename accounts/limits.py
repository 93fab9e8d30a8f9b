"""Rate limits, counted in the cache so that every process shares them."""

import ipaddress
import math
import time
from dataclasses import dataclass

from allauth.account.adapter import get_adapter
from django.core.cache import cache
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render


@dataclass(frozen=True)
class RateLimit:
    """So many uses in a window that opens with the first of them.

    No library fits. `limits` has no store that two processes share without a service, and DRF's,
    allauth's and django-ratelimit's can charge only one use at a time.
    """

    name: str
    uses: int
    seconds: int

    def spend(self, who: str, cost: int = 1) -> int:
        """Count `cost` uses. Returns 0 if they are allowed, else the seconds to wait."""
        now = time.time()
        key = self._key(who)
        closes: float = cache.get_or_set(key, now + self.seconds, self.seconds) or now
        counter = f"{key}:{closes}"
        cache.add(counter, 0, self.seconds)
        try:
            used = cache.incr(counter, cost)
        except ValueError:  # The cache lost the counter, or is down. Play goes on.
            return 0
        return 0 if used <= self.uses else max(1, math.ceil(closes - now))

    def forget(self, who: str) -> None:
        cache.delete(self._key(who))

    def _key(self, who: str) -> str:
        return f"limit:{self.name}:{who}"


def too_many_requests(request: HttpRequest, seconds: int = 60) -> HttpResponse:
    """allauth names no wait, but each of its limits that leads here counts by the minute."""
    response = render(request, "429.html", {"minutes": math.ceil(seconds / 60)}, status=429)
    response["Retry-After"] = seconds
    return response


def client_address(request: HttpRequest) -> str:
    """The caller's address, as far as our own proxies vouch for it. For IPv6, their network."""
    address = ipaddress.ip_address(get_adapter().get_client_ip(request))
    if isinstance(address, ipaddress.IPv6Address):
        return str(address.ipv4_mapped or ipaddress.ip_network((address, 64), strict=False))
    return str(address)
