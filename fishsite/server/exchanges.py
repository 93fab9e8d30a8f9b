"""One HTTP request and its response, in ASGI's terms."""

import asyncio
from collections.abc import Awaitable, Callable, Coroutine
from io import BytesIO
from typing import Any, TypeAlias

from django.core.handlers.asgi import ASGIRequest

from fishsite.ops import errors
from games.common import metrics

Scope: TypeAlias = dict[str, Any]
Message: TypeAlias = dict[str, Any]
Receive: TypeAlias = Callable[[], Awaitable[Message]]
Send: TypeAlias = Callable[[Message], Awaitable[None]]
Application: TypeAlias = Callable[[Any, Any, Any], Awaitable[None]]  # Channels has its own types.


async def while_caller_waits(
    receive: Receive, answer: Callable[[bytes], Coroutine[Any, Any, None]]
) -> None:
    """Read the request's body and answer it. The answer is cancelled if the caller goes."""
    body, more = bytearray(), True
    while more:
        message = await receive()
        if message["type"] == "http.disconnect":
            return
        body += message.get("body", b"")
        more = message.get("more_body", False)
    # The only message still to come is that the caller has gone.
    gone, answering = asyncio.ensure_future(receive()), asyncio.create_task(answer(bytes(body)))
    try:
        await asyncio.wait([gone, answering], return_when=asyncio.FIRST_COMPLETED)
    finally:
        gone.cancel()
        if not answering.cancel():
            answering.result()


async def send_overloaded(scope: Scope, send: Send) -> None:
    metrics.REFUSALS.labels("overloaded").inc()
    response = errors.overloaded(ASGIRequest(scope, BytesIO()))
    headers = [(name.encode(), value.encode()) for name, value in response.items()]
    await send({"type": "http.response.start", "status": response.status_code, "headers": headers})
    await send({"type": "http.response.body", "body": response.content})
