"""Lists, and answers that may be cached."""

from collections.abc import Iterable

from django.http import HttpResponseBase
from django.views.decorators.http import conditional_page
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


@conditional_page
def cacheable(request: Request, data: object, *, private: bool) -> HttpResponseBase:
    """`data` about a finished game, or 304 if the caller has it already."""
    control = f"{'private' if private else 'public'}, max-age={FINISHED_GAME_SECONDS}"
    return Response(data, headers={"Cache-Control": control})


NOT_MODIFIED = {304: OpenApiResponse(description="`If-None-Match` has the current `ETag`.")}
