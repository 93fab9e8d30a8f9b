"""The cache that holds rate limits when several processes serve one site."""

import logging
import time
from functools import cache, partialmethod
from typing import Any

from django.core.cache.backends.base import BaseCache
from django.core.cache.backends.locmem import LocMemCache
from django.core.cache.backends.redis import RedisCache
from redis import RedisError

logger = logging.getLogger(__name__)

TIMEOUT_SECONDS = 1
RETRY_SECONDS = 2


class SharedCache(BaseCache):
    """Redis, and this process's own memory while Redis is away.

    Limits then count per process, which is better than having none or refusing everybody.
    """

    _retry_at = 0.0

    def __init__(self, url: str, params: dict[str, Any]) -> None:
        super().__init__(params)
        self._redis = _redis_cache(url)
        self._memory = LocMemCache(url, params)

    def _call(self, method: str, *args: Any, **kwargs: Any) -> Any:
        if time.monotonic() >= SharedCache._retry_at:
            try:
                return getattr(self._redis, method)(*args, **kwargs)
            except RedisError as error:
                SharedCache._retry_at = time.monotonic() + RETRY_SECONDS
                logger.warning("Rate limits count per process until Redis is back: %s", error)
        return getattr(self._memory, method)(*args, **kwargs)

    # BaseCache builds the rest from these.
    add = partialmethod(_call, "add")
    get = partialmethod(_call, "get")
    set = partialmethod(_call, "set")
    incr = partialmethod(_call, "incr")
    touch = partialmethod(_call, "touch")
    delete = partialmethod(_call, "delete")
    clear = partialmethod(_call, "clear")


@cache
def _redis_cache(url: str) -> RedisCache:
    """One pool a process. Under ASGI, Django makes a new cache object for each request."""
    options = {
        "socket_timeout": TIMEOUT_SECONDS,
        "socket_connect_timeout": TIMEOUT_SECONDS,
        "max_connections": 1000,
    }
    return RedisCache(url, {"OPTIONS": options, "KEY_PREFIX": "fish"})
