"""The process that makes a busy site's pages, so that they share no interpreter with its moves.

It imports this module before Django is set up.
"""

import gc
from collections.abc import Callable
from functools import cache
from io import BytesIO
from typing import Any, NamedTuple, cast

import django
from django.conf import settings
from django.core import signals
from django.core.handlers.asgi import ASGIRequest
from django.core.handlers.base import BaseHandler
from django.db import connection
from django.http import HttpResponse, HttpResponseBase
from django.urls import get_resolver

from accounts.streaming import Download
from games.live import notices

_downloads: dict[int, Callable[[], bytes]] = {}


class Made(NamedTuple):
    response: HttpResponse  # Of a download, only the headers.
    notices: list[notices.Notice]
    is_download: bool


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


def make(scope: dict[str, Any], body: bytes, number: int) -> Made:
    announced: list[notices.Notice] = []
    notices.set_outlet(announced.append)
    response = respond(_handler(), ASGIRequest(scope, BytesIO(body)))
    if isinstance(response, Download):
        _downloads[number] = response.next_block
    # Without the view's own objects, which may not pickle.
    content = b"" if number in _downloads else cast(HttpResponse, response).getvalue()
    plain = HttpResponse(content, status=response.status_code)
    plain.headers, plain.cookies = response.headers, response.cookies
    return Made(plain, announced, number in _downloads)


def next_block(number: int) -> bytes:
    """It fails if the worker has been replaced, so that half a file never passes for all of it."""
    return _downloads[number]()


def forget(number: int) -> None:
    _downloads.pop(number, None)


@cache
def _handler() -> BaseHandler:
    # Daphne's app would import all of Twisted.
    settings.INSTALLED_APPS = [app for app in settings.INSTALLED_APPS if app != "daphne"]
    django.setup(set_prefix=False)
    get_resolver().reverse_dict  # noqa: B018  Imports every view.
    handler = BaseHandler()
    handler.load_middleware()
    return handler
