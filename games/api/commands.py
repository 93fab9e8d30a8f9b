"""A route for each of the socket's commands. The service checks the fields, for both alike."""

from django.db import transaction
from django.urls import URLPattern, path
from rest_framework.request import Request
from rest_framework.response import Response

from games.api.base import ApiView
from games.api.schema import WRITE_ERRORS, route
from games.api.shapes import tables as shapes
from games.api.shapes.common import Shape
from games.services import commands, presence
from games.services.presenting import table_view

DESCRIBED: dict[str, tuple[str, type[Shape] | None]] = {
    "join": ("Take a seat, or move to a free one", shapes.Join),
    "leave": ("Give up your seat; in play, this resigns", None),
    "add-bot": ("Seat a bot, or change its level (host)", shapes.AddBot),
    "fill": ("Fill the free seats with bots (host)", shapes.Fill),
    "remove": ("Remove a bot or a person (host)", shapes.OneSeat),
    "swap": ("Exchange two seats (host)", shapes.Swap),
    "start": ("Deal (host)", None),
    "pace": ("Set how fast bots move", shapes.SetPace),
    "extend": ("Add a minute to make a claim", None),
    "hand-over": ("Give an absent player's seat to a bot", shapes.OneSeat),
    "return": ("Take your seat back from a bot", None),
    "take-win": ("Win, once every opponent has resigned", None),
    "rematch": ("Open or join the rematch, which `rematch` then names", None),
    "say": ("Say one of the phrases", shapes.Say),
}


def urlpatterns() -> list[URLPattern]:
    return [
        path(f"tables/<str:pk>/{command}/", _view_for(command).as_view(), name=f"api-{command}")
        for command in DESCRIBED
    ]


def _view_for(command: str) -> type[ApiView]:
    summary, fields = DESCRIBED[command]
    name = f"commands_{command.replace('-', '_')}"

    class Command(ApiView):
        @route(name, summary, {200: shapes.View}, errors=WRITE_ERRORS, request=fields)
        def post(self, request: Request, pk: str) -> Response:
            sent, user_id = request.data, self.player.pk
            with transaction.atomic():  # So that an error always means that nothing changed.
                commands.perform(pk, user_id, command, sent)
                table = presence.visit(pk, user_id)
            return Response(table_view(table, user_id))

    return Command
