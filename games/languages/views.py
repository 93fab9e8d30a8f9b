"""The switch, and Django's catalogue for scripts, at an address that changes whenever it does."""

from functools import cache
from hashlib import sha256

from django.conf import settings
from django.core.exceptions import BadRequest, PermissionDenied
from django.db import Error as DatabaseError
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseRedirect
from django.urls import path, reverse
from django.utils import translation
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_POST, require_safe
from django.views.i18n import JavaScriptCatalog

from accounts.languages import save_language
from accounts.models import User
from accounts.preferences import remember
from games.common.refusals import Refusal
from games.live.guards import check_origin

FOR_EVER = "public, max-age=31536000, immutable"


@csrf_exempt  # An error page has no token to send, so the origin is checked instead.
@require_POST
def choose(request: HttpRequest) -> HttpResponse:
    try:
        check_origin(request.headers)
    except Refusal:
        raise PermissionDenied from None
    language = request.POST.get("language", "")
    if language not in dict(settings.LANGUAGES):
        raise BadRequest
    back = request.POST.get("back") or request.headers.get("Referer", "")
    is_ours = url_has_allowed_host_and_scheme(back, request.get_host(), request.is_secure())
    response = HttpResponseRedirect(back if is_ours else "/")
    remember(response, settings.LANGUAGE_COOKIE_NAME, language)
    try:
        if isinstance(request.user, User):
            save_language(request.user, language)
    except DatabaseError:  # The page that says so has the switch too, and goes by the cookie.
        request.session.accessed = False
    return response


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


urlpatterns = [
    path("languages/", choose, name="choose-language"),
    path("languages/<str:language>/messages.js", catalogue, name="catalogue"),
]
