"""Bounded queues in which requests take turns.

Threads share the interpreter's lock, so two pages at once finish no sooner, and each one more
makes a move wait longer for that lock. A lane therefore runs one request at a time, and starts
another beside it only when that one seems to be waiting for something.
"""

import asyncio
from collections import deque
from collections.abc import AsyncIterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager
from dataclasses import dataclass, field

from games.common import metrics


class Full(Exception):
    """The lane has no room for this request."""


@dataclass
class _Caller:
    seconds: float  # of the lane's time, which decides who is next
    waiting: deque[asyncio.Future[None]] = field(default_factory=deque)
    running: int = 0


class Lane:
    """`threads` run at most, and `room` wait. `patience` is how long a request runs alone."""

    def __init__(self, name: str, threads: int, room: int, patience: float) -> None:
        self.name, self._threads, self._room, self._patience = name, threads, room, patience
        self.executor = ThreadPoolExecutor(threads, thread_name_prefix=name)
        self._callers: dict[str, _Caller] = {}
        self._least_seconds = 0.0
        self.waiting = self.running = 0
        self.abreast = 1  # How many start without waiting for another to be slow.
        self._fresh: dict[asyncio.Future[None], asyncio.TimerHandle] = {}
        metrics.QUEUE_DEPTH.labels(name).set_function(lambda: self.waiting)

    @asynccontextmanager
    async def turn(self, address: str) -> AsyncIterator[None]:
        """Wait to run, or raise `Full`. The caller who has had the least time goes first."""
        loop = asyncio.get_running_loop()
        self._make_room_for(address)
        caller = self._callers.setdefault(address, _Caller(self._least_seconds))
        ticket: asyncio.Future[None] = loop.create_future()
        caller.waiting.append(ticket)
        self.waiting += 1
        self._start_next()
        began = None
        try:
            await asyncio.shield(ticket)
            began = loop.time()
            yield
        finally:
            if not ticket.done():
                caller.waiting.remove(ticket)
                self.waiting -= 1
            elif not ticket.exception():
                caller.seconds += loop.time() - (began or loop.time())
                caller.running -= 1
                self.running -= 1
                self._let_others_start(ticket)
            if not caller.waiting and not caller.running and self._callers.get(address) is caller:
                del self._callers[address]

    def _make_room_for(self, address: str) -> None:
        """Whoever has the most waiting loses their newest, so one address cannot fill the lane."""
        if self.waiting >= self._room:
            longest = max((caller.waiting for caller in self._callers.values()), key=len)
            own = self._callers[address].waiting if address in self._callers else ()
            if len(longest) <= len(own) + 1:
                raise Full
            longest.pop().set_exception(Full())
            self.waiting -= 1

    def _start_next(self) -> None:
        if len(self._fresh) >= self.abreast or not self.waiting or self.running >= self._threads:
            return
        caller = min((c for c in self._callers.values() if c.waiting), key=lambda c: c.seconds)
        self._least_seconds = caller.seconds
        ticket = caller.waiting.popleft()
        self.waiting -= 1
        self.running += 1
        caller.running += 1
        ticket.set_result(None)
        timer = ticket.get_loop().call_later(self._patience, self._let_others_start, ticket)
        self._fresh[ticket] = timer

    def _let_others_start(self, ticket: asyncio.Future[None]) -> None:
        if timer := self._fresh.pop(ticket, None):
            timer.cancel()
        self._start_next()
