"""What this package assumes of its libraries' insides, tried once at start-up.

Without this, a renamed method or buffer would switch a limit off in silence.
"""

from collections.abc import Callable
from contextlib import suppress
from importlib.metadata import version
from types import SimpleNamespace
from typing import Any, cast

from daphne.http_protocol import HTTPFactory
from daphne.server import Server
from daphne.ws_protocol import WebSocketFactory
from django.core.exceptions import ImproperlyConfigured
from twisted.internet import tcp
from twisted.internet.abstract import FileDescriptor
from twisted.web import http

from fishsite.server import connection_checks
from fishsite.server.protocols import Request, Socket, transport_of, unsent_bytes


def check() -> None:
    assumptions: dict[str, Callable[[], bool]] = {
        "the methods that we override exist": _overrides_have_originals,
        "Daphne builds our request and socket": _our_classes_are_used,
        "`send` leads to its connection": _send_leads_to_its_transport,
        "unsent bytes can be counted": _unsent_bytes_are_counted,
        "a request knows if its answer has begun": _request_knows_its_answer,
        "a channel lists its requests": lambda: cast(Any, http.HTTPChannel)().requests == [],
        "a connection can be written to directly": lambda: callable(tcp.Server.writeSomeData),
    }
    for assumption, holds in assumptions.items():
        with suppress(AttributeError, LookupError, TypeError):
            if holds():
                continue
        found = ", ".join(f"{name} {version(name)}" for name in ("daphne", "twisted", "autobahn"))
        raise ImproperlyConfigured(
            f"Fish cannot run on {found}: it is no longer so that {assumption}. "
            "Install the versions in its requirements.txt."
        )


def _overrides_have_originals() -> bool:
    return all(
        hasattr(ours.__base__, name)
        for ours in (connection_checks.Server, Request, Socket, *Socket.__subclasses__())
        for name, member in vars(ours).items()
        if callable(member)
    )


def _our_classes_are_used() -> bool:
    sockets = WebSocketFactory(None)
    socket = sockets.buildProtocol(None)
    return (
        HTTPFactory(None).buildProtocol(None).requestFactory is Request
        and isinstance(socket, Socket)
        and hasattr(socket, "is_closed")
        and hasattr(sockets, "autoPingInterval")
    )


def _send_leads_to_its_transport() -> bool:
    socket, sends = Socket(), []

    def application(scope: Any, receive: Any, send: Any) -> None:
        sends.append(send)
        server.connections.clear()  # As if the client had left, so that nothing is run.

    server = Server(application, endpoints=["unused"])
    server.connections, socket.transport = {socket: {}}, object()
    server.create_application(socket, {})
    return transport_of(sends[0]) is socket.transport


def _request_knows_its_answer() -> bool:
    channel = cast(Any, http.HTTPChannel)()
    channel.factory = HTTPFactory(SimpleNamespace(protocol_connected=lambda request: None))
    channel.transport = SimpleNamespace(getPeer=lambda: None, getHost=lambda: None)
    return Request(channel)._response_started is False


def _unsent_bytes_are_counted() -> bool:
    transport: Any = FileDescriptor()
    transport.connected, transport.startWriting = True, lambda: None
    transport.write(b"fish")
    return unsent_bytes(transport) == 4
