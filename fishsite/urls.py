from django.contrib import admin
from django.urls import URLPattern, URLResolver, include, path

from accounts.limits import too_many_requests
from fishsite.hosting.health import healthz

handler429 = too_many_requests  # allauth looks for it here.

urlpatterns: list[URLPattern | URLResolver] = [
    path("healthz", healthz),
    path("accounts/", include("accounts.urls")),
    path("admin/", admin.site.urls),
    path("api/", include("games.api.urls")),
    path("", include("games.urls")),
]
