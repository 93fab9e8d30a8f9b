"""Those who have asked to be told when somebody comes to play. `offer_banners` tells them."""

from datetime import datetime, timedelta

from django.db.models import QuerySet
from django.utils import timezone

from games.models import Lookout
from games.online import banners

LASTS = timedelta(hours=3)
BETWEEN_RINGS = timedelta(minutes=30)


def current() -> QuerySet[Lookout]:
    return Lookout.objects.filter(since__gt=timezone.now() - LASTS)


def ends_at(user_id: int) -> datetime | None:
    lookout = current().filter(user=user_id).first()
    return lookout.since + LASTS if lookout else None


def begin(user_id: int, rated_only: bool) -> None:
    """Asking again changes nothing."""
    clean_up()
    Lookout.objects.get_or_create(user_id=user_id, defaults={"rated_only": rated_only})
    banners.notify([user_id])


def end(user_id: int) -> None:
    Lookout.objects.filter(user=user_id).delete()
    banners.notify([user_id])


def inherit(guest_id: int, user_id: int) -> None:
    if not current().filter(user=user_id).exists():
        clean_up()
        Lookout.objects.filter(user=guest_id).update(user=user_id)


def clean_up() -> None:
    Lookout.objects.filter(since__lte=timezone.now() - LASTS).delete()
