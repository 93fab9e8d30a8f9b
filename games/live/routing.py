"""The sockets' addresses. Each consumer checks its own origin and credentials."""

from typing import Any

from channels.routing import URLRouter
from django.urls import path, re_path

from games.live import lifecycle
from games.live.lobby_socket import LobbyConsumer
from games.live.table_socket import TableConsumer


async def _not_found(scope: Any, receive: Any, send: Any) -> None:
    await receive()
    await send({"type": "websocket.close"})


socket_routes: list[Any] = [
    path("ws/tables/<str:table_id>/", TableConsumer.as_asgi()),
    path("ws/lobby/", LobbyConsumer.as_asgi()),
    re_path("", _not_found),
]
_router = URLRouter(socket_routes)


async def websocket_application(scope: Any, receive: Any, send: Any) -> None:
    lifecycle.start()  # In case a first socket beats the server's own call.
    await _router(scope, receive, send)
