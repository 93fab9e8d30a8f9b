"""The whole site in one process, for `runserver` and `daphne`. `serve` runs it as two."""

import os

import django
from channels.routing import ProtocolTypeRouter

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "fishsite.settings")
django.setup(set_prefix=False)

# These need Django to be set up first.
from fishsite.server import pages, processes  # noqa: E402
from fishsite.server.application import adapt  # noqa: E402
from games.routing import websocket_application  # noqa: E402


def start() -> None:
    processes.start_live()
    processes.start_pages()


application = adapt(
    ProtocolTypeRouter({"http": pages.application(), "websocket": websocket_application}), start
)
