"""What is under /api/ besides the features' routes."""

from django.urls import path, re_path

from games.api import docs
from games.api.fallback import no_such_route
from games.api.schema import OpenApi

urlpatterns = [
    path("schema/", OpenApi.as_view(), name="api-schema"),
    path("docs/", docs.reference, name="api-docs"),
    path("docs/guide/", docs.manual, {"filename": "api.md"}, name="api-guide"),
    path("docs/socket/", docs.manual, {"filename": "socket.md"}, name="api-socket"),
    re_path("", no_such_route),
]
