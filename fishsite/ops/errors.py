"""The answers to requests that failed outside any view's own handling."""

import sys
from collections.abc import Callable
from functools import wraps

from django.contrib.sessions.exceptions import SessionInterrupted
from django.core.exceptions import DisallowedHost
from django.db import InterfaceError, InternalError, OperationalError
from django.http import (
    HttpRequest,
    HttpResponse,
    HttpResponseBase,
    HttpResponseNotAllowed,
    JsonResponse,
)
from django.template.loader import render_to_string
from django.utils import translation
from django.utils.translation import gettext as _
from django.views import defaults

from accounts.slow_work import Overloaded
from games.languages.middleware import language_of

RETRY_SECONDS = 5


def _in_its_language(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """The middleware may not have run, and a thread keeps its last request's language."""

    @wraps(view)
    def answer(request: HttpRequest, *args: object, **kwargs: object) -> HttpResponse:
        with translation.override(language_of(request)):
            return view(request, *args, **kwargs)

    return answer


@_in_its_language
def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    # Django takes any failure to save a session for its having been deleted meanwhile.
    if isinstance(exception, SessionInterrupted) and _database_is_away(exception):
        return _unavailable(request)
    if not _is_for_the_api(request):
        return defaults.bad_request(request, exception)
    if isinstance(exception, DisallowedHost):
        return _json("wrong_host", _("This site does not answer to that host name."), 400)
    return _json("invalid", _("That request is too large or too odd to read."), 400)


@_in_its_language
def server_error(request: HttpRequest) -> HttpResponse:
    if isinstance(sys.exception(), Overloaded) or _database_is_away(sys.exception()):
        return _unavailable(request)
    if _is_for_the_api(request):
        return _json("server_error", _("Something went wrong on our side."), 500)
    return defaults.server_error(request)


@_in_its_language
def overloaded(request: HttpRequest) -> HttpResponse:
    """For a request that was not even started. It asks nothing of the database."""
    response = _unavailable(request)
    response["Content-Length"] = len(response.content)
    response["Cache-Control"] = "no-store"
    return response


def explain_wrong_methods(
    get_response: Callable[[HttpRequest], HttpResponseBase],
) -> Callable[[HttpRequest], HttpResponseBase]:
    """Middleware. Django's 405 is a blank page, which a bookmark or a restored tab can meet."""

    def middleware(request: HttpRequest) -> HttpResponseBase:
        response = get_response(request)
        if isinstance(response, HttpResponseNotAllowed) and request.method == "GET":
            response.content = render_to_string("405.html", request=request)
        return response

    return middleware


def _database_is_away(error: BaseException | None) -> bool:
    """Down, full or read-only, whatever was raised on top of that."""
    away = isinstance(error, OperationalError | InterfaceError | InternalError)
    return away or (error is not None and _database_is_away(error.__context__))


def _unavailable(request: HttpRequest) -> HttpResponse:
    if _is_for_the_api(request):
        response = _json("unavailable", _("The site is busy just now. Try again."), 503)
    else:  # Rendered without the request, whose user is in the database.
        response = HttpResponse(render_to_string("503.html"), status=503)
        # A table comes back by itself. A form is its sender's to repeat.
        if request.method == "GET":
            response["Refresh"] = RETRY_SECONDS
    response["Retry-After"] = RETRY_SECONDS
    return response


def _is_for_the_api(request: HttpRequest) -> bool:
    return request.path.startswith("/api/")


def _json(code: str, detail: str, status: int) -> HttpResponse:
    return JsonResponse({"code": code, "detail": detail}, status=status)
