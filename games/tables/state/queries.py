"""The rows of one table. Every change to it reads them, while moves wait."""

from typing import Any

from django.db.models import F, QuerySet

from games.common.prepared import prepared
from games.models import Action, Reservation, Result, Seat, Table


@prepared
def table(table_id: str) -> QuerySet[Any, Any]:
    """With its rematch's id, as `next_id`."""
    return Table.objects.annotate(next_id=F("rematch")).filter(pk=table_id)


@prepared
def seats(table_id: str) -> QuerySet[Seat]:
    return Seat.objects.filter(table=table_id).select_related("user").order_by("number")


@prepared
def reservations(table_id: str) -> QuerySet[Reservation]:
    return Reservation.objects.filter(table=table_id).select_related("user").order_by("number")


@prepared
def results(table_id: str) -> QuerySet[Result]:
    return Result.objects.filter(game=table_id).select_related("game").order_by("seat")


@prepared
def log(table_id: str, after_seq: int, last_seq: int) -> QuerySet[Action, tuple[Any, str]]:
    actions = Action.objects.filter(table=table_id, seq__gt=after_seq, seq__lte=last_seq)
    return actions.order_by("seq").values_list("data", "made_by")


@prepared
def outline(table_id: str) -> QuerySet[Table, Any]:
    """A row for each seat taken, or one row if there is none."""
    columns = "status", "started_at", "private", "barred", "seat_count", "unrated_reason"
    rows = Table.objects.filter(pk=table_id)
    return rows.values_list(*columns, "seats__id", "seats__user", named=True)


@prepared
def awaited(table_id: str) -> QuerySet[Reservation, int]:
    return Reservation.objects.filter(table=table_id).values_list("user", flat=True)
