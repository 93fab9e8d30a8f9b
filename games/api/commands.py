"""A route for each command in the registry, which checks the fields as it does for the socket."""

from django.db import transaction
from django.urls import URLPattern, path
from rest_framework.request import Request
from rest_framework.response import Response

from games.api.base import ApiView
from games.api.schema import WRITE_ERRORS, route
from games.api.shapes.fields import serializer_for
from games.api.shapes.tables import View
from games.services import commands, presence
from games.services.presenting import table_view
from games.services.registry import REGISTRY, SEQ, Command


def urlpatterns() -> list[URLPattern]:
    return [
        path(f"tables/<str:pk>/{name}/", _view_for(command).as_view(), name=f"api-{name}")
        for name, command in REGISTRY.items()
    ]


def _view_for(command: Command) -> type[ApiView]:
    operation = f"commands_{command.name.replace('-', '_')}"
    title = command.name.title().replace("-", "")
    body = serializer_for(f"{title}Command", {**command.fields, "seq": SEQ})

    class CommandView(ApiView):
        @route(operation, command.summary, {200: View}, errors=WRITE_ERRORS, request=body)
        def post(self, request: Request, pk: str) -> Response:
            sent, user_id = request.data, self.player.pk
            with transaction.atomic():  # So that an error always means that nothing changed.
                table = commands.perform(pk, user_id, command.name, sent)
                if table.rematch_id:  # A call about a finished game counts at its rematch.
                    presence.visit(table.rematch_id, user_id)
                table = presence.visit(pk, user_id)
            return Response(table_view(table, user_id))

    return CommandView
