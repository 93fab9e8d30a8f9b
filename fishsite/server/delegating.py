"""Handing a busy site's pages, downloads and password hashes to worker processes."""

import asyncio
import logging
from collections.abc import AsyncIterator, Callable
from concurrent.futures import Future
from contextlib import ExitStack
from functools import partial
from itertools import count
from typing import TypeVar

from django.core.handlers.asgi import ASGIRequest
from django.http import HttpResponseBase, StreamingHttpResponse

from accounts import hashing
from fishsite.ops import errors
from fishsite.server import page_worker
from games.common.workers import WorkerPool, describe_failure
from games.live import notices, sockets

logger = logging.getLogger(__name__)

T = TypeVar("T")

BUSY_SOCKETS = 30  # A smaller site is spared the workers' memory.
LONGEST_JOB_SECONDS = 60


class Delegate:
    def __init__(self) -> None:
        self._pages = WorkerPool(1, niceness=5)
        self._hashes = WorkerPool(1, niceness=17, one_core=True)
        self._prepared: Future[None] | None = None
        self._numbers = count()

    def is_ready(self) -> bool:
        """The page worker starts when the site first gets busy, and takes some seconds."""
        if self._prepared is None and sockets.number_open() >= BUSY_SOCKETS:
            self._prepared = self._pages.submit(page_worker.prepare)
            hashing.hash_with(partial(self._hashes.submit, seconds=LONGEST_JOB_SECONDS))
        return bool(self._prepared and self._prepared.done() and not self._prepared.exception())

    async def respond(
        self, request: ASGIRequest, body: bytes, afterwards: ExitStack
    ) -> HttpResponseBase:
        """The worker keeps a download until `afterwards` is closed."""
        number = next(self._numbers)
        try:
            made = await self._run(page_worker.make, dict(request.scope), body, number)
        except Exception as error:
            logger.error("The page worker failed: %s", describe_failure(error))
            self._prepared = None
            return errors.server_error(request)
        for notice in made.notices:
            notices.send(notice)
        if not made.is_download:
            return made.response
        afterwards.callback(self._pages.submit, page_worker.forget, number)
        response = StreamingHttpResponse(self._blocks(number))
        response.headers, response.cookies = made.response.headers, made.response.cookies
        return response

    async def _blocks(self, number: int) -> AsyncIterator[bytes]:
        while block := await self._run(page_worker.next_block, number):
            yield block

    async def _run(self, function: Callable[..., T], *args: object) -> T:
        job = self._pages.submit(function, *args, seconds=LONGEST_JOB_SECONDS)
        # Cancelling a job would stop the worker, and with it everyone else's downloads.
        return await asyncio.shield(asyncio.wrap_future(job))
