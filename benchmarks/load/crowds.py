"""Everything that people do beside moving. Each coroutine goes on until it is cancelled."""

import asyncio
import gzip
import time
from collections import Counter, defaultdict
from collections.abc import Awaitable, Callable, Sequence
from itertools import count, cycle
from urllib.parse import urlencode

import orjson
from websockets.frames import Frame, Opcode

from benchmarks.load.client import Message, Socket, TableClient
from benchmarks.load.phases import Load, percentile
from benchmarks.load.seeding import LONG_GAME, PASSWORD, Person, Site
from benchmarks.load.servers import Servers

CSRF_TOKEN = "c" * 32
LANGUAGES = ("en", "es", "fr")
LOBBY_REST_SECONDS = 1.5  # As the lobby's page has it.
OPENING_AT_ONCE = 400
WORKER_START_SECONDS = 5
FLOOD = Frame(Opcode.TEXT, b"{}").serialize(mask=True) * 200_000


class Crowd:
    def __init__(self, servers: Servers, site: Site) -> None:
        self._servers, self._site = servers, site
        self._requests = count()
        self._visitors = cycle(site.visitors)
        self._seconds: defaultdict[str, list[float]] = defaultdict(list)
        self._statuses: defaultdict[str, Counter[int]] = defaultdict(Counter)
        self._under_way: set[asyncio.Future[object]] = set()

    async def report(self) -> dict[str, object]:
        """On each kind of request since the last report, once all have been answered."""
        await asyncio.gather(*self._under_way)
        self._under_way.clear()
        figures = {
            kind: {
                "p50_ms": percentile(seconds, 0.5),
                "p95_ms": percentile(seconds, 0.95),
                **self._statuses.pop(kind),
            }
            for kind, seconds in self._seconds.items()
        }
        self._seconds.clear()
        return figures

    async def request(
        self, kind: str, path: str, who: Person | None = None, data: object = None, home: int = 0
    ) -> bytes:
        """With `data`, a POST. Each `home` is a loopback address; by default, one of many."""
        number, began = next(self._requests), time.perf_counter()
        to_api = path.startswith("/api/")
        body = b"" if data is None else orjson.dumps(data) if to_api else urlencode(data).encode()
        head = (
            f"{'GET' if data is None else 'POST'} {path} HTTP/1.0\r\nHost: 127.0.0.1\r\n"
            f"Cookie: csrftoken={CSRF_TOKEN}; sessionid={who.session if who else ''}\r\n"
            f"X-CSRFToken: {CSRF_TOKEN}\r\nAccept-Encoding: gzip\r\nContent-Length: {len(body)}\r\n"
            f"Content-Type: application/{'json' if to_api else 'x-www-form-urlencoded'}\r\n\r\n"
        )
        address = (f"127.0.0.{home or 2 + number % 200}", 0)
        port = self._servers.port_for(number)
        reader, writer = await asyncio.open_connection("127.0.0.1", port, local_addr=address)
        try:
            writer.write(head.encode() + body)
            headers, _, content = (await reader.read()).partition(b"\r\n\r\n")
        finally:
            writer.close()
        self._seconds[kind].append(time.perf_counter() - began)
        self._statuses[kind][int(headers.split()[1])] += 1
        return gzip.decompress(content) if to_api and b"Encoding: gzip" in headers else content

    async def every(self, seconds: float, act: Callable[[], Awaitable[object]]) -> None:
        """On time, whether or not the last one has been answered."""
        began = time.perf_counter()
        for number in count(1):
            self._under_way.add(asyncio.ensure_future(act()))
            await asyncio.sleep(began + number * seconds - time.perf_counter())

    async def in_six_tabs(self, act: Callable[[], Awaitable[object]]) -> None:
        """Each asks again as soon as it has its answer."""

        async def tab() -> None:
            while True:
                self._under_way.add(asking := asyncio.ensure_future(act()))
                await asyncio.shield(asking)

        await asyncio.gather(*(tab() for _ in range(6)))

    async def lobby_viewers(self, number: int) -> None:
        await asyncio.gather(*map(self._view_lobby, range(number)))

    async def _view_lobby(self, number: int) -> None:
        who, stale = self._site.visitors[number], asyncio.Event()
        await asyncio.sleep(number / 100)
        port = self._servers.port_for(number)
        socket = await Socket.open(port, "/ws/lobby/", who.session, lambda _: stale.set())
        try:
            while await stale.wait():
                stale.clear()
                await self.request("lists", "/lobby/lists/", who, home=2 + number % 200)
                await asyncio.sleep(LOBBY_REST_SECONDS)
        finally:
            socket.transport.close()

    async def listen(self, path: str, people: Sequence[Person]) -> list[Socket]:
        """Open a socket for each, a few at a time, and wait for its first message."""

        async def open_one(number: int) -> Socket:
            heard, port = asyncio.Event(), self._servers.port_for(number)
            socket = await Socket.open(port, path, people[number].session, lambda _: heard.set())
            await heard.wait()
            return socket

        sockets: list[Socket] = []
        for first in range(0, len(people), OPENING_AT_ONCE):
            numbers = range(first, min(first + OPENING_AT_ONCE, len(people)))
            sockets += await asyncio.gather(*map(open_one, numbers))
        return sockets

    async def open_home_pages(self, number: int, received: Counter[str]) -> list[Socket]:
        """Each with its two sockets, watching the featured game. `received` counts messages."""

        async def open_one(number: int) -> Socket:
            greeted, playing = asyncio.Event(), asyncio.Event()

            def hear(message: Message) -> None:
                received[message["type"]] += 1
                (playing if message["type"] == "featured-move" else greeted).set()

            path = f"/ws/online/?language={LANGUAGES[number % len(LANGUAGES)]}"
            port = self._servers.port_for(number)
            socket = await Socket.open(port, path, people[number].session, hear)
            await greeted.wait()
            socket.send({"type": "watch", "on": True})
            await playing.wait()
            return socket

        people = self._site.visitors[-number:]
        async with asyncio.timeout(60):
            watching = await asyncio.gather(*map(open_one, range(number)))
            return [*watching, *await self.listen("/ws/me/", people)]

    async def try_the_queue(self) -> None:
        who = next(self._visitors)
        await self.request("queue", "/api/v1/queue/", who, {"variant": "go-fish"})
        await asyncio.sleep(0.5)
        await self.request("queue", "/api/v1/queue/leave/", who, {})

    async def open_and_close_a_table(self) -> None:
        who, settings = next(self._visitors), {"variant": "go-fish", "seats": 4}
        table = orjson.loads(await self.request("tables", "/api/v1/tables/", who, settings))
        await asyncio.sleep(1)
        await self.request("tables", f"/api/v1/tables/{table['id']}/leave/", who, {})

    def _paths(self) -> Sequence[str]:
        site = self._site
        return (
            "/",
            "/lobby/",
            f"/tables/{site.tables[0].table_id}/",
            "/replays/",
            f"/players/{site.visitors[0].name}/",
            "/leaderboards/",
            "/rules/go-fish/",
            "/tables/new/",
        )

    async def warm_up(self) -> None:
        """Have each server load its templates and word lists, and start any worker that it has."""
        for pause in (1, WORKER_START_SECONDS):
            await asyncio.sleep(pause)
            for path in self._paths():
                for _ in self._servers.ports:
                    await self.request("pages", path, self._site.visitors[0])
        for _ in self._servers.ports:
            await self.sign_up()

    async def pages(self, a_second: int) -> None:
        paths = cycle(self._paths())
        await self.every(
            1 / a_second, lambda: self.request("pages", next(paths), next(self._visitors))
        )

    async def log_in(self) -> None:
        form = {"login": next(self._visitors).name, "password": PASSWORD}
        await self.request("log_ins", "/accounts/login/", data=form)

    async def log_in_together(self, number: int) -> None:
        await self.every(3600, lambda: asyncio.gather(*(self.log_in() for _ in range(number))))

    async def sign_up(self) -> None:
        name = f"new{next(self._requests)}"
        form = {"username": name, "password1": PASSWORD, "password2": PASSWORD}
        await self.request("sign_ups", "/accounts/signup/", data=form)

    async def list_games(self) -> None:
        await self.request("archive", "/api/v1/games/?limit=100", home=250)

    async def play_from_here(self) -> None:
        form = {"move": LONG_GAME, "seat": 0, "level": "easy"}
        path = f"/replays/{self._site.long_game}/play/"
        while True:
            await self.request("play_from_here", path, next(self._visitors), form)

    async def flood(self) -> None:
        viewed, path = asyncio.Event(), f"/ws/tables/{self._site.tables[0].table_id}/"
        socket = await Socket.open(self._servers.ports[0], path, "", lambda _: viewed.set())
        await viewed.wait()
        socket.transport.write(FLOOD)
        await socket.closed.wait()

    async def end_games(self, load: Load, endgames: list[TableClient], seconds: float) -> None:
        await self.every(seconds, lambda: load.move_at(endgames.pop()))

    async def fetch_reviews(self, game_ids: Sequence[str]) -> None:
        for game_id in game_ids:
            await self.request("reviews", f"/api/v1/games/{game_id}/review/")
