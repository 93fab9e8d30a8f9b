"""Mounted at /api/."""

from django.urls import include, path, re_path
from drf_spectacular.views import SpectacularAPIView

from games.api import docs, variants
from games.api.fallback import no_such_route

v1 = [
    path("variants/", variants.VariantList.as_view(), name="api-variants"),
]

urlpatterns = [
    path("v1/", include(v1)),
    path("schema/", SpectacularAPIView.as_view(), name="api-schema"),
    path("docs/", docs.reference, name="api-docs"),
    path("docs/guide/", docs.manual, {"filename": "api.md"}, name="api-guide"),
    path("docs/socket/", docs.manual, {"filename": "socket.md"}, name="api-socket"),
    re_path("", no_such_route),
]
