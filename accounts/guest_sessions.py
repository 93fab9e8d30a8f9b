"""Which sessions are a guest's. They have one for each device, and nothing else to get in with."""

from django.contrib.sessions.models import Session
from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils import timezone

from accounts.models import GuestSession, User


@transaction.atomic
def note(request: HttpRequest, guest: User) -> None:
    if request.session.session_key is None:  # It replaces someone else's.
        request.session.save()
    key = request.session.session_key
    guest.guest_sessions.exclude(pk__in=live().filter(user=guest)).delete()
    if not guest.guest_sessions.filter(session=key).exists():
        guest.guest_sessions.create(session_id=key)


def live() -> QuerySet[GuestSession]:
    return GuestSession.objects.filter(session__expire_date__gt=timezone.now())


def newest_key(guest: User) -> str | None:
    return guest.guest_sessions.order_by("pk").values_list("session", flat=True).last()


def end_all(guest_id: int) -> None:
    """Their rows stay, since a guest with none is one whose sessions are not known."""
    keys = GuestSession.objects.filter(user=guest_id).values("session")
    Session.objects.filter(pk__in=keys).delete()
