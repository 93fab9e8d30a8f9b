"""The phones in the room, and when each first shows each game as over."""

import asyncio
import gzip
import re
import time
from collections.abc import Sequence
from itertools import cycle

from django.conf import settings

from benchmarks.load.client import Message, Socket
from benchmarks.load.servers import Servers
from benchmarks.night.seeding import LastMove, Tournament

PATIENCE_SECONDS = 60
AT_THE_DOOR = 25  # So many open the page together, before anything is measured.
# A table's link, and then the plain badge that only a finished game has.
_OVER = re.compile(r'/tables/(\w+)/" id="table-\d+">[^<]*</a></h3><span class="badge">')


class Phone:
    def __init__(self, port: int, night_id: str, session: str, language: str) -> None:
        self._port, self._night_id, self._session, self._language = (
            port,
            night_id,
            session,
            language,
        )
        self.opened_at = 0.0
        self.saw_over: dict[str, float] = {}
        self.characters = 0
        self.connected = asyncio.Event()
        self.sockets: list[Socket] = []

    async def open(self, query: str = "") -> None:
        """As a browser does: the page, and then its two sockets."""
        self.opened_at = time.monotonic()
        if not query:
            self._read(await self._fetch(f"/events/{self._night_id}/"))
            self.sockets.append(await Socket.open(self._port, "/ws/me/", self._session, len))
        path = f"/ws/events/{self._night_id}/?language={self._language}{query}"
        self.sockets.append(await Socket.open(self._port, path, self._session, self._hear))
        await self.connected.wait()

    async def _fetch(self, path: str) -> str:
        reader, writer = await asyncio.open_connection("127.0.0.1", self._port)
        writer.write(
            f"GET {path} HTTP/1.0\r\nHost: 127.0.0.1\r\nCookie: sessionid={self._session}\r\n"
            f"Accept-Language: {self._language}\r\nAccept-Encoding: gzip\r\n\r\n".encode()
        )
        head, _, body = (await reader.read()).partition(b"\r\n\r\n")
        writer.close()
        if head.split()[1] == b"503":  # The server is full, and its page asks again by itself.
            await asyncio.sleep(5)
            return await self._fetch(path)
        assert head.split()[1] == b"200", head
        return gzip.decompress(body).decode()

    def _hear(self, message: Message) -> None:
        if message["type"] == "parts":
            self.connected.set()
            self._read("".join(message["parts"].values()))

    def _read(self, markup: str) -> None:
        self.characters += len(markup)
        for table_id in _OVER.findall(markup):
            self.saw_over.setdefault(table_id, time.monotonic())


class Room:
    def __init__(self, servers: Servers, tournament: Tournament, arriving: bool) -> None:
        self._servers, self._tournament, self._arriving = servers, tournament, arriving
        self._port, languages = servers.ports[0], cycle(dict(settings.LANGUAGES))
        self._phones = {
            user_id: Phone(self._port, tournament.night.pk, session, next(languages))
            for user_id, session in tournament.sessions.items()
        }
        self._ended_at: dict[str, float] = {}
        self._move_seconds: list[float] = []

    async def end_the_round(self, last_moves: Sequence[LastMove], seconds: float) -> str:
        night = self._tournament.night
        projector = Phone(self._port, night.pk, "", "en")
        await projector.open(f"&key={night.projector_key}")
        early = [self._tournament.organiser.pk] if self._arriving else list(self._phones)
        async with asyncio.timeout(PATIENCE_SECONDS):
            for at in range(0, len(early), AT_THE_DOOR):
                some = early[at : at + AT_THE_DOOR]
                await asyncio.gather(*(self._phones[user_id].open() for user_id in some))
            seated = await asyncio.gather(*map(self._sit_down, last_moves))
        await asyncio.sleep(2)
        for phone in self._phones.values():
            phone.characters = 0
        began, cpu = time.monotonic(), self._servers.cpu_seconds()
        async with asyncio.timeout(seconds + PATIENCE_SECONDS):
            await asyncio.gather(
                *(
                    self._end(last, *at_table, began + seconds * number / len(last_moves))
                    for number, (last, at_table) in enumerate(zip(last_moves, seated, strict=True))
                )
            )
            while any(len(p.saw_over) < len(last_moves) for p in self._phones.values()):  # noqa: ASYNC110
                await asyncio.sleep(0.02)
        cores = (self._servers.cpu_seconds() - cpu) / (time.monotonic() - began)
        return self._report(cores)

    async def _sit_down(self, last: LastMove) -> tuple[Socket, asyncio.Queue[Message]]:
        heard: asyncio.Queue[Message] = asyncio.Queue()
        path, session = (
            f"/ws/tables/{last.move.table_id}/",
            self._tournament.sessions[last.move.user_id or 0],
        )
        socket = await Socket.open(self._port, path, session, heard.put_nowait)
        while (await heard.get())["type"] != "view":
            pass
        return socket, heard

    async def _end(
        self, last: LastMove, socket: Socket, heard: asyncio.Queue[Message], at: float
    ) -> None:
        await asyncio.sleep(at - time.monotonic())
        self._ended_at[last.move.table_id] = sent_at = time.monotonic()
        socket.send({"type": "action", "seq": last.move.seq, "action": last.move.action, "ref": 1})
        while "ref" not in (answer := await heard.get()):
            pass
        assert answer["type"] != "error", answer
        self._move_seconds.append(time.monotonic() - sent_at)
        if self._arriving:
            socket.transport.close()
            await asyncio.gather(*(self._phones[user_id].open() for user_id in last.players))

    def _report(self, cores: float) -> str:
        phones = self._phones.values()
        lags = sorted(
            seen_at - max(self._ended_at[table_id], phone.opened_at)
            for phone in phones
            for table_id, seen_at in phone.saw_over.items()
        )
        kilobytes = sum(phone.characters for phone in phones) / len(phones) / 1000
        return (
            f"{len(phones)} phones showed each of {len(self._ended_at)} results within "
            f"{lags[-1]:.2f} s (median {lags[len(lags) // 2]:.2f}), on {cores:.2f} of a core. "
            f"Each got {kilobytes:.0f} KB. The slowest last move took "
            f"{1000 * max(self._move_seconds):.0f} ms."
        )
