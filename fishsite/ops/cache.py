"""The cache that holds rate limits for all of a site's processes."""

import logging
import sqlite3
import time
from functools import cache, partialmethod
from typing import Any

from diskcache import DjangoCache
from django.core.cache.backends.base import BaseCache
from django.core.cache.backends.locmem import LocMemCache
from django.core.cache.backends.redis import RedisCache

logger = logging.getLogger(__name__)

TIMEOUT_SECONDS = 1
RETRY_SECONDS = 2


class SharedCache(BaseCache):
    """Redis or a folder, and this process's own memory while Redis is away or the disk is full.

    Limits then count per process, which is better than having none or refusing everybody.
    """

    _retry_at = 0.0

    def __init__(self, location: str, params: dict[str, Any]) -> None:
        super().__init__(params)
        self._location, self._memory = location, LocMemCache(location, params)
        self._failures: tuple[type[Exception], ...] = (OSError, sqlite3.Error)
        if "://" in location:
            from redis import RedisError  # Only a site with Redis has it installed.

            self._failures = (RedisError,)

    def _call(self, method: str, *args: Any, **kwargs: Any) -> Any:
        if time.monotonic() >= SharedCache._retry_at:
            try:
                return getattr(_store(self._location), method)(*args, **kwargs)
            except self._failures as error:
                SharedCache._retry_at = time.monotonic() + RETRY_SECONDS
                logger.warning("Rate limits count per process until their store is back: %s", error)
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
def _store(location: str) -> Any:
    """One a process: Django makes a new cache object for each request."""
    if "://" not in location:
        # The folder does not outlast `serve`, so there is no need to wait for the disk.
        folder = {"SHARDS": 1, "OPTIONS": {"sqlite_synchronous": 0, "sqlite_cache_size": 64}}
        return DjangoCache(f"{location}/cache", folder | {"DATABASE_TIMEOUT": TIMEOUT_SECONDS})
    options = {
        "socket_timeout": TIMEOUT_SECONDS,
        "socket_connect_timeout": TIMEOUT_SECONDS,
        "max_connections": 1000,
    }
    return RedisCache(location, {"OPTIONS": options, "KEY_PREFIX": "fish"})
