"""Writing to a socket at once if nothing is waiting. Twisted's own way takes three system calls."""

from typing import Any

from daphne import ws_protocol
from twisted.internet import tcp

from fishsite.server.protocols import Socket, unsent_bytes


class DirectSocket(Socket):
    def sendData(self, data: bytes, *args: Any, **kwargs: Any) -> None:  # noqa: N802
        transport = self.transport
        if (
            isinstance(transport, tcp.Server)
            and transport.connected
            and not unsent_bytes(transport)
        ):
            sent = transport.writeSomeData(data)
            if isinstance(sent, int):  # Otherwise the connection is lost, as Twisted will find.
                data = data[sent:]
        if data:
            super().sendData(data, *args, **kwargs)


def write_directly() -> None:
    ws_protocol.WebSocketFactory.protocol = DirectSocket
