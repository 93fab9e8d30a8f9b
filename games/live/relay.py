"""Carries notices between processes through the channel layer, on one channel a process."""

import asyncio
import logging
import secrets
from collections.abc import Awaitable, Callable
from functools import partial

from channels import DEFAULT_CHANNEL_LAYER
from channels.layers import channel_layers

from games.live import background
from games.live.notices import Notice

logger = logging.getLogger(__name__)

MAX_UNSENT = 10_000
PATIENCE = 1.0


class Relay:
    """Nothing here fails its caller: without the layer, heartbeats keep sockets up to date."""

    def __init__(self, deliver: Callable[[Notice], Awaitable[None]]) -> None:
        self._deliver = deliver
        self._layer = channel_layers[DEFAULT_CHANNEL_LAYER]
        self._origin = secrets.token_hex(8)
        self._channel: str | None = None
        self._wanted: set[str] = set()
        self._joined: set[str] = set()
        self._changing = asyncio.Lock()
        self._unsent: asyncio.Queue[Notice] = asyncio.Queue(MAX_UNSENT)
        self._failing = False
        background.repeat(self._send_next, 0)
        background.repeat(self._receive_next, 0)
        background.repeat(self._subscribe, 1)

    def send(self, notice: Notice) -> None:
        if not self._unsent.full():
            self._unsent.put_nowait(notice | {"origin": self._origin})

    async def join(self, group: str) -> None:
        self._wanted.add(group)
        if group not in self._joined or self._changing.locked():
            await asyncio.wait([background.spawn(self._subscribe())], timeout=PATIENCE)

    def leave(self, group: str) -> None:
        self._wanted.discard(group)

    async def _subscribe(self) -> None:
        async with self._changing:
            await self._attempt(self._match_subscriptions)

    async def _match_subscriptions(self) -> None:
        self._channel = self._channel or await self._layer.new_channel()
        for group in self._wanted - self._joined:
            await self._layer.group_add(group, self._channel)
            self._joined.add(group)
        for group in self._joined - self._wanted:
            self._joined.remove(group)
            await self._layer.group_discard(group, self._channel)

    async def _send_next(self) -> None:
        notice = await self._unsent.get()
        await self._attempt(partial(self._layer.group_send, notice["group"], notice))

    async def _receive_next(self) -> None:
        if self._channel is None:
            await asyncio.sleep(0.05)
            return
        notice = await self._layer.receive(self._channel)
        if notice.get("origin") != self._origin:
            await self._deliver(notice)

    async def _attempt(self, operation: Callable[[], Awaitable[None]]) -> None:
        try:
            await operation()
        except Exception as error:
            if not self._failing:
                logger.warning("The channel layer is unavailable: %r", error)
            self._failing = True
        else:
            self._failing = False
