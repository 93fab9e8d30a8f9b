from typing import Annotated, TypedDict

from django.urls import path
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from games.api.base import ApiView
from games.api.schema import route
from games.api.serializers import VARIANT_NAMES, Serializer
from games.api.typed import serializer_of
from games.matchmaking import counts, tickets, waiting


class QueuePlace(TypedDict):
    waiting: Annotated[
        int, "How many are in line with you, counting you; 0 if you are not waiting."
    ]
    table: Annotated[str | None, "Once you are matched, and until its game is over."]
    variants: Annotated[list[str], "The games that you are waiting for."]
    starts_at: Annotated[int | None, "When bots will fill the table, in milliseconds since 1970."]


class JoinQueueSerializer(Serializer):
    variant = serializers.ChoiceField(VARIANT_NAMES)
    rated_only = serializers.BooleanField(
        default=False, help_text="Never sit with a guest, at this game. It takes an account."
    )


class LeaveQueueSerializer(Serializer):
    variant = serializers.ChoiceField(VARIANT_NAMES, required=False, help_text="Left out: all.")


class OnlineView(ApiView):
    @route(
        "queue_online",
        "How many are online, and waiting for each game",
        {200: serializer_of(counts.Online)},
    )
    def get(self, request: Request) -> Response:
        return Response(counts.online())


class QueueView(ApiView):
    @route("queue_place", "Your place in the queue", {200: serializer_of(QueuePlace)})
    def get(self, request: Request) -> Response:
        """A call keeps your place for 30 seconds. Once it names a table, fetch that to sit down."""
        tickets.keep_place(self.player.pk)
        return _answer(waiting.place_of(self.player.pk))

    @route(
        "queue_join",
        "Wait for a game with people",
        {200: serializer_of(QueuePlace)},
        errors=(400, 403, 409, 413, 415),
        request=JoinQueueSerializer,
    )
    def post(self, request: Request) -> Response:
        """Sending it twice is safe. Send it for each game that you would play."""
        return _answer(tickets.join(self.player, **self.body(JoinQueueSerializer)))


class LeaveQueueView(ApiView):
    @route(
        "queue_leave",
        "Stop waiting",
        {200: serializer_of(QueuePlace)},
        errors=(400, 403, 413, 415),
        request=LeaveQueueSerializer,
    )
    def post(self, request: Request) -> Response:
        """This calls off a table that has not started, which counts as not appearing."""
        tickets.leave(self.player.pk, self.body(LeaveQueueSerializer).get("variant"))
        return _answer(waiting.place_of(self.player.pk))


def _answer(place: waiting.Place) -> Response:
    starts_at = place.next_group.starts_at if place.next_group else None
    answer = QueuePlace(
        waiting=place.waiting,
        table=place.table_id,
        variants=place.variants,
        starts_at=round(starts_at.timestamp() * 1000) if starts_at else None,
    )
    return Response(answer)


urlpatterns = [
    path("online/", OnlineView.as_view(), name="api-online"),
    path("queue/", QueueView.as_view(), name="api-queue"),
    path("queue/leave/", LeaveQueueView.as_view(), name="api-queue-leave"),
]
