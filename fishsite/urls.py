from django.contrib import admin
from django.urls import URLPattern, URLResolver, include, path

from accounts.limits import too_many_requests
from fishsite.ops import errors
from fishsite.ops.health import healthz
from fishsite.ops.metrics import metrics

handler400 = errors.bad_request
handler429 = too_many_requests  # allauth looks for it here.
handler500 = errors.server_error

urlpatterns: list[URLPattern | URLResolver] = [
    path("healthz", healthz),
    path("metrics", metrics),
    path("accounts/", include("accounts.urls")),
    path("admin/", admin.site.urls),
    path("", include("games.urls")),
]
