"""What every route shares."""

import codecs
from collections.abc import Iterable, Mapping
from typing import IO, Any, NoReturn

import orjson
from rest_framework.negotiation import DefaultContentNegotiation
from rest_framework.parsers import BaseParser
from rest_framework.permissions import BasePermission, IsAuthenticatedOrReadOnly
from rest_framework.renderers import BaseRenderer, JSONRenderer
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.entry import Entry
from accounts.limits import RateLimit
from accounts.models import User
from games.api.callers import SessionAuthentication, TokenAuthentication, spend
from games.api.serializers import Serializer
from games.common.refusals import Refusal
from games.common.wording import all_translated
from games.engine.messages import gettext as _

MAX_BODY_BYTES = 16 * 1024
MAX_BRACKETS = 100  # Quoting a value nested a thousand deep would overflow the stack.
#: Thirty a second, as on a socket.
REQUESTS = RateLimit("api", uses=1800, seconds=60)


class ObjectParser(BaseParser):
    """Reads one small JSON object."""

    media_type = "application/json"

    def parse(
        self,
        stream: IO[Any],
        media_type: str | None = None,
        parser_context: Mapping[str, Any] | None = None,
    ) -> dict[str, Any]:
        body = stream.read(MAX_BODY_BYTES + 1)
        if len(body) > MAX_BODY_BYTES:
            raise Refusal(
                "too_large",
                _("A request may have %(most)s bytes.", most=f"{MAX_BODY_BYTES:,}"),
                413,
            )
        if body.count(b"[") + body.count(b"{") > MAX_BRACKETS:
            raise Refusal("bad_json", _("That has more lists and objects than any request needs."))
        try:
            data = orjson.loads(body.removeprefix(codecs.BOM_UTF8))
        except orjson.JSONDecodeError as error:
            raise Refusal(
                "bad_json", _("That is not JSON: %(complaint)s.", complaint=str(error))
            ) from None
        if not isinstance(data, dict):
            raise Refusal("bad_json", _("Send a JSON object, in curly brackets."))
        return data


class IgnoreAccept(DefaultContentNegotiation):
    """A route has one format, so there is nothing to refuse a client for."""

    def select_renderer(
        self, request: Request, renderers: Iterable[BaseRenderer], format_suffix: str | None = None
    ) -> tuple[BaseRenderer, str]:
        return JSONRenderer(), JSONRenderer.media_type


class ApiView(APIView):
    authentication_classes = (TokenAuthentication, SessionAuthentication)
    permission_classes: tuple[type[BasePermission], ...] = (IsAuthenticatedOrReadOnly,)
    parser_classes: tuple[type[BaseParser], ...] = (ObjectParser,)
    renderer_classes = (JSONRenderer,)
    content_negotiation_class = IgnoreAccept

    @property
    def viewer(self) -> User | None:
        user = self.request.user
        return user if isinstance(user, User) else None

    @property
    def player(self) -> User:
        """The caller of a route that changes something."""
        if self.viewer is None:
            self.permission_denied(self.request)
        return self.viewer

    def query(self, kind: type[Serializer]) -> dict[str, Any]:
        """The query string, checked. A blank parameter counts as left out."""
        return _checked(kind, {k: v for k, v in self.request.query_params.items() if v})

    def body(self, kind: type[Serializer]) -> dict[str, Any]:
        return _checked(kind, self.request.data)

    def permission_denied(
        self, request: Request, message: str | None = None, code: str | None = None
    ) -> NoReturn:
        if ban := Entry(request).ban:
            raise Refusal("not_signed_in", str(ban), 401)
        super().permission_denied(request, message, code)

    def check_throttles(self, request: Request) -> None:
        spend(REQUESTS, request)

    def finalize_response(
        self, request: Request, response: Response, *args: Any, **kwargs: Any
    ) -> Response:
        if isinstance(response, Response):
            response.data = all_translated(response.data)
        # Unless a route says otherwise, its answer may hold a hand, or be stale in a moment.
        response.headers.setdefault("Cache-Control", "no-store")
        return super().finalize_response(request, response, *args, **kwargs)


def _checked(kind: type[Serializer], data: object) -> dict[str, Any]:
    serializer = kind(data=data)
    serializer.is_valid(raise_exception=True)
    return dict(serializer.validated_data)
