"""One table's people, each on a socket of their own."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from itertools import count
from random import Random
from typing import Any

import orjson
from websockets.client import ClientProtocol
from websockets.frames import Frame, Opcode
from websockets.uri import parse_uri

from benchmarks.load.moves import choose_move
from benchmarks.load.seeding import Seeded
from benchmarks.load.servers import Servers

Message = dict[str, Any]
# As the table's page has them.
OPENING_SECONDS, FIRST_RETRY_SECONDS, LONGEST_RETRY_SECONDS = 12.5, 0.25, 5


class Socket(asyncio.Protocol):
    """It hands over each message as it arrives, with no task: the client shares the cores."""

    transport: asyncio.Transport

    def __init__(self, url: str, hear: Callable[[Message], None]) -> None:
        self._protocol, self._hear = ClientProtocol(parse_uri(url)), hear
        self.closed = asyncio.Event()

    @classmethod
    async def open(
        cls, port: int, path: str, session: str, hear: Callable[[Message], None]
    ) -> "Socket":
        self = cls(f"ws://127.0.0.1:{port}{path}", hear)
        loop = asyncio.get_running_loop()
        self.transport, _ = await loop.create_connection(lambda: self, "127.0.0.1", port)
        request = self._protocol.connect()
        request.headers.update(Cookie=f"sessionid={session}", Origin=f"http://127.0.0.1:{port}")
        self._protocol.send_request(request)
        self._flush()
        return self

    def send(self, message: Message) -> None:
        self._protocol.send_text(orjson.dumps(message))
        self._flush()

    def data_received(self, data: bytes) -> None:
        self._protocol.receive_data(data)
        self._flush()
        for event in self._protocol.events_received():
            if isinstance(event, Frame) and event.opcode is Opcode.TEXT:
                self._hear(orjson.loads(event.data))

    def connection_lost(self, exc: Exception | None) -> None:
        self.closed.set()

    def _flush(self) -> None:
        for data in self._protocol.data_to_send():
            self.transport.write(data)


class TableClient:
    def __init__(self, servers: Servers, seeded: Seeded, random: Random) -> None:
        self._servers, self._people, self._random = servers, seeded.people, random
        self.id = seeded.table_id
        self._sockets: dict[int, Socket] = {}
        self._views: list[Message] = [{"seq": -1} for _ in self._people]
        self._awaited_seq = 0
        self._behind = 0
        self._all_updated: asyncio.Future[None] | None = None

    @property
    def view(self) -> Message:
        return self._views[0]

    @property
    def playing(self) -> bool:
        return bool(self.view["status"] == "playing")

    async def open(self) -> None:
        await asyncio.gather(*map(self._connect, range(len(self._people))))

    def close(self) -> None:
        for socket in self._sockets.values():
            socket.transport.close()

    async def reconnect(self) -> None:
        """Each seat tries until it has a view, as the table's page does."""

        async def retry(seat: int) -> None:
            for failures in count():
                wait = min(FIRST_RETRY_SECONDS * 2**failures, LONGEST_RETRY_SECONDS)
                await asyncio.sleep(wait * (0.5 + self._random.random()))
                with suppress(OSError):
                    return await self._connect(seat)
                self._sockets[seat].transport.close()
            return None

        await asyncio.gather(*map(retry, self._sockets))

    async def move(self) -> None:
        """Make the move that is due, and wait until every socket has its update."""
        seat = self.view["turn"]
        hands = [view["hand"] for view in self._views] + [[]] * (6 - len(self._views))
        action = choose_move(self._views[seat]["legal"], hands, self._random)
        await self._change(seat, {"type": "action", "seq": self.view["seq"], "action": action})

    async def play_beside_bots(self) -> None:
        while self.playing:
            await asyncio.sleep(1)
            if self.view["turn"] == 0:
                await self.move()

    async def rematch(self) -> None:
        """Everyone accepts a rematch, leaves this table and sits down at that one."""
        await self._change(0, {"type": "rematch"})
        for seat in range(1, len(self._sockets)):
            await self._change(seat, {"type": "rematch", "ref": "rematch"})
        self.id = self.view["rematch"]
        self.close()
        await self.open()

    async def _connect(self, seat: int) -> None:
        view: Message = {"seq": -1}
        viewed = asyncio.Event()

        def hear(message: Message) -> None:
            if message["type"] == "view":
                viewed.set()
            self._hear(view, message)

        async with asyncio.timeout(OPENING_SECONDS):
            port, session = self._servers.port_for(seat), self._people[seat].session
            socket = await Socket.open(port, f"/ws/tables/{self.id}/", session, hear)
            self._sockets[seat], self._views[seat] = socket, view
            either = [asyncio.create_task(event.wait()) for event in (viewed, socket.closed)]
            _, pending = await asyncio.wait(either, return_when=asyncio.FIRST_COMPLETED)
        for task in pending:
            task.cancel()
        if not viewed.is_set():
            raise ConnectionError("The socket was turned away.")

    async def _change(self, seat: int, message: Message) -> None:
        self._awaited_seq = self.view["seq"] + 1
        self._behind = 1 if "ref" in message else len(self._sockets)
        self._all_updated = asyncio.get_running_loop().create_future()
        self._sockets[seat].send(message)
        try:
            async with asyncio.timeout(30):
                await self._all_updated
        except TimeoutError as error:
            seqs = [view["seq"] for view in self._views]
            closed = [seat for seat, socket in self._sockets.items() if socket.closed.is_set()]
            error.add_note(f"Awaited {self._awaited_seq}; seats have {seqs}; closed: {closed}.")
            raise

    def _hear(self, view: Message, message: Message) -> None:
        kind, waiting = message["type"], self._all_updated
        arrived = kind == "ok"
        if kind in ("update", "view"):
            arrived = view["seq"] < self._awaited_seq <= message["seq"]
            view.update(message)
        if waiting and not waiting.done():
            self._behind -= arrived
            if kind == "error":
                waiting.set_exception(RuntimeError(message))
            elif not self._behind:
                waiting.set_result(None)
