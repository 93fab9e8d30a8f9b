"""Running Daphne on one address."""

import math
from collections.abc import Callable

from django.conf import settings

from fishsite.server.rounds import Server

BACKLOG = 4096  # After a restart, every player reconnects at once.
PING_SECONDS = 20


def listen(application: object, host: str, port: int, on_ready: Callable[[str, int], None]) -> bool:
    """Serve until stopped. Returns False, at once, if the address cannot be had."""

    def ready() -> None:
        # Each socket keeps its own time. Daphne would ping hundreds at once, while moves wait.
        server.ws_factory.autoPingInterval = PING_SECONDS
        on_ready(*server.listening_addresses[0])

    escaped_host = host.replace(":", r"\:")
    server: Server = Server(
        application,
        endpoints=[f"tcp:port={port}:interface={escaped_host}:backlog={BACKLOG}"],
        websocket_max_message_size=settings.DAPHNE_WEBSOCKET_MAX_MESSAGE_SIZE,
        websocket_max_frame_size=settings.DAPHNE_WEBSOCKET_MAX_FRAME_SIZE,
        ping_interval=math.inf,
        ready_callable=ready,
    )
    server.run()
    return not server.abort_start
