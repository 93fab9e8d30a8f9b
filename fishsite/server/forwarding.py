"""Passing an HTTP request from the live process to the pages process, over a private socket."""

import asyncio
from collections.abc import AsyncGenerator
from contextlib import aclosing, closing, suppress
from functools import partial
from pathlib import Path

import h11
import orjson

from fishsite.server import exchanges
from fishsite.server.exchanges import Application, Message, Receive, Scope, Send

RESTART_SECONDS = 10  # How long a request waits for a pages process to be there.
SILENT_SECONDS = 120
_READ_BYTES = 256 * 1024

# It carries what only the first connection knows.
_HEADER, _CARRIED = b"fish-forwarded", ("client", "server", "scheme")
_OF_ONE_CONNECTION = {b"connection", b"keep-alive", b"te", b"transfer-encoding", b"upgrade"}
_NOT_FORWARDED = {*_OF_ONE_CONNECTION, b"content-length", b"expect", _HEADER}


async def forward(path: Path, scope: Scope, receive: Receive, send: Send) -> None:
    await exchanges.while_caller_waits(receive, partial(_pass_on, path, scope, send))


def as_first_received(application: Application) -> Application:
    """For the pages process: a forwarded request gets back its addresses and its scheme."""

    async def restored(scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await send({"type": "websocket.close"})
        # Only the private socket has no address. Anyone can write this header to a port.
        if scope["client"] is None:
            scope = scope | orjson.loads(dict(scope["headers"])[_HEADER])
        return await application(scope, receive, send)

    return restored


async def _pass_on(path: Path, scope: Scope, send: Send, body: bytes) -> None:
    has_begun = False
    try:
        async with aclosing(_answer(path, _request(scope, body), body)) as messages:
            async for message in messages:
                has_begun = True
                await send(message)
    except h11.LocalProtocolError:  # Twisted lets through some requests that HTTP forbids.
        await send({"type": "http.response.start", "status": 400})
        await send({"type": "http.response.body"})
    except (OSError, h11.RemoteProtocolError):
        if has_begun:
            raise  # The connection is then cut, so that half a file never passes for all of it.
        await exchanges.send_overloaded(scope, send)


def _request(scope: Scope, body: bytes) -> h11.Request:
    headers = [header for header in scope["headers"] if header[0] not in _NOT_FORWARDED]
    if b"host" not in dict(headers):
        host, port = scope["server"]
        headers.append((b"host", f"[{host}]:{port}" if ":" in host else f"{host}:{port}"))
    headers.append((b"content-length", str(len(body))))
    headers.append((_HEADER, orjson.dumps({key: scope[key] for key in _CARRIED})))
    target = scope["raw_path"] + (b"?" + scope["query_string"] if scope["query_string"] else b"")
    return h11.Request(method=scope["method"], target=target, headers=headers)


async def _answer(path: Path, request: h11.Request, body: bytes) -> AsyncGenerator[Message, None]:
    """Each request has a connection of its own, whose closing says that the caller has gone."""
    http = h11.Connection(h11.CLIENT)
    head = http.send(request)
    reader, writer = await _connect(path)
    with closing(writer):
        writer.write(head + body)
        while not isinstance(event := http.next_event(), h11.EndOfMessage):
            if isinstance(event, h11.Response):
                headers = [
                    header for header in event.headers if header[0] not in _OF_ONE_CONNECTION
                ]
                yield {
                    "type": "http.response.start",
                    "status": event.status_code,
                    "headers": headers,
                }
            elif isinstance(event, h11.Data):
                yield {"type": "http.response.body", "body": bytes(event.data), "more_body": True}
            else:
                async with asyncio.timeout(SILENT_SECONDS):
                    http.receive_data(await reader.read(_READ_BYTES))
        yield {"type": "http.response.body"}


async def _connect(path: Path) -> tuple[asyncio.StreamReader, asyncio.StreamWriter]:
    async with asyncio.timeout(RESTART_SECONDS):
        while True:
            with suppress(FileNotFoundError, ConnectionRefusedError):
                return await asyncio.open_unix_connection(path)
            await asyncio.sleep(0.1)
