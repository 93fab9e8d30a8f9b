"""What Daphne serves: pages and the API over HTTP, tables over WebSockets."""

import os

from channels.routing import ProtocolTypeRouter
from django.core.asgi import get_asgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "fishsite.settings")

application = ProtocolTypeRouter({"http": get_asgi_application()})
