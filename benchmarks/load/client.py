"""One table's people, each on a socket of their own."""

import asyncio
from random import Random
from typing import Any

import orjson
from websockets.asyncio.client import ClientConnection, connect

from benchmarks.load.moves import choose_move
from benchmarks.load.site import Seeded


class TableClient:
    def __init__(self, port: int, seeded: Seeded, random: Random) -> None:
        self._port, self._sessions, self._random = port, seeded.sessions, random
        self.id = seeded.table_id
        self._sockets: list[ClientConnection] = []
        self._readers: list[asyncio.Task[None]] = []
        self._views: list[dict[str, Any]] = []
        self._awaited_seq = 0
        self._behind = 0
        self._all_updated: asyncio.Future[None] | None = None

    @property
    def view(self) -> dict[str, Any]:
        return self._views[0]

    @property
    def playing(self) -> bool:
        return bool(self.view["status"] == "playing")

    async def open(self) -> None:
        address = f"127.0.0.1:{self._port}"
        for session in self._sessions:
            socket = await connect(
                f"ws://{address}/ws/tables/{self.id}/",
                additional_headers={
                    "Cookie": f"sessionid={session}",
                    "Origin": f"http://{address}",
                },
                compression=None,
                ping_interval=None,
                proxy=None,
            )
            view = orjson.loads(await socket.recv())
            if view["type"] != "view":
                raise RuntimeError(view)
            self._sockets.append(socket)
            self._views.append(view)
            self._readers.append(asyncio.create_task(self._read(socket, view)))

    async def close(self) -> None:
        await asyncio.gather(*(socket.close() for socket in self._sockets), *self._readers)
        self._sockets, self._readers, self._views = [], [], []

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
        await self.close()
        await self.open()

    async def _change(self, seat: int, message: dict[str, Any]) -> None:
        self._awaited_seq = self.view["seq"] + 1
        self._behind = 1 if "ref" in message else len(self._sockets)
        self._all_updated = asyncio.get_running_loop().create_future()
        await self._sockets[seat].send(orjson.dumps(message), text=True)
        async with asyncio.timeout(30):
            await self._all_updated

    async def _read(self, socket: ClientConnection, view: dict[str, Any]) -> None:
        async for text in socket:
            message = orjson.loads(text)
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
