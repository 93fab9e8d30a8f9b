"""Django behind the lanes.

Its own ASGI handler starts a thread and a database connection for every request, without limit,
and comes back to the event loop between one middleware and the next.
"""

import asyncio
import re
import time
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import ExitStack
from io import BytesIO
from typing import Any, cast

from asgiref.sync import ThreadSensitiveContext, sync_to_async
from django.core.exceptions import PermissionDenied, RequestAborted
from django.core.handlers.asgi import ASGIHandler, ASGIRequest
from django.http import HttpResponseBase, StreamingHttpResponse

from accounts.limits import client_address
from fishsite.ops import errors
from fishsite.server import page_worker
from fishsite.server.delegating import Delegate
from fishsite.server.lanes import Full, Lane
from games.common import metrics
from games.lobby import consumer as lobby

MAX_DOWNLOADS = 32  # Each has a thread, however slowly it is read.

PAGES = Lane("pages", threads=6, room=128, patience=0.5)
# A program's moves, and what must answer however many pages are waiting.
QUICK = Lane("quick", threads=4, room=1024, patience=0.05)
# These two spend their time waiting, for a hash or for a worker.
ACCOUNTS = Lane("accounts", threads=2, room=64, patience=0.05)
ANALYSIS = Lane("analysis", threads=16, room=64, patience=0.05)

_QUICK_PATH = re.compile(r"/(static/.*|healthz|metrics|api/v1/tables/\w+/.*)")
_ANALYSIS_PATH = re.compile(r".*/(coach|knowledge|review)/")
_ACCOUNTS_PATH = re.compile(r"/(accounts/(?!preferences/)|admin/).*")


def lane_for(method: str | None, path: str) -> Lane:
    if _ANALYSIS_PATH.fullmatch(path):
        return ANALYSIS
    if _QUICK_PATH.fullmatch(path):
        return QUICK
    return ACCOUNTS if method == "POST" and _ACCOUNTS_PATH.fullmatch(path) else PAGES


class Handler(ASGIHandler):
    def __init__(self) -> None:
        self.load_middleware(is_async=False)
        self._downloads = 0
        self._delegate = Delegate()

    async def __call__(
        self, scope: Any, receive: Callable[[], Awaitable[Any]], send: Callable[..., Any]
    ) -> None:
        try:
            with await self.read_body(receive) as file:
                body = file.read()
        except RequestAborted:
            return
        scope = scope | {"lobby_changes": lobby.changes_heard()}
        request, refusal = self.create_request(scope, BytesIO(body))
        if request is None:
            await self.send_response(cast(HttpResponseBase, refusal), send)
            return
        # The only message still to come is that the caller has gone.
        gone = asyncio.ensure_future(receive())
        answering = asyncio.create_task(self._answer(request, body, send))
        try:
            await asyncio.wait([gone, answering], return_when=asyncio.FIRST_COMPLETED)
        finally:
            gone.cancel()
            if not answering.cancel():
                answering.result()

    async def _answer(self, request: ASGIRequest, body: bytes, send: Callable[..., Any]) -> None:
        began, address = time.monotonic(), _address_of(request)
        lane = lane_for(request.method, request.path)
        with ExitStack() as afterwards:
            try:
                async with lane.turn(address):
                    response = await _to_the_end(self._respond(request, body, lane, afterwards))
                if response.streaming and self._downloads >= MAX_DOWNLOADS:
                    raise Full
            except Full:
                metrics.REFUSALS.labels("overloaded").inc()
                response = errors.overloaded(request)
            else:
                metrics.REQUEST_SECONDS.labels(lane.name).observe(time.monotonic() - began)
            if isinstance(response, StreamingHttpResponse):
                await self._download(response, address, send)
            else:
                await self.send_response(response, send)

    async def _respond(
        self, request: ASGIRequest, body: bytes, lane: Lane, afterwards: ExitStack
    ) -> HttpResponseBase:
        is_ready = self._delegate.is_ready()
        PAGES.abreast = 2 if is_ready else 1  # So that the worker has its next page at hand.
        if is_ready and lane is PAGES:
            return await self._delegate.respond(request, body, afterwards)
        here = sync_to_async(page_worker.respond, thread_sensitive=False, executor=lane.executor)
        return await here(self, request)

    async def _download(
        self, response: StreamingHttpResponse, address: str, send: Callable[..., Any]
    ) -> None:
        if isinstance(blocks := response.streaming_content, AsyncIterator):
            response.streaming_content = _a_block_a_turn(blocks, address)
        async with ThreadSensitiveContext():
            self._downloads += 1
            try:
                await self.send_response(response, send)
            finally:
                self._downloads -= 1
                await sync_to_async(response.close)()


async def _a_block_a_turn(blocks: AsyncIterator[bytes], address: str) -> AsyncIterator[bytes]:
    while True:
        try:
            async with PAGES.turn(address):
                block = await anext(blocks, None)
        except Full:  # It is too late to refuse.
            await asyncio.sleep(1)
            continue
        if block is None:
            return
        yield block


async def _to_the_end(work: Awaitable[HttpResponseBase]) -> HttpResponseBase:
    """A thread cannot be stopped, so a request keeps its turn even once its caller has gone."""
    running = asyncio.ensure_future(work)
    try:
        return await asyncio.shield(running)
    finally:
        if not running.done():
            await asyncio.wait([running])


def _address_of(request: ASGIRequest) -> str:
    try:
        return client_address(request)
    except (PermissionDenied, ValueError):  # The view refuses it, if it needs an address.
        return ""
