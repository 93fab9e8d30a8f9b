"""/ws/online/ for a page that asks for the featured game. Nothing here reads or renders one."""

import asyncio
import time
from collections import deque
from math import ceil

import orjson

from accounts.credentials import Credential
from games.featured import audience
from games.featured.audience import Audience
from games.live.hub import hub
from games.live.notices import Notice
from games.matchmaking.consumer import CountsConsumer

#: A crowd is told in so many parts, with a rest after each, so that no move waits for all of it.
PARTS = 100
REST_SECONDS = 0.002
SHORTEST_PAUSE = 0.1  # So that a crowd arriving is written down once.


class FeaturedConsumer(CountsConsumer):
    arrived = 0  # An edition with an earlier mark may be of a table that is no longer public.
    _show = _introduction = _latest = ""

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        await super().receive(text_data, bytes_data)
        try:
            message = orjson.loads(text_data or "")
        except orjson.JSONDecodeError:
            return
        match message:
            case {"type": "watch", "on": True} if self.group and not self.closed:
                self._show = self._introduction = self._latest = ""
                viewers.add(self)
            case {"type": "watch", "on": False}:
                viewers.remove(self)

    def stop_listening(self) -> None:
        super().stop_listening()
        viewers.remove(self)

    async def show(self, edition: Notice) -> None:
        moves, introduction = edition["moves"], edition["introductions"][self.language]
        if edition["show"] != self._show or (not moves and edition["latest"] != self._latest):
            moves = [edition["latest"]]
        texts = moves if introduction == self._introduction else [introduction, *moves]
        self._show, self._introduction = edition["show"], introduction
        self._latest = edition["latest"]
        for text in texts:
            await self.send_text(text)


class Viewers:
    """The sockets in this process that have asked for the featured game."""

    credential: Credential | None = None
    language = ""

    def __init__(self) -> None:
        self._sockets: set[FeaturedConsumer] = set()
        self._editions: deque[Notice] = deque(maxlen=4)  # A board that misses a move catches up.
        self._mark = 0
        self._written: Audience | None = None
        self._wanted = asyncio.Event()

    def add(self, socket: FeaturedConsumer) -> None:
        self._sockets.add(socket)
        socket.arrived = self._mark = time.monotonic_ns()
        self._wanted.set()

    def remove(self, socket: FeaturedConsumer) -> None:
        if socket in self._sockets:
            self._sockets.remove(socket)
            self._wanted.set()

    async def hear(self, notice: Notice) -> None:
        self._editions.append(notice)
        self._wanted.set()

    async def lose_access(self) -> None:
        """It has none to lose."""

    async def run_once(self) -> None:
        hub.join(audience.GROUP, self)
        self._wanted.clear()
        watching = Audience(self._mark, frozenset(socket.language for socket in self._sockets))
        if watching != self._written:
            await asyncio.to_thread(audience.write, watching)
            self._written = watching
        if self._editions:
            await self._pass_on(self._editions.popleft())
        await asyncio.sleep(SHORTEST_PAUSE)
        if not self._editions:
            await self._wanted.wait()

    async def _pass_on(self, edition: Notice) -> None:
        sockets = tuple(self._sockets)
        for number, socket in enumerate(sockets, 1):
            if socket in self._sockets and socket.arrived <= edition["mark"]:
                await socket.show(edition)
            if number % ceil(len(sockets) / PARTS) == 0:
                await asyncio.sleep(REST_SECONDS)


viewers = Viewers()
