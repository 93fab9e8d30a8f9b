"""Fits an ASGI application to Daphne, however Daphne is started."""

import asyncio
import time
from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any

from daphne.server import reactor

from fishsite.server import insides, protocols, tuning

MAX_STALL_SECONDS = 60
_POLL_SECONDS = 0.05

Application = Callable[[Any, Any, Any], Awaitable[None]]


def adapt(application: Application, on_start: Callable[[], None]) -> Application:
    protocols.install()
    insides.check()
    # Daphne has no lifespan events, and no running loop yet.
    reactor.callLater(0, tuning.tune)
    reactor.callLater(0, on_start)

    async def adapted(scope: dict[str, Any], receive: Any, send: Any) -> None:
        if scope["type"] == "http":
            send = partial(send_at_the_readers_pace, send)
        # Daphne takes this from anyone's Daphne-Root-Path header, and Django puts it in links.
        await application(scope | {"root_path": ""}, receive, send)

    return adapted


async def send_at_the_readers_pace(send: Any, message: dict[str, Any]) -> None:
    """ASGI has no way to ask how much is waiting, and Daphne's buffer has no limit."""
    await send(message)
    transport, give_up = protocols.transport_of(send), time.monotonic() + MAX_STALL_SECONDS
    # Django cancels this wait when the connection closes.
    while message.get("more_body") and protocols.is_behind(transport):
        if time.monotonic() > give_up:
            transport.abortConnection()
        await asyncio.sleep(_POLL_SECONDS)
