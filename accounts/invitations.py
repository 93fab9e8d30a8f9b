"""Links that let people sign up while `FISH_SIGNUP` is `invitation`."""

from datetime import timedelta

from django.db.models import F, QuerySet
from django.utils import timezone

from accounts.models import Invitation, User

LASTS = timedelta(days=14)
MOST_USES = 200


def invite(moderator: User, uses: int) -> Invitation:
    expires_at = timezone.now() + LASTS
    return Invitation.objects.create(made_by=moderator, uses_left=uses, expires_at=expires_at)


def usable() -> QuerySet[Invitation]:
    return Invitation.objects.filter(uses_left__gt=0, expires_at__gt=timezone.now())


def with_code(code: str) -> QuerySet[Invitation]:
    return usable().filter(code=code) if code.isalnum() else Invitation.objects.none()


def spend(code: str) -> bool:
    """One statement, so that two people cannot share the last use."""
    return bool(with_code(code).update(uses_left=F("uses_left") - 1))


def clean_up() -> None:
    Invitation.objects.exclude(pk__in=usable()).delete()
