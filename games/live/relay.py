"""Carries notices between live processes through the channel layer. Each hears them all.

They go in batches. A trip to Redis takes several rounds of the event loop, and a busy loop makes
few rounds: one at a time, a move's notice would wait behind those of a whole crowd arriving.
"""

import asyncio
import logging
import secrets
from collections.abc import Awaitable, Callable

from channels import DEFAULT_CHANNEL_LAYER
from channels.layers import channel_layers

from games.live import background
from games.live.notices import RELAY, Notice

logger = logging.getLogger(__name__)

MAX_UNSENT = 10_000
LARGEST_BATCH = 250


class Relay:
    """Nothing here fails its caller: without the layer, heartbeats keep sockets up to date."""

    def __init__(self, deliver: Callable[[Notice], Awaitable[None]]) -> None:
        self._deliver = deliver
        self._layer = channel_layers[DEFAULT_CHANNEL_LAYER]
        self._origin = secrets.token_hex(8)
        self._channel = ""
        self._unsent: asyncio.Queue[Notice] = asyncio.Queue(MAX_UNSENT)
        self._failing = False
        background.repeat(self._send_next, 0)
        background.spawn(self._listen())

    def send(self, notice: Notice) -> None:
        if not self._unsent.full():
            self._unsent.put_nowait(notice)

    async def _send_next(self) -> None:
        batch = [await self._unsent.get()]
        while len(batch) < LARGEST_BATCH and not self._unsent.empty():
            batch.append(self._unsent.get_nowait())
        message = {"type": "relay.batch", "origin": self._origin, "notices": batch}
        await self._attempt(self._layer.group_send(RELAY, message))

    async def _listen(self) -> None:
        if await self._attempt(self._subscribe()):
            background.repeat(self._receive_next, 0)
        else:
            await asyncio.sleep(1)
            background.spawn(self._listen())

    async def _subscribe(self) -> None:
        self._channel = self._channel or await self._layer.new_channel()
        await self._layer.group_add(RELAY, self._channel)

    async def _receive_next(self) -> None:
        message = await self._layer.receive(self._channel)
        if message.get("origin") != self._origin:
            for notice in message["notices"]:
                await self._deliver(notice)

    async def _attempt(self, operation: Awaitable[None]) -> bool:
        try:
            await operation
        except Exception as error:
            if not self._failing:
                logger.warning("The channel layer is unavailable: %r", error)
            self._failing = True
        else:
            self._failing = False
        return not self._failing
