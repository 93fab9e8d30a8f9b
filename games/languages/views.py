"""Django's catalogue for scripts, at an address that changes whenever the catalogue does."""

from functools import cache
from hashlib import sha256

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse
from django.urls import path, reverse
from django.utils import translation
from django.views.decorators.http import require_safe
from django.views.i18n import JavaScriptCatalog

FOR_EVER = "public, max-age=31536000, immutable"


def catalogue_url(language: str) -> str:
    return reverse("catalogue", args=[language], query={"v": _catalogue(language)[1]})


@require_safe
def catalogue(request: HttpRequest, language: str) -> HttpResponse:
    if language not in dict(settings.LANGUAGES):
        raise Http404
    script, version = _catalogue(language)
    # During an upgrade, a page from the new release may ask a process of the old.
    keep = FOR_EVER if request.GET.get("v") == version else "no-cache"
    headers = {"Cache-Control": keep, "Content-Language": language}
    return HttpResponse(script, "text/javascript; charset=utf-8", headers=headers)


@cache
def _catalogue(language: str) -> tuple[bytes, str]:
    with translation.override(language):
        script = JavaScriptCatalog().get(HttpRequest(), packages="games").content
    return script, sha256(script).hexdigest()[:12]


urlpatterns = [path("languages/<str:language>/messages.js", catalogue, name="catalogue")]
