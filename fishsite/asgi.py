"""What Daphne serves: pages and the API over HTTP, tables over WebSockets."""

import os
import sys

from channels.routing import ProtocolTypeRouter
from django.core.asgi import get_asgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "fishsite.settings")
http_application = get_asgi_application()

# These import models, so Django must be set up first.
from fishsite.root_path import at_the_root  # noqa: E402
from fishsite.server.tuning import tune  # noqa: E402
from games.live import lifecycle  # noqa: E402
from games.live.downloads import paced_by_reader  # noqa: E402
from games.live.routing import websocket_application  # noqa: E402

application = at_the_root(
    ProtocolTypeRouter(
        {"http": paced_by_reader(http_application), "websocket": websocket_application}
    )
)

# Daphne has no lifespan events and no running loop yet, but bots must not wait for a request.
if reactor := sys.modules.get("twisted.internet.reactor"):
    reactor.callLater(0, tune)
    reactor.callLater(0, lifecycle.start)
