"""Requests wait here for a place, so that no visitor can keep another's page waiting."""

import asyncio
import time
from collections import Counter
from collections.abc import AsyncIterator, Hashable, Iterator
from contextlib import AsyncExitStack, asynccontextmanager, contextmanager

from django.core.exceptions import PermissionDenied

from accounts.slow_work import NO_PAGE_IS_RUNNING, Overloaded
from fishsite.server.exchanges import Scope
from games.common import metrics
from games.live import guards

# Threads share the interpreter's lock, so more would finish no sooner, and would each keep
# SQLite's write lock from the moves for longer.
PLACES, PLACES_AN_ADDRESS = 4, 3
ROOM = 2048  # One address may have half of it.
WAIT_SECONDS = 30
# With this many of one request at once, each is followed by a pause: a multiple of its CPU time.
REPEATS, PAUSE = 3, 2


class Semaphores:
    """One for each key, for as long as anyone holds it or waits for it."""

    def __init__(self, value: int) -> None:
        self._value = value
        self._each: dict[Hashable, asyncio.Semaphore] = {}
        self.users: Counter[Hashable] = Counter()

    @asynccontextmanager
    async def of(self, key: Hashable) -> AsyncIterator[None]:
        self.users[key] += 1
        try:
            async with self._each.setdefault(key, asyncio.Semaphore(self._value)):
                yield
        finally:
            self.users[key] -= 1
            if not self.users[key]:
                del self.users[key], self._each[key]


class Queue:
    def __init__(self) -> None:
        self._places, self._running = asyncio.Semaphore(PLACES), 0
        self._by_address, self._by_request = Semaphores(PLACES_AN_ADDRESS), Semaphores(1)
        self._waiting: Counter[str] = Counter()
        metrics.watch(metrics.QUEUE_DEPTH.labels("pages"), self._waiting.total)

    @asynccontextmanager
    async def place(self, scope: Scope) -> AsyncIterator[AsyncExitStack]:
        """Raises `Overloaded`. Close what it yields to give the place up early."""
        headers = guards.headers_of(scope)
        address = _address_of(scope, headers)
        # People behind one router differ in these.
        visitor = address, *map(headers.get, ("cookie", "authorization", "user-agent"))
        request = visitor, scope["path"]
        async with AsyncExitStack() as turn, AsyncExitStack() as place:
            with self._in_line(address):
                async with asyncio.timeout(WAIT_SECONDS):
                    await turn.enter_async_context(self._by_request.of(request))
                    await place.enter_async_context(self._by_address.of(address))
                    await place.enter_async_context(self._places)
            place.enter_context(self._counted())
            began = time.process_time()
            yield place
            await place.aclose()
            if self._by_request.users[request] >= REPEATS:
                await asyncio.sleep(PAUSE * (time.process_time() - began))

    @contextmanager
    def _counted(self) -> Iterator[None]:
        self._running += 1
        NO_PAGE_IS_RUNNING.clear()
        try:
            yield
        finally:
            self._running -= 1
            if not self._running:
                NO_PAGE_IS_RUNNING.set()

    @contextmanager
    def _in_line(self, address: str) -> Iterator[None]:
        if self._waiting.total() >= ROOM or self._waiting[address] >= ROOM / 2:
            raise Overloaded
        self._waiting[address] += 1
        try:
            yield
        except TimeoutError:
            raise Overloaded from None
        finally:
            self._waiting -= Counter([address])


def _address_of(scope: Scope, headers: dict[str, str]) -> str:
    try:
        return guards.address_of(scope, headers)
    except (PermissionDenied, ValueError):  # The view refuses it, if it needs an address.
        return ""
