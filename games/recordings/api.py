"""Checking a score sheet, and importing a game."""

from collections.abc import Mapping
from typing import IO, Any

from django.urls import path, reverse
from drf_spectacular.utils import OpenApiResponse
from rest_framework.parsers import BaseParser
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response

from games.api.base import ApiView
from games.api.callers import spend
from games.api.schema import WRITE_ERRORS, route
from games.engine import view_to_json
from games.recordings import importing, limits, reading
from games.recordings.serializers import (
    CheckedSheetSerializer,
    ImportedSerializer,
    ImportSerializer,
    RefusedGameSerializer,
    ScoreSheetSerializer,
)
from games.sheets import check_sheet, sheet_from_json

_REFUSED = {400: OpenApiResponse(RefusedGameSerializer, "It is malformed, or cannot be true.")}


class GameParser(BaseParser):
    """A game is larger than other bodies, and may come straight from a file."""

    media_type = "application/json"

    def parse(
        self,
        stream: IO[Any],
        media_type: str | None = None,
        parser_context: Mapping[str, Any] | None = None,
    ) -> dict[str, Any]:
        return reading.one_game_in(stream.read(limits.MAX_BYTES + 1))


class SheetCheck(ApiView):
    parser_classes = (GameParser,)
    permission_classes = (AllowAny,)

    @route(
        "games_check",
        "Check a score sheet",
        {200: CheckedSheetSerializer} | _REFUSED,
        errors=(403, 413, 415),
        request=ScoreSheetSerializer,
    )
    def post(self, request: Request) -> Response:
        """The sheet may stop anywhere. Nothing is stored."""
        spend(limits.CHECKS, request)
        reading.check_length(request.data)
        with reading.refusing():
            sheet = sheet_from_json(request.data)
            reading.filtered(sheet.names)
            checked = check_sheet(sheet)
        heard = view_to_json(checked.view)
        return Response(
            {
                "finished": checked.view.finished,
                "on_turn": checked.on_turn,
                **{field: heard[field] for field in ("counts", "books", "scores", "winners")},
                "placed": checked.placed,
                "unplaced": checked.unplaced,
            }
        )


class GameImport(ApiView):
    parser_classes = (GameParser,)

    @route(
        "games_import",
        "Import a game or a score sheet",
        {201: ImportedSerializer} | _REFUSED,
        errors=WRITE_ERRORS,
        request=ImportSerializer,
    )
    def post(self, request: Request) -> Response:
        """Only you can see it until you share it. Sent again, it keeps its `id`."""
        spend(limits.CHECKS, request)
        recording = importing.import_game(self.player, request.data)
        entered = recording.club_game
        stored = {
            "id": recording.pk,
            "url": request.build_absolute_uri(reverse("replay", args=[recording.pk])),
            "club_game": entered and {"id": entered.pk, "status": entered.status},
        }
        return Response(stored, status=201)


urlpatterns = [
    path("games/import/", GameImport.as_view(), name="api-game-import"),
    path("games/check/", SheetCheck.as_view(), name="api-game-check"),
]
