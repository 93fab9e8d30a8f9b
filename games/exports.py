"""The games' part of "download everything". Games still in play show no card here."""

from collections.abc import Iterable

from django.db.models import F
from django.dispatch import receiver

from accounts.models import User
from accounts.signals import export_requested
from games.common.exports import in_batches, ndjson
from games.models import Figures, Rating, RatingChange, Reservation, Seat, Sighting, Takeover
from games.replays.archive import Filters
from games.replays.replays import export_lines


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
    figures = Figures.objects.filter(user=user).values("id", "game", *Figures.MEASURES)
    seats = Seat.objects.filter(user=user).values(
        "id",
        "table",
        "face",
        seat=F("number"),
        companion_name=F("name"),
        variant=F("table__variant"),
        status=F("table__status"),
    )
    reserved = Reservation.objects.filter(user=user).values(
        "id", "table", "face", seat=F("number"), companion_name=F("name")
    )
    taken_over = Takeover.objects.filter(user=user).values("id", "table", seat=F("number"))
    sightings = Sighting.objects.filter(user=user).values("id", "seen_at")
    return {
        "games.ndjson": export_lines(Filters(player=user), viewer=user),
        "tables.ndjson": ndjson(in_batches(seats)),
        "reserved-seats.ndjson": ndjson(in_batches(reserved)),
        "seats-taken-over.ndjson": ndjson(in_batches(taken_over)),
        "last-online.ndjson": ndjson(in_batches(sightings)),
        "ratings.ndjson": ndjson(in_batches(ratings)),
        "rating-changes.ndjson": ndjson(in_batches(changes)),
        "figures.ndjson": ndjson(in_batches(figures)),
    }
