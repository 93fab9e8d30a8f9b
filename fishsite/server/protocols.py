"""Daphne's request and socket, each with the few changes that a busy site needs."""

import os
from typing import Any

from daphne import http_protocol, ws_protocol
from django.conf import settings
from twisted.internet import tcp
from twisted.web import http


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


class Socket(ws_protocol.WebSocketProtocol):  # type: ignore[misc]
    def sendData(self, data: bytes, *args: Any, **kwargs: Any) -> None:  # noqa: N802
        """Write at once if nothing is waiting. Twisted's own way takes three system calls."""
        if _is_plain_and_drained(self.transport):
            sent = self.transport.writeSomeData(data)
            if isinstance(sent, int):  # Otherwise the connection is lost, as Twisted will find.
                data = data[sent:]
        if data:
            super().sendData(data, *args, **kwargs)

    def connectionLost(self, reason: object) -> None:  # noqa: N802
        super().connectionLost(reason)
        # Its result is this socket: a cycle that only a full collection would free.
        self.is_closed.addCallback(lambda _: None)


def install() -> None:
    http_protocol.WebRequest = Request
    ws_protocol.WebSocketFactory.protocol = Socket


def _is_plain_and_drained(transport: object) -> bool:
    if not isinstance(transport, tcp.Server) or not transport.connected:
        return False
    return not transport.dataBuffer and getattr(transport, "_tempDataLen", None) == 0
