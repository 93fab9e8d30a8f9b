"""Daphne's request and socket, each with the few changes that a busy site needs."""

import os
import random
from contextlib import suppress
from typing import Any

from autobahn.exception import Disconnected
from autobahn.websocket import protocol as autobahn_protocol
from daphne import http_protocol, ws_protocol
from django.conf import settings
from twisted.web import http

from games.live.guards import Allowance

MAX_UNREAD_BYTES = 1024 * 1024
FRAME_BURSTS = 3  # A consumer turns its socket away after two, and says why.


class Request(http_protocol.WebRequest):  # type: ignore[misc]
    def handleContentChunk(self, data: bytes) -> None:  # noqa: N802
        """Keep just enough of an oversized body for Django to refuse it.

        Daphne has no limit of its own, and reads a whole body into memory before Django sees it.
        """
        if self.content.tell() <= settings.DATA_UPLOAD_MAX_MEMORY_SIZE:
            super().handleContentChunk(data)

    def process(self) -> None:
        # Twisted has put a chunked body together, but Django reads only a length that is stated.
        size = self.content.seek(0, os.SEEK_END)
        if size and not self.requestHeaders.hasHeader(b"content-length"):
            self.requestHeaders.setRawHeaders(b"content-length", [b"%d" % size])
        self.content.seek(0)
        super().process()
        # Once a socket has its transport, a request is never finished. HTTP/2 requests have none.
        if self.transport is None and isinstance(self.channel, http.HTTPChannel):
            self.channel.requests.remove(self)

    def handle_exception(self, exception: BaseException) -> None:
        """Half a download is cut off. Daphne would start a second response, and fail at that."""
        if not self._response_started:
            super().handle_exception(exception)
        else:
            self.loseConnection()


class Socket(ws_protocol.WebSocketProtocol):  # type: ignore[misc]
    _frames: Allowance | None = None
    _flooded = _overstayed = False
    data: bytes
    # Daphne's own mean the same, but are in Python, and it looks a socket up for every message.
    __hash__, __eq__ = object.__hash__, object.__eq__

    def onConnect(self, request: Any) -> Any:  # noqa: N802
        # A crowd that arrived together must not be pinged together.
        self.autoPingInterval = self.factory.autoPingInterval * random.uniform(0.75, 1.25)
        return super().onConnect(request)

    def processData(self) -> bool:  # noqa: N802
        """Autobahn calls this until it has parsed all that it has read. A flood is left unread."""
        if self.current_frame is None and len(self.data) > 1:
            self._frames = self._frames or Allowance(bursts=FRAME_BURSTS)
            self._flooded = self._flooded or not self._frames.spend()
        if self._flooded:
            self.data = b""
            self.transport.pauseProducing()
        return not self._flooded and bool(super().processData())

    def handle_reply(self, message: dict[str, Any]) -> None:
        if self.state == self.STATE_OPEN and (text := message.get("text")):
            self.sendMessage(text.encode())
            return
        with suppress(Disconnected):  # The client is closing, and we have yet to be told.
            super().handle_reply(message)

    def check_timeouts(self) -> None:
        """Daphne calls this every two seconds. It would buffer for a stalled client for ever."""
        super().check_timeouts()
        if is_behind(self.transport) or self._overstayed:
            self.transport.abortConnection()
        self._overstayed = self._flooded  # It has until the next call to read why.

    def connectionLost(self, reason: object) -> None:  # noqa: N802
        super().connectionLost(reason)
        # Its result is this socket: a cycle that only a full collection would free.
        self.is_closed.addCallback(lambda _: None)


def install() -> None:
    http_protocol.WebRequest = Request
    ws_protocol.WebSocketFactory.protocol = Socket
    # A fifth of a handshake went on laying out its settings for a log that nobody keeps.
    vars(autobahn_protocol)["pformat"] = lambda settings: ""


def transport_of(send: Any) -> Any:
    """The connection behind Daphne's `send`, or None for anyone else's."""
    return getattr(next(iter(getattr(send, "args", ())), None), "transport", None)


def unsent_bytes(transport: Any) -> int:
    return len(transport.dataBuffer) + int(transport._tempDataLen)


def is_behind(transport: object) -> bool:
    """A TLS wrapper passes these attributes on. HTTP/2 has no transport."""
    return hasattr(transport, "dataBuffer") and unsent_bytes(transport) > MAX_UNREAD_BYTES
