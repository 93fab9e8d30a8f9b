"""Drawing each picture once, and keeping it under the digest of what it shows.

A picture that no preview describes any more cannot be asked for, so nothing has to be withdrawn.
"""

import logging
import sqlite3
from contextlib import suppress
from datetime import timedelta
from functools import cache
from pathlib import Path
from threading import Lock

import diskcache
from django.conf import settings

from accounts import slow_work
from accounts.limits import RateLimit
from games.common import analysis
from games.common.refusals import Refusal
from games.sharing import pictures

logger = logging.getLogger(__name__)

MOST_BYTES = 50 * 1024 * 1024
#: After it was last asked for.
KEPT_FOR = timedelta(days=7)
DRAWINGS_PER_ADDRESS = RateLimit("pictures", 60, 600)
DRAWINGS = RateLimit("all-pictures", 600, 3600)
#: So that a crawler of every move leaves the site's allowance to others.
MOMENTS = RateLimit("moment-pictures", 200, 3600)
MOMENTS_PER_GAME = RateLimit("game-pictures", 20, 3600)
_SECONDS_TO_DRAW = 15

_DISK_FAULTS = (OSError, sqlite3.Error, diskcache.Timeout)
_waiting, _easel = analysis.Semaphore(4), Lock()


def png_of(picture: pictures.Picture, *limits: tuple[RateLimit, str]) -> bytes | None:
    """None if it has yet to be drawn, and the workers are busy or one of the limits is reached."""
    if png := _kept(picture):
        return png
    try:
        with _waiting.take():
            slow_work.step_aside()
            with _easel:  # A link in a group chat is fetched by many at once.
                return _kept(picture) or _draw(picture, *limits, (DRAWINGS, "site"))
    except (Refusal, *analysis.CUT_SHORT):
        return None


def clean_up() -> None:
    if _folder().exists():
        _store(_folder()).expire()


def _draw(picture: pictures.Picture, *limits: tuple[RateLimit, str]) -> bytes | None:
    if any(limit.spend(who) for limit, who in limits):
        return None
    png = analysis.compute(_SECONDS_TO_DRAW, pictures.draw, picture)
    try:
        _store(_folder()).set(picture.digest, png, KEPT_FOR.total_seconds())
    except _DISK_FAULTS as error:
        logger.warning("A preview's picture could not be kept: %s", error)
    return png


def _kept(picture: pictures.Picture) -> bytes | None:
    png: bytes | None = None
    with suppress(*_DISK_FAULTS):
        store = _store(_folder())
        if png := store.get(picture.digest):
            store.touch(picture.digest, KEPT_FOR.total_seconds())
    return png


def _folder() -> Path:
    return Path(settings.DATA_DIR, "previews")


@cache
def _store(folder: Path) -> diskcache.Cache:
    return diskcache.Cache(str(folder), timeout=1, size_limit=MOST_BYTES, sqlite_cache_size=64)
