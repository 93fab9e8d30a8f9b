"""The games' part of "download everything". Games still in play show no card here."""

from collections.abc import Iterable

from django.db.models import F
from django.dispatch import receiver

from accounts.models import User
from accounts.signals import export_requested
from games.common.exports import ndjson_files
from games.models import Figures, Rating, RatingChange, Reservation, Seat, Sighting, Takeover
from games.replays.archive import Filters
from games.replays.replays import export_lines


@receiver(export_requested)
def files_of(user: User, **_: object) -> dict[str, Iterable[str]]:
    in_variant = {"variant": F("rating__variant"), "pool": F("rating__pool")}
    place = {"seat": F("number"), "companion_name": F("name")}
    files = {
        "tables": Seat.objects.filter(user=user).values(
            "id", "table", "face", **place, variant=F("table__variant"), status=F("table__status")
        ),
        "reserved-seats": Reservation.objects.filter(user=user).values(
            "id", "table", "face", **place
        ),
        "seats-taken-over": Takeover.objects.filter(user=user).values(
            "id", "table", seat=F("number")
        ),
        "last-online": Sighting.objects.filter(user=user).values("id", "seen_at"),
        "ratings": Rating.objects.filter(user=user).values(
            "id", "variant", "pool", "value", "games", "wins", "ties", "losses"
        ),
        "rating-changes": RatingChange.objects.filter(rating__user=user).values(
            "id", "game", "before", "after", "played_at", **in_variant
        ),
        "figures": Figures.objects.filter(user=user).values("id", "game", *Figures.MEASURES),
    }
    return {"games.ndjson": export_lines(Filters(player=user), viewer=user), **ndjson_files(files)}
