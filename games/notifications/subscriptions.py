"""Which browsers are told. A subscription belongs to a log-in, and ends with it."""

from collections.abc import Collection

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone, translation
from django.utils.translation import gettext as _

from accounts import credentials, session_store
from accounts.limits import RateLimit
from accounts.models import User
from games.common.people import lock_users
from games.common.refusals import Refusal
from games.models import Subscription
from games.models.notifications import MAX_ENDPOINT_LENGTH
from games.notifications import keys
from games.notifications.push_services import may_post_to

MAX_BROWSERS = 10  # One more takes the place of the oldest.
CHANGES = RateLimit("subscriptions", uses=30, seconds=3600)
_AT_A_TIME = 500


def browsers() -> QuerySet[Subscription]:
    return Subscription.objects.filter(channel=Subscription.Channel.PUSH)


def of_session(session_key: str | None) -> QuerySet[Subscription]:
    return browsers().filter(session_key=session_key) if session_key else browsers().none()


def subscribe(
    user: User, session_key: str, origin: str, endpoint: str, p256dh: str, auth: str
) -> None:
    """Whoever had this browser before is no longer told on it."""
    if len(endpoint) > MAX_ENDPOINT_LENGTH or not may_post_to(endpoint):
        detail = _("This site cannot send notifications through this browser’s push service.")
        raise Refusal("unknown_push_service", detail)
    try:
        fields = keys.checked(p256dh, auth) | {"session_key": session_key}
    except ValueError:
        detail = _("This browser’s keys for notifications are not valid.")
        raise Refusal("invalid", detail) from None
    if browsers().filter(user=user, endpoint=endpoint, **fields).exists():
        return
    if CHANGES.spend(str(user.pk)):
        detail = _("You have changed this many times. Try again in an hour.")
        raise Refusal("rate_limited", detail, 429)
    fresh = {"origin": origin, "language": translation.get_language(), "made_at": timezone.now()}
    with transaction.atomic():
        lock_users(user.pk)
        of_session(session_key).exclude(endpoint=endpoint).delete()
        Subscription.objects.update_or_create(
            channel=Subscription.Channel.PUSH,
            endpoint=endpoint,
            defaults={"user": user, "failing_since": None, **fields, **fresh},
        )
        newest_first = browsers().filter(user=user).order_by("-made_at")
        browsers().filter(pk__in=[each.pk for each in newest_first[MAX_BROWSERS:]]).delete()


def follow(old_key: str, new_key: str, user: User) -> None:
    """A browser's session has a new key. It keeps its subscription if it is the same person's."""
    for each in of_session(old_key).select_related("user"):
        row = browsers().filter(pk=each.pk)
        if each.user == user or each.user.is_guest:
            row.update(user=user, session_key=new_key)
        else:
            row.delete()


def usable(subscriptions: Collection[Subscription]) -> set[int]:
    """The ids of those whose browser is still logged in. Load their users first."""
    rows = session_store.live({each.session_key for each in subscriptions})
    sessions = {row.pk: row.get_decoded() for row in rows}
    return {
        each.pk
        for each in subscriptions
        if credentials.signs_in(sessions.get(each.session_key, {}), each.user)
    }


def clean_up() -> None:
    """Forgets browsers whose log-in has ended, as by a new password."""
    last = 0
    while batch := list(
        browsers().filter(pk__gt=last).select_related("user").order_by("pk")[:_AT_A_TIME]
    ):
        last, working = batch[-1].pk, usable(batch)
        ended = [each.session_key for each in batch if each.pk not in working]
        browsers().filter(session_key__in=ended).delete()
