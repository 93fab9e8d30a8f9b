"""Fits an ASGI application to Daphne, however Daphne is started."""

import asyncio
import time
from collections.abc import Callable
from functools import partial
from typing import Any

from fishsite.server import protocols
from fishsite.server.exchanges import Application, Receive, Scope, Send

MAX_STALL_SECONDS = 60
_POLL_SECONDS = 0.05


def adapt(application: Application, on_start: Callable[[], None]) -> Application:
    # Importing these makes an event loop, which must not happen before `serve` forks.
    from daphne.server import reactor

    from fishsite.server import insides

    protocols.install()
    insides.check()
    reactor.callLater(0, on_start)  # Daphne has no lifespan events, and no running loop yet.

    async def adapted(scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "http":
            send = partial(send_at_the_readers_pace, send)
        # Daphne takes this from anyone's Daphne-Root-Path header, and Django puts it in links.
        await application(scope | {"root_path": ""}, receive, send)

    return adapted


async def send_at_the_readers_pace(send: Any, message: dict[str, Any]) -> None:
    """ASGI has no way to ask how much is waiting, and Daphne's buffer has no limit."""
    await send(message)
    transport, give_up = protocols.transport_of(send), time.monotonic() + MAX_STALL_SECONDS
    while message.get("more_body") and protocols.is_behind(transport):
        if transport.disconnected:
            return
        if time.monotonic() > give_up:
            transport.abortConnection()
        await asyncio.sleep(_POLL_SECONDS)
