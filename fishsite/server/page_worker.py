"""The process that makes a busy site's pages, so that they share no interpreter with its moves.

It imports this module before Django is set up.
"""

import gc
from functools import cache
from io import BytesIO
from typing import Any, NamedTuple

import django
from django.conf import settings
from django.core import signals
from django.core.handlers.asgi import ASGIRequest
from django.core.handlers.base import BaseHandler
from django.db import connection
from django.http import HttpResponse, HttpResponseBase
from django.urls import get_resolver

from games.live import notices


class Made(NamedTuple):
    response: HttpResponseBase | None  # None for a download, which only the server can stream.
    notices: list[notices.Notice]


def respond(handler: BaseHandler, request: ASGIRequest) -> HttpResponseBase:
    """All of a request that needs a thread, in this process or in the server's."""
    signals.request_started.send(sender=type(handler), scope=request.scope)
    response = handler.get_response(request)
    if response.streaming:  # It is closed later, on another thread.
        signals.request_finished.send(sender=type(handler))
    else:
        response.close()
    if response.status_code >= 500:
        connection.close()  # It may be broken; this thread's next request opens another.
    return response


def prepare() -> None:
    _handler()
    gc.freeze()  # Collections then skip what was imported, and come before garbage has piled up.
    gc.collect()


def make(scope: dict[str, Any], body: bytes) -> Made:
    announced: list[notices.Notice] = []
    notices.set_outlet(announced.append)
    handler = _handler()
    response = respond(handler, ASGIRequest(scope, BytesIO(body)))
    return Made(_plain(response) if isinstance(response, HttpResponse) else None, announced)


def _plain(response: HttpResponse) -> HttpResponse:
    """Without the view's own objects, which may not pickle."""
    plain = HttpResponse(response.content, status=response.status_code)
    plain.headers, plain.cookies = response.headers, response.cookies
    return plain


@cache
def _handler() -> BaseHandler:
    # Daphne's app would import all of Twisted.
    settings.INSTALLED_APPS = [app for app in settings.INSTALLED_APPS if app != "daphne"]
    django.setup(set_prefix=False)
    get_resolver().reverse_dict  # noqa: B018  Imports every view.
    handler = BaseHandler()
    handler.load_middleware()
    return handler
