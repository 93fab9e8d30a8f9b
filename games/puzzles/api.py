from django.urls import path
from rest_framework import serializers
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response

from games.api.base import ApiView
from games.api.schema import route
from games.api.serializers import Serializer
from games.api.typed import serializer_of
from games.engine import VARIANTS
from games.puzzles import choosing, presenting
from games.review.themes import THEMES
from games.tables.wire.types import Move

_POSED = {200: serializer_of(presenting.PosedPuzzle)}


class PuzzleAnswerSerializer(Serializer):
    action = serializer_of(Move)()


class PuzzleQuerySerializer(Serializer):
    variant = serializers.ChoiceField(list(VARIANTS), required=False)
    theme = serializers.ChoiceField(list(THEMES), required=False)


class DailyPuzzleView(ApiView):
    @route("puzzles_daily", "Today's puzzle", _POSED)
    def get(self, request: Request) -> Response:
        """The same for everyone. The day changes at midnight UTC, or at a browser's own."""
        return Response(presenting.pose(choosing.daily(choosing.today()), self.viewer))


class NextPuzzleView(ApiView):
    @route(
        "puzzles_next",
        "The next puzzle of your run",
        _POSED,
        errors=(400,),
        parameters=[PuzzleQuerySerializer],
    )
    def get(self, request: Request) -> Response:
        """One that you have not answered, near your rating. Not every game has every theme."""
        puzzle = choosing.next_for(self.viewer, **self.query(PuzzleQuerySerializer))
        return Response(presenting.pose(puzzle, self.viewer))


class OnePuzzleView(ApiView):
    @route("puzzles_read", "A puzzle", _POSED, errors=(404,))
    def get(self, request: Request, pk: str) -> Response:
        return Response(presenting.pose(choosing.puzzle_for(self.viewer, pk), self.viewer))


class AnswerView(ApiView):
    permission_classes = (AllowAny,)

    @route(
        "puzzles_answer",
        "Answer a puzzle with a move",
        {200: serializer_of(presenting.PuzzleReply)},
        errors=(400, 403, 404, 413, 415),
        request=PuzzleAnswerSerializer,
    )
    def post(self, request: Request, pk: str) -> Response:
        """Any legal action gets an answer. Only your first is rated; a visitor's is not stored."""
        puzzle = choosing.puzzle_for(self.viewer, pk)
        return Response(presenting.answer(puzzle, self.viewer, request.data.get("action")))


urlpatterns = [
    path("puzzles/daily/", DailyPuzzleView.as_view(), name="api-puzzle-daily"),
    path("puzzles/next/", NextPuzzleView.as_view(), name="api-puzzle-next"),
    path("puzzles/<slug:pk>/", OnePuzzleView.as_view(), name="api-puzzle"),
    path("puzzles/<slug:pk>/answer/", AnswerView.as_view(), name="api-puzzle-answer"),
]
