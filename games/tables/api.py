from typing import Any

from django.db import transaction
from django.db.models import Q, QuerySet
from django.urls import URLPattern, path
from drf_spectacular.utils import OpenApiExample
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.reverse import reverse

from accounts.devices import device_of
from accounts.preferences import preferences_of
from games import models
from games.api.base import ApiView
from games.api.pages import page
from games.api.schema import WRITE_ERRORS, route
from games.api.serializers import page_of
from games.api.typed import serializer_of
from games.common import cursors
from games.tables import commands
from games.tables.play import playing
from games.tables.presence import connections
from games.tables.registry import REGISTRY, SEQ, Command
from games.tables.setup import opening
from games.tables.setup.table_settings import TableSettings
from games.tables.state import loading
from games.tables.state.snapshots import Snapshot
from games.tables.wire.fields import serializer_for
from games.tables.wire.presenting import table_fields, table_view
from games.tables.wire.serializers import NewTableSerializer, PlaySerializer, TableQuerySerializer
from games.tables.wire.types import Table, View

ViewSerializer = serializer_of(View)
ASK = {"seq": 12, "action": {"type": "ask", "target": 1, "rank": "T"}}
AGAINST_A_BOT = {"variant": "go-fish", "seats": 2, "bots": ["hard"]}


class TableList(ApiView):
    @route(
        "tables_list",
        "Tables that are waiting or in play, newest first",
        {200: page_of(serializer_of(Table))},
        errors=(400,),
        parameters=[TableQuerySerializer],
    )
    def get(self, request: Request) -> Response:
        query = self.query(TableQuerySerializer)
        (rows, parts), place = self._rows(query), (query.get("cursor", ""), query["limit"])
        ids, following = cursors.newest_first(rows, "created_at", "id", *place, parts)
        found = loading.load_all(ids)
        results = [_listed(found[pk], request) for pk in ids if pk in found]
        return page(request, results, following)

    def _rows(self, query: dict[str, Any]) -> tuple[QuerySet[models.Table], list[Q]]:
        """However many games are open, it reads few more than it shows."""
        statuses = [query["status"]] if "status" in query else models.OPEN_STATUSES
        rows = models.Table.objects.all()
        if "variant" in query:
            rows = rows.filter(variant=query["variant"])
        if query["mine"]:
            seats = models.Seat.at_open_tables(self.player.pk).filter(resigned=False)
            mine = seats.values_list("table", "table__status")
            return rows.filter(pk__in=[pk for pk, status in mine if status in statuses]), [Q()]
        # A program takes any null in `players` for a seat that it may have.
        return rows.filter(private=False, reservations=None), [Q(status=each) for each in statuses]

    @route(
        "tables_open",
        "Open a table, and take seat 0",
        {201: ViewSerializer},
        errors=(400, 403, 409, 413, 415),
        request=NewTableSerializer,
        examples=[OpenApiExample("Against a bot", AGAINST_A_BOT, request_only=True)],
    )
    def post(self, request: Request) -> Response:
        sent = {"pace": preferences_of(request).bot_pace} | self.body(NewTableSerializer)
        bots = sent.pop("bots", ())
        with transaction.atomic():
            table = opening.create(self.player, TableSettings.checked(**sent), bots)
            table = _visit(table.id, request)
        location = reverse("api-table", args=[table.id], request=request)
        return Response(_view(table, request), 201, headers={"Location": location})


def _view(table: Snapshot, request: Request) -> View:
    return table_view(table, request.user.pk, device=device_of(request))


def _visit(table_id: str, request: Request) -> Snapshot:
    return connections.visit(table_id, request.user.pk, device_of(request))


def _listed(table: Snapshot, request: Request) -> Table:
    me = table.seat_played_by(request.user.pk, device_of(request))
    return {
        **table_fields(table, me),
        "seq": table.seq,
        "status": table.status,
        "seat": me.number if me else None,
        "turn": table.on_turn.number if table.on_turn else None,
        "your_turn": table.awaited is not None and table.awaited.user_id == request.user.pk,
    }


class TableDetail(ApiView):
    @route("tables_view", "A table, as you may see it", {200: ViewSerializer}, errors=(404,))
    def get(self, request: Request, pk: str) -> Response:
        """A player's call counts as being there for a minute, which keeps bots and clocks going."""
        return Response(_view(_visit(pk, request), request))


class TableActions(ApiView):
    @route(
        "tables_play",
        "Ask, claim or pass",
        {200: ViewSerializer},
        errors=WRITE_ERRORS,
        request=PlaySerializer,
        examples=[OpenApiExample("An ask", ASK, request_only=True)],
    )
    def post(self, request: Request, pk: str) -> Response:
        """Answers once the move is stored. Sending it twice is safe: the copy gets 409 `stale`."""
        seq, action = request.data.get("seq"), request.data.get("action")
        _visit(pk, request)
        table = playing.play(pk, self.player.pk, seq, action, device_of(request))
        return Response(_view(table, request))


def _command_routes() -> list[URLPattern]:
    return [
        path(f"tables/<str:pk>/{name}/", _view_for(command).as_view(), name=f"api-{name}")
        for name, command in REGISTRY.items()
    ]


def _view_for(command: Command) -> type[ApiView]:
    operation = f"commands_{command.name.replace('-', '_')}"
    title = command.name.title().replace("-", "")
    body = serializer_for(f"{title}Command", {**command.fields, "seq": SEQ})

    class CommandView(ApiView):
        @route(operation, command.summary, {200: ViewSerializer}, errors=WRITE_ERRORS, request=body)
        def post(self, request: Request, pk: str) -> Response:
            sent, user_id = request.data, self.player.pk
            with transaction.atomic():  # So that an error always means that nothing changed.
                table = commands.perform(pk, user_id, command.name, sent, device_of(request))
                if table.rematch_id:  # A call about a finished game counts at its rematch.
                    _visit(table.rematch_id, request)
                table = _visit(pk, request)
            return Response(_view(table, request))

    return CommandView


urlpatterns = [
    path("tables/", TableList.as_view(), name="api-tables"),
    path("tables/<str:pk>/", TableDetail.as_view(), name="api-table"),
    path("tables/<str:pk>/actions/", TableActions.as_view(), name="api-actions"),
    *_command_routes(),
]
