"""/ws/events/{id}/: the socket of a night's page, or with `?key=` of its projector.

Nothing here reads a night or renders it, and it is the edition that says who may have it.
"""

import asyncio
import time
from collections.abc import Mapping
from contextlib import suppress
from typing import TypeAlias
from urllib.parse import parse_qsl

from games.clubs import access, news
from games.clubs.screens import watching
from games.clubs.screens.watching import Reader, Watch
from games.common.refusals import Refusal
from games.live import guards
from games.live.hub import Listener, check_access, hub
from games.live.notices import Notice
from games.live.sockets import HubConsumer, heartbeat_seconds
from games.models.tables import ID_LENGTH

Markup: TypeAlias = Mapping[str, str]  # by the id of its element

GROUP = "screens"  # It is told nothing. `Screens` listens for all of its sockets.
SHORTEST_PAUSE = 0.05  # So that a burst of changes is written down once.


class NightConsumer(HubConsumer):
    night_id = ""
    reader = Reader("")
    arrived = 0  # An edition with an earlier mark may be older than the page that it would replace.
    frame = ""
    shared: Markup = {}
    own: Markup = {}

    async def enter(self, headers: dict[str, str]) -> None:
        self.night_id = self.scope["url_route"]["kwargs"]["night_id"]
        key = dict(parse_qsl(self.scope["query_string"].decode("latin1"))).get("key", "")
        if not (self.night_id.isalnum() and len(self.night_id) == ID_LENGTH >= len(key)):
            raise access.not_found()
        self.reader = Reader(self.language, projector_key=key)
        # A projector is nobody's, whoever is signed in on its computer.
        await (self.admit if key else super().enter)(headers)

    async def admit(self, headers: dict[str, str]) -> None:
        if self.credential:
            self.reader = Reader(self.language, self.credential.user_id)
        self.listen(GROUP, headers)
        screens.add(self)

    def stop_listening(self) -> None:
        super().stop_listening()
        screens.remove(self)

    async def show(self, frame: str, shared: Markup, changed: Markup, own: Markup) -> None:
        """`changed` is what differs between `shared` and what this socket had."""
        message = {"type": "parts", "frame": frame, "whole": not self.shared}
        parts = {**changed, **_differences(self.own, own)}
        is_news = parts or frame != self.frame
        self.frame, self.shared, self.own = frame, shared, own
        if is_news:
            await self.send_message(message | {"parts": parts})

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        if self.allowance.spend():
            await self.send_message({"type": "heartbeat"})
        else:
            await self.turn_away(Refusal(*guards.TOO_FAST))


class Screens(Listener):
    """The sockets of every night that is being read in this process."""

    def __init__(self) -> None:
        self._sockets: dict[str, set[NightConsumer]] = {}
        self._marks: dict[str, int] = {}
        self._editions: dict[str, Notice] = {}  # yet to be passed on
        self._written: dict[str, Watch] | None = None
        self._wanted = asyncio.Event()
        self._beaten_at = time.monotonic()

    def add(self, socket: NightConsumer) -> None:
        self._sockets.setdefault(socket.night_id, set()).add(socket)
        socket.arrived = self._marks[socket.night_id] = time.monotonic_ns()
        self._wanted.set()

    def remove(self, socket: NightConsumer) -> None:
        others = self._sockets.get(socket.night_id, set())
        others.discard(socket)
        if not others:
            self._sockets.pop(socket.night_id, None)
            self._marks.pop(socket.night_id, None)
        self._wanted.set()

    async def hear(self, notice: Notice) -> None:
        if (night_id := notice["night"]) not in self._sockets:
            return
        if notice["type"] == news.EDITION:
            self._editions[night_id] = notice
        else:
            self._marks[night_id] = time.monotonic_ns()
        self._wanted.set()

    async def run_once(self) -> None:
        hub.join(news.GROUP, self)
        self._wanted.clear()
        await self._write_down()
        while self._editions:
            await self._pass_on(self._editions.popitem()[1])
        if time.monotonic() >= self._beaten_at + heartbeat_seconds():
            await self._beat()
        await asyncio.sleep(SHORTEST_PAUSE)
        with suppress(TimeoutError):
            async with asyncio.timeout(self._beaten_at + heartbeat_seconds() - time.monotonic()):
                await self._wanted.wait()

    async def _write_down(self) -> None:
        watched = {
            night_id: Watch(self._marks[night_id], frozenset(socket.reader for socket in sockets))
            for night_id, sockets in self._sockets.items()
        }
        if watched != self._written:
            await asyncio.to_thread(watching.write, watched)
            self._written = watched

    async def _pass_on(self, edition: Notice) -> None:
        copies = {Reader(*reader): copy for reader, *copy in edition["readers"]}
        # Sockets that had one edition lack the same parts of the next.
        compared: dict[tuple[int, str], tuple[Markup, Markup]] = {}
        for socket in tuple(self._sockets.get(edition["night"], ())):
            if socket.arrived > edition["mark"]:
                continue
            if socket.reader not in copies:
                await socket.turn_away(access.not_found())
                continue
            view, frame, own = copies[socket.reader]
            shared, pair = edition["views"][view], (id(socket.shared), view)
            if pair not in compared:  # It holds the old parts too, so that their id stays theirs.
                compared[pair] = _differences(socket.shared, shared), socket.shared
            await socket.show(frame, shared, compared[pair][0], own)
            await asyncio.sleep(0)  # Moves go between.

    async def _beat(self) -> None:
        self._beaten_at = time.monotonic()
        everyone = [socket for sockets in self._sockets.values() for socket in sockets]
        await check_access(everyone)
        for socket in everyone:
            await socket.send_message({"type": "heartbeat"})


def _differences(old: Markup, new: Markup) -> Markup:
    """A part that has gone is empty."""
    changed = {name: markup for name, markup in new.items() if markup != old.get(name)}
    return dict.fromkeys(old.keys() - new.keys(), "") | changed


screens = Screens()
