"""Lists, and answers that may be cached."""

import hashlib
from collections.abc import Iterable

import orjson
from django.http import HttpResponseBase
from django.utils.cache import get_conditional_response
from django.utils.http import quote_etag
from drf_spectacular.utils import OpenApiResponse
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.utils.urls import replace_query_param

#: The moves never change, but a name can: its owner may delete the account.
FINISHED_GAME_SECONDS = 3600


def page(request: Request, results: Iterable[object], next_cursor: str | None) -> Response:
    following = next_cursor and replace_query_param(
        request.build_absolute_uri(), "cursor", next_cursor
    )
    return Response({"results": list(results), "next": following})


def cacheable(request: Request, data: object, *, private: bool) -> HttpResponseBase:
    """`data` about a finished game, or 304 if the caller has it already."""
    etag = quote_etag(hashlib.sha256(orjson.dumps(data)).hexdigest()[:32])
    control = f"{'private' if private else 'public'}, max-age={FINISHED_GAME_SECONDS}"
    response = Response(data, headers={"ETag": etag, "Cache-Control": control})
    return get_conditional_response(request, etag=etag, response=response) or response


NOT_MODIFIED = {304: OpenApiResponse(description="`If-None-Match` has the current `ETag`.")}
