"""The games' part of "download everything". Games still in play show no card here."""

import json
from collections.abc import Iterable, Iterator
from typing import Any

from django.core.serializers.json import DjangoJSONEncoder
from django.db.models import F, QuerySet
from django.dispatch import receiver

from accounts.models import User
from accounts.signals import export_requested
from games.models import Figures, Rating, RatingChange, Reservation, Seat
from games.services.archive import Filters
from games.services.replays import export_games

_ROWS_AT_ONCE = 500


@receiver(export_requested)
def files_of(user: User, **_: object) -> dict[str, Iterable[str]]:
    ratings = Rating.objects.filter(user=user).values(
        "id", "variant", "pool", "value", "games", "wins", "ties", "losses"
    )
    changes = RatingChange.objects.filter(rating__user=user).values(
        "id",
        "game",
        "before",
        "after",
        "played_at",
        variant=F("rating__variant"),
        pool=F("rating__pool"),
    )
    figures = Figures.objects.filter(user=user).values(
        "id", "game", "asks", "hits", "expected_hits", "sure_offered", "sure_taken"
    )
    seats = Seat.objects.filter(user=user).values(
        "id", "table", seat=F("number"), variant=F("table__variant"), status=F("table__status")
    )
    reserved = Reservation.objects.filter(user=user).values("id", "table", seat=F("number"))
    return {
        "games.ndjson": ndjson(export_games(Filters(player=user), viewer=user)),
        "tables.ndjson": ndjson(_in_batches(seats)),
        "reserved-seats.ndjson": ndjson(_in_batches(reserved)),
        "ratings.ndjson": ndjson(_in_batches(ratings)),
        "rating-changes.ndjson": ndjson(_in_batches(changes)),
        "figures.ndjson": ndjson(_in_batches(figures)),
    }


def ndjson(rows: Iterable[object]) -> Iterator[str]:
    # ASCII only, so that no character of a name can pass for the end of a line.
    return (json.dumps(row, cls=DjangoJSONEncoder, separators=(",", ":")) + "\n" for row in rows)


def _in_batches(rows: QuerySet[Any, Any]) -> Iterator[dict[str, Any]]:
    """Unlike `iterator()`, this keeps no cursor open while a slow reader catches up."""
    last_id = 0
    while batch := list(rows.filter(id__gt=last_id).order_by("id")[:_ROWS_AT_ONCE]):
        for row in batch:
            last_id = row.pop("id")
            yield row
