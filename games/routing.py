"""The sockets' addresses. Each consumer checks its own origin and credentials."""

from typing import Any, cast

from channels.routing import URLRouter
from django.urls import path, re_path

from games import jobs
from games.clubs.screens.consumer import NightConsumer
from games.featured.consumer import FeaturedConsumer
from games.lobby.consumer import LobbyConsumer
from games.online.consumer import OwnConsumer
from games.tables.consumer import TableConsumer


async def _not_found(scope: Any, receive: Any, send: Any) -> None:
    await receive()
    await send({"type": "websocket.close"})


# Any, because Django's stubs expect `path` to be given a view.
_APPLICATIONS: dict[str, Any] = {
    "ws/tables/<str:table_id>/": TableConsumer.as_asgi(),
    "ws/events/<str:night_id>/": NightConsumer.as_asgi(),
    "ws/lobby/": LobbyConsumer.as_asgi(),
    "ws/online/": FeaturedConsumer.as_asgi(),
    "ws/me/": OwnConsumer.as_asgi(),
}
socket_routes = [path(route, application) for route, application in _APPLICATIONS.items()]
_router = URLRouter([*socket_routes, re_path("", cast(Any, _not_found))])


async def websocket_application(scope: Any, receive: Any, send: Any) -> None:
    jobs.start_loops()  # In case a first socket beats the server's own call.
    await _router(scope, receive, send)
