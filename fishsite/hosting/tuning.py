"""What a process needs in order to hold thousands of sockets."""

import asyncio
import gc
import sys
from contextlib import suppress

from daphne import http_protocol
from django.conf import settings

OPEN_FILES = 65_536
YOUNG_COLLECTION_SECONDS = 0.25
FULL_COLLECTION_SECONDS = 120


class BoundedRequest(http_protocol.WebRequest):  # type: ignore[misc]
    """Keeps just enough of an oversized body for Django to refuse it.

    Daphne has no limit of its own, and reads a whole body into memory before Django sees it.
    """

    def handleContentChunk(self, data: bytes) -> None:  # noqa: N802
        if self.content.tell() <= settings.DATA_UPLOAD_MAX_MEMORY_SIZE:
            super().handleContentChunk(data)


def tune() -> None:
    """Call once, when everything has been imported."""
    http_protocol.WebRequest = BoundedRequest
    allow_many_sockets()
    calm_garbage_collector()


def calm_garbage_collector() -> None:
    """Keep collections short: a full one walks every socket's objects while all tables wait."""
    gc.collect()
    gc.freeze()
    gc.set_threshold(20_000, 20, 2**30)  # Full collections are left to the timer.


def collect_now_and_then() -> None:
    """Call on the event loop."""
    loop = asyncio.get_running_loop()

    def every(seconds: float, generation: int) -> None:
        gc.collect(generation)
        loop.call_later(seconds, every, seconds, generation)

    # Young objects that replace old ones trip no threshold, and would pile up into one long pause.
    every(YOUNG_COLLECTION_SECONDS, 1)
    # A closed socket leaves cycles that only a full collection frees.
    every(FULL_COLLECTION_SECONDS, 2)


def allow_many_sockets() -> None:
    """Raise the limit on open files, often 1,024, as far as the system lets us."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = OPEN_FILES if hard == resource.RLIM_INFINITY else min(hard, OPEN_FILES)
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))
