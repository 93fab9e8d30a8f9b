"""What a browser fetches by itself. Each address names its language, so no cookie counts."""

import json

from django.conf import settings
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.templatetags.static import static
from django.urls import path, reverse
from django.utils import translation
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from games.common.wording import language_asked_for
from games.engine import VARIANTS
from games.offline.copies import copies_in

FELT = "#0a3b34"
ICONS = [("icon-192", 192, "any"), ("icon-512", 512, "any"), ("maskable-512", 512, "maskable")]


@require_safe
def manifest(request: HttpRequest) -> HttpResponse:
    language = _language(request)
    with translation.override(language):
        description = _(
            "Play Go Fish, Russian Fish and their relatives with friends or bots. "
            "Free, with no adverts."
        )
    icons = [
        {
            "src": static(f"games/icons/{name}.png"),
            "sizes": f"{size}x{size}",
            "type": "image/png",
            "purpose": purpose,
        }
        for name, size, purpose in ICONS
    ]
    fields = {
        **dict.fromkeys(["id", "start_url", "scope"], "/"),
        **dict.fromkeys(["name", "short_name"], settings.SITE_NAME),
        **dict.fromkeys(["theme_color", "background_color"], FELT),
        "description": description,
        "lang": language,
        "display": "standalone",
        "icons": icons,
    }
    return JsonResponse(
        fields, content_type="application/manifest+json", headers=_headers(language, "max-age=3600")
    )


@require_safe
def service_worker(request: HttpRequest) -> HttpResponse:
    """At the root, to have the whole site as its scope. A browser updates when a byte changes."""
    language = _language(request)
    code = static("games/worker/service-worker.js")
    release = {
        "version": copies_in(language).version,
        "copies": reverse("offline-copies", query={"language": language}),
        "offline": reverse("offline"),
        "probe": code,  # A file, which waits behind no page.
    }
    script = f"self.release = {json.dumps(release)};\nimportScripts({json.dumps(code)});\n"
    return HttpResponse(script, "text/javascript; charset=utf-8", headers=_headers(language))


@require_safe
def copies(request: HttpRequest) -> HttpResponse:
    language = _language(request)
    found = copies_in(language)
    headers = _headers(language) | {"Copies-Version": found.version}
    return HttpResponse(found.json, "application/json", headers=headers)


@require_safe
def offline(request: HttpRequest) -> HttpResponse:
    return render(request, "offline/offline.html", {"variants": VARIANTS.values()})


def _language(request: HttpRequest) -> str:
    return language_asked_for(request.META.get("QUERY_STRING", ""))


def _headers(language: str, keep: str = "no-cache") -> dict[str, str]:
    return {"Cache-Control": keep, "Content-Language": language}


urlpatterns = [
    path("manifest.webmanifest", manifest, name="manifest"),
    path("service-worker.js", service_worker, name="service-worker"),
    path("offline/", offline, name="offline"),
    path("offline/copies.json", copies, name="offline-copies"),
]
