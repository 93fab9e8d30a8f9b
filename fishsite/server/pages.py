"""Django's WSGI handler behind the queue, on a2wsgi's threads.

Django's ASGI handler would start a thread and open the database anew for every request.
"""

import asyncio
import time
from collections.abc import Iterator
from contextlib import AsyncExitStack, closing
from functools import partial
from typing import Any
from wsgiref.util import FileWrapper

from a2wsgi import WSGIMiddleware
from django.core.handlers.wsgi import WSGIHandler

from accounts import slow_work
from fishsite.server import exchanges
from fishsite.server.exchanges import Application, Message, Receive, Scope, Send
from fishsite.server.queueing import Queue
from games.common import metrics

MAX_DOWNLOADS = 32  # Each keeps a thread, however slowly it is read.
THREADS = 160  # For every place, and for all the slow work that may go on beside them.
_FILE_BLOCK_BYTES = 256 * 1024

_running: set["Exchange"] = set()


def application() -> Application:
    threads: Any = WSGIMiddleware(partial(_respond, WSGIHandler()), THREADS, send_queue_size=3)
    queue = Queue()

    async def answer(scope: Scope, receive: Receive, send: Send) -> None:
        await exchanges.while_caller_waits(receive, Exchange(threads, queue, scope, send).answer)

    return answer


class Exchange:
    def __init__(self, threads: Application, queue: Queue, scope: Scope, send: Send) -> None:
        self._threads, self._queue, self._scope, self._send = threads, queue, scope, send
        self._arrived_at = time.monotonic()
        self._place: AsyncExitStack | None = None
        self.is_wanted, self.is_download = True, False

    async def answer(self, body: bytes) -> None:
        """A thread cannot be stopped, so work that has begun keeps its place until it ends."""
        work = asyncio.create_task(self._work(body))
        try:
            await asyncio.shield(work)
        finally:
            self.is_wanted = False
            if self._place is None:
                work.cancel()

    async def _work(self, body: bytes) -> None:
        async def receive() -> Message:
            return {"type": "http.request", "body": body}

        loop = asyncio.get_running_loop()
        try:
            _running.add(self)
            async with self._queue.place(self._scope) as place:
                self._place = place
                slow_work.GIVE_UP_PLACE.set(
                    lambda: asyncio.run_coroutine_threadsafe(place.aclose(), loop)
                )
                await self._threads(self._scope | {"exchange": self}, receive, self._pass_on)
        except slow_work.Overloaded:
            await exchanges.send_overloaded(self._scope, self._send)
        finally:
            _running.remove(self)

    async def _pass_on(self, message: Message) -> None:
        if message["type"] == "http.response.start" and self._place:
            await self._place.aclose()  # From here on, the pace is the reader's.
            metrics.REQUEST_SECONDS.labels("pages").observe(time.monotonic() - self._arrived_at)
            if message["status"] == 200 and b"content-length" not in dict(message["headers"]):
                self.is_download = sum(each.is_download for each in _running) < MAX_DOWNLOADS
                if not self.is_download:
                    self.is_wanted = False
                    await exchanges.send_overloaded(self._scope, self._send)
        if self.is_wanted:
            await self._send(message)


def _respond(django: WSGIHandler, environ: Any, start_response: Any) -> Iterator[bytes]:
    """a2wsgi would go on making a download that nobody is reading."""
    environ["wsgi.file_wrapper"] = lambda file, _size: FileWrapper(file, _FILE_BLOCK_BYTES)
    exchange: Exchange = environ["asgi.scope"].pop("exchange")
    response: Any = django(environ, start_response)
    with closing(response):
        for block in response:
            yield block
            if not exchange.is_wanted:
                return
