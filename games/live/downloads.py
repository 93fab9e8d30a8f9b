"""Streaming a response no faster than its client reads, which Daphne does not do by itself."""

import asyncio
import time
from collections.abc import Awaitable, Callable
from typing import Any

from games.live.guards import drop_if_not_reading, is_behind

MAX_STALL_SECONDS = 60
_POLL_SECONDS = 0.05

Application = Callable[[Any, Any, Any], Awaitable[None]]


def paced_by_reader(application: Application) -> Application:
    async def paced(scope: Any, receive: Any, send: Any) -> None:
        async def send_and_wait(message: dict[str, Any]) -> None:
            await send(message)
            give_up = time.monotonic() + MAX_STALL_SECONDS
            # Django cancels this wait when the connection closes.
            while message.get("more_body") and is_behind(send):
                if time.monotonic() > give_up:
                    drop_if_not_reading(send)
                await asyncio.sleep(_POLL_SECONDS)

        await application(scope, receive, send_and_wait)

    return paced
