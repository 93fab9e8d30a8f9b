"""A player's notes over REST. The table's page uses these routes too."""

from django.urls import path
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.devices import device_of
from games.api.base import ApiView
from games.api.schema import WRITE_ERRORS, route
from games.api.serializers import Serializer, numbers
from games.notes import judging, notebooks
from games.tables.state import loading
from games.tables.state.snapshots import Snapshot

MOST_AT_ONCE = 50


class MarkSerializer(Serializer):
    subject = serializers.CharField(help_text="A card, or a rank where ranks are asked for.")
    holder = serializers.IntegerField(min_value=0, help_text="The seat that it is about.")
    mark = serializers.ChoiceField(notebooks.KINDS, allow_null=True, help_text="Null rubs it out.")
    move = serializers.IntegerField(
        min_value=0, help_text="The view's `moves` when it was made. In a square, the last stands."
    )


class NotesSerializer(Serializer):
    seat = serializers.IntegerField()
    marks = MarkSerializer(many=True)


class NewMarksSerializer(Serializer):
    seat = serializers.IntegerField(required=False, help_text="By default, the one you play.")
    marks = serializers.ListField(child=MarkSerializer(), max_length=MOST_AT_ONCE)


class JudgedMarkSerializer(MarkSerializer):
    held_by = numbers("The seats that had the subject when the mark was made.")
    right = serializers.BooleanField(allow_null=True, help_text="Null for `maybe`.")


class JudgedNotesSerializer(Serializer):
    seat = serializers.IntegerField()
    marks = JudgedMarkSerializer(many=True)


class GameNotesSerializer(Serializer):
    notebooks = JudgedNotesSerializer(many=True, help_text="Several, if your device was shared.")


class TableNotes(ApiView):
    @route("tables_notes", "Your notes at a table", {200: NotesSerializer}, errors=(403, 404, 409))
    def get(self, request: Request, pk: str) -> Response:
        """Nobody else is ever sent them. A table whose `history` is not `full` has none."""
        user_id, table = self.player.pk, loading.load(pk)
        return _notes(table, user_id, notebooks.seat_shown(table, user_id, device_of(request)))

    @route(
        "tables_mark",
        "Add marks to your notes",
        {200: NotesSerializer, 204: None},
        errors=WRITE_ERRORS,
        request=NewMarksSerializer,
    )
    def post(self, request: Request, pk: str) -> Response:
        """Send only what is new. It is 204 if your device now shows another of its seats."""
        user_id, device, table = self.player.pk, device_of(request), loading.load(pk)
        shown = notebooks.seat_shown(table, user_id, device)
        sent = self.body(NewMarksSerializer)
        seat, marks = sent.get("seat", shown), [notebooks.Mark(**each) for each in sent["marks"]]
        notebooks.write(table, user_id, device, seat, marks)
        return _notes(table, user_id, seat) if seat == shown else Response(status=204)


def _notes(table: Snapshot, user_id: int, seat: int) -> Response:
    marks = notebooks.read(table, user_id, seat)
    return Response({"seat": seat, "marks": [mark._asdict() for mark in marks]})


class GameNotes(ApiView):
    @route("games_notes", "Where your notes were right", {200: GameNotesSerializer}, errors=(404,))
    def get(self, request: Request, pk: str) -> Response:
        """Every mark that you made, oldest first. It is 404 until the game is over."""
        judged = judging.judged_notebooks(pk, self.player.pk, device_of(request))
        return Response({"notebooks": judged})


urlpatterns = [
    path("tables/<str:pk>/notes/", TableNotes.as_view(), name="api-notes"),
    path("games/<str:pk>/notes/", GameNotes.as_view(), name="api-game-notes"),
]
