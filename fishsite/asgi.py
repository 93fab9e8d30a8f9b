"""What Daphne serves: pages and the API over HTTP, tables over WebSockets."""

import os

import django
from channels.routing import ProtocolTypeRouter

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "fishsite.settings")
django.setup(set_prefix=False)

# These need Django to be set up first.
from fishsite.ops import daily_backups  # noqa: E402
from fishsite.server.application import adapt  # noqa: E402
from fishsite.server.handler import Handler  # noqa: E402
from games import jobs  # noqa: E402
from games.routing import websocket_application  # noqa: E402

http_application = Handler()


def start_jobs() -> None:
    jobs.start()
    jobs.schedule(daily_backups.back_up_if_due, daily_backups.CHECK_SECONDS)


application = adapt(
    ProtocolTypeRouter({"http": http_application, "websocket": websocket_application}),
    on_start=start_jobs,  # Bots must not wait for a first request.
)
