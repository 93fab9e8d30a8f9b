"""Opening sockets, and running Daphne on them."""

import math
import socket
from collections.abc import Callable, Iterable
from pathlib import Path

from django.conf import settings

from fishsite.server.application import adapt
from fishsite.server.exchanges import Application

BACKLOG = 4096  # After a restart, every player reconnects at once.
PING_SECONDS = 20


def bind(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    both = host == "::" and socket.has_dualstack_ipv6()
    return socket.create_server((host, port), family=family, backlog=BACKLOG, dualstack_ipv6=both)


def bind_path(path: Path) -> socket.socket:
    path.unlink(missing_ok=True)
    return socket.create_server(str(path), family=socket.AF_UNIX, backlog=BACKLOG)


def listen(
    application: Application, sockets: Iterable[socket.socket], on_start: Callable[[], None]
) -> None:
    """Serve until stopped."""
    # Importing these makes an event loop, which must not happen before the fork.
    from daphne.server import reactor

    from fishsite.server.connection_checks import Server

    def ready() -> None:
        # Each socket keeps its own time. Daphne would ping hundreds at once, while moves wait.
        server.ws_factory.autoPingInterval = PING_SECONDS
        for each in sockets:
            each.setblocking(False)
            reactor.adoptStreamPort(each.fileno(), each.family, server.http_factory)

    server: Server = Server(
        adapt(application, on_start),
        endpoints=["unused"],
        websocket_max_message_size=settings.DAPHNE_WEBSOCKET_MAX_MESSAGE_SIZE,
        websocket_max_frame_size=settings.DAPHNE_WEBSOCKET_MAX_FRAME_SIZE,
        ping_interval=math.inf,
        ready_callable=ready,
    )
    server.endpoints = []  # Daphne insists on one, but can itself adopt only an IPv4 socket.
    server.run()
