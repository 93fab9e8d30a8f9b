"""Django behind the lanes.

Its own ASGI handler starts a thread and a database connection for every request, without limit,
and comes back to the event loop between one middleware and the next.
"""

import asyncio
import re
import time
from collections.abc import AsyncIterator, Awaitable, Callable
from io import BytesIO
from typing import Any, cast

from asgiref.sync import ThreadSensitiveContext, sync_to_async
from django.core import signals
from django.core.exceptions import PermissionDenied, RequestAborted
from django.core.handlers.asgi import ASGIHandler, ASGIRequest
from django.db import connection
from django.http import HttpResponseBase, StreamingHttpResponse

from accounts.limits import client_address
from fishsite.ops import errors
from fishsite.server.lanes import Full, Lane
from games.common import metrics

MAX_DOWNLOADS = 32  # Each has a thread, however slowly it is read.

PAGES = Lane("pages", threads=6, room=128, patience=0.5)
# A program's moves, and what must answer however many pages are waiting.
QUICK = Lane("quick", threads=4, room=1024, patience=0.05)
# These two spend their time waiting, for a hash or for a worker.
PASSWORDS = Lane("passwords", threads=2, room=64, patience=0.05)
ANALYSIS = Lane("analysis", threads=16, room=64, patience=0.05)

_QUICK_PATH = re.compile(r"/(static/.*|healthz|metrics|api/v1/tables/\w+/.*)")
_ANALYSIS_PATH = re.compile(r".*/(coach|knowledge|review)/")


def lane_for(path: str, body: bytes) -> Lane:
    if _ANALYSIS_PATH.fullmatch(path):
        return ANALYSIS
    if _QUICK_PATH.fullmatch(path):
        return QUICK
    return PASSWORDS if b"password" in body else PAGES


class Handler(ASGIHandler):
    def __init__(self) -> None:
        self.load_middleware(is_async=False)
        self._downloads = 0

    async def __call__(
        self, scope: Any, receive: Callable[[], Awaitable[Any]], send: Callable[..., Any]
    ) -> None:
        try:
            with await self.read_body(receive) as file:
                body = file.read()
        except RequestAborted:
            return
        request, refusal = self.create_request(scope, BytesIO(body))
        if request is None:
            await self.send_response(cast(HttpResponseBase, refusal), send)
            return
        # The only message still to come is that the caller has gone.
        gone = asyncio.ensure_future(receive())
        answering = asyncio.create_task(self._answer(request, lane_for(request.path, body), send))
        try:
            await asyncio.wait([gone, answering], return_when=asyncio.FIRST_COMPLETED)
        finally:
            gone.cancel()
            if not answering.cancel():
                answering.result()

    async def _answer(self, request: ASGIRequest, lane: Lane, send: Callable[..., Any]) -> None:
        began, address = time.monotonic(), _address_of(request)
        try:
            async with lane.turn(address):
                respond = sync_to_async(
                    self._respond, thread_sensitive=False, executor=lane.executor
                )
                response = await _to_the_end(respond(request))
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

    def _respond(self, request: ASGIRequest) -> HttpResponseBase:
        signals.request_started.send(sender=type(self), scope=request.scope)
        response = self.get_response(request)
        if response.streaming:  # It is closed later, on another thread.
            signals.request_finished.send(sender=type(self))
        else:
            response.close()
        if response.status_code >= 500:
            connection.close()  # It may be broken; this thread's next request opens another.
        return response

    async def _download(
        self, response: StreamingHttpResponse, address: str, send: Callable[..., Any]
    ) -> None:
        response.streaming_content = _a_block_a_turn(aiter(response), address)
        async with ThreadSensitiveContext():  # type: ignore[no-untyped-call]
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
