"""The OpenAPI schema, and how a route describes itself for it."""

from collections.abc import Callable
from functools import cache
from typing import Any, TypeVar

from drf_spectacular.generators import SchemaGenerator
from drf_spectacular.utils import OpenApiParameter, OpenApiResponse, extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from games.api.base import ApiView
from games.api.serializers import ErrorSerializer

Handler = TypeVar("Handler", bound=Callable[..., Any])

_MEANINGS = {
    400: "The request is malformed, or the rules forbid it.",
    401: "The token is bad, or this needs you to be signed in.",
    403: "You may not do this, or the CSRF check failed.",
    404: "There is no such thing.",
    409: "The table has moved on, or is not at the stage for this.",
    413: "The body is too large.",
    415: "The body is not `application/json`.",
    429: "Over a limit. `Retry-After` gives the seconds to wait.",
    500: "A fault of the site's. The request may or may not have taken effect.",
    503: "Nothing changed. `Retry-After` gives the seconds to wait.",
}
_LANGUAGE = OpenApiParameter("language", description="Of the sentences. English by default.")
_ALWAYS = (400, 401, 429, 500, 503)
#: What any change to a table can be refused with.
WRITE_ERRORS = (400, 403, 404, 409, 413, 415)


def route(
    name: str,
    summary: str,
    answers: dict[Any, Any],
    *,
    errors: tuple[int, ...] = (),
    **more: Any,
) -> Callable[[Handler], Handler]:
    """`name` is the operation's id, as "tables_list"; its first word is its section."""
    refusals = {
        status: OpenApiResponse(ErrorSerializer, _MEANINGS[status])
        for status in sorted({*errors, *_ALWAYS})
    }
    more["parameters"] = [*more.get("parameters", ()), _LANGUAGE]
    section = name.partition("_")[0].title()
    return extend_schema(
        name, summary=summary, responses=refusals | answers, tags=[section], **more
    )


class OpenApi(ApiView):
    @extend_schema(exclude=True)
    def get(self, request: Request) -> Response:
        return Response(_generated())


@cache
def _generated() -> object:
    """Once a process: it takes far longer than any other answer."""
    return SchemaGenerator().get_schema(public=True)  # type: ignore[no-untyped-call]
