"""What Daphne serves: pages and the API over HTTP, tables over WebSockets."""

import os

from channels.routing import ProtocolTypeRouter
from django.core.asgi import get_asgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "fishsite.settings")
http_application = get_asgi_application()

# These need Django to be set up first.
from fishsite.server.application import adapt  # noqa: E402
from games import jobs  # noqa: E402
from games.routing import websocket_application  # noqa: E402

application = adapt(
    ProtocolTypeRouter({"http": http_application, "websocket": websocket_application}),
    on_start=jobs.start,  # Bots must not wait for a first request.
)
