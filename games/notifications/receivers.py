"""What a change to an account or a log-in means for its notifications."""

from collections.abc import Iterable
from urllib.parse import urlsplit

from allauth.account.signals import password_changed
from django.conf import settings
from django.contrib.auth.signals import user_logged_in, user_logged_out
from django.db.models import F
from django.dispatch import receiver
from django.http import HttpRequest

from accounts import outbox, signals
from accounts.models import User
from games.common.exports import ndjson, ndjson_files
from games.models import Delivery, Look, Notification, Subscription
from games.notifications import deciding, mailing, subscriptions
from games.tables import hooks

outbox.key_makers[mailing.KIND] = mailing.key_if_still_news
hooks.when_a_pause_ends.append(deciding.call_back)


@receiver([user_logged_in, password_changed])
def follow_the_session(request: HttpRequest, user: User, **_: object) -> None:
    old_key = _sent_key(request)
    if subscriptions.of_session(old_key).exists():
        if request.session.session_key is None:  # It replaces a guest's.
            request.session.save()
        subscriptions.follow(old_key, request.session.session_key or "", user)


@receiver(user_logged_out)
def forget_the_browser(request: HttpRequest, **_: object) -> None:
    subscriptions.of_session(_sent_key(request)).delete()


@receiver(signals.guest_logged_in)
def hand_over(guest_id: int, user_id: int, **_: object) -> None:
    """What the guest was told is not told again."""
    known = Notification.objects.filter(user=user_id).values("topic")
    Notification.objects.filter(user=guest_id).exclude(topic__in=known).update(user=user_id)
    erase(guest_id)


@receiver([signals.account_closed, signals.account_deleted])
def erase(user_id: int, **_: object) -> None:
    Subscription.objects.filter(user=user_id).delete()
    Notification.objects.filter(user=user_id).delete()
    Look.objects.filter(user=user_id).delete()


@receiver(signals.export_requested)
def files_of(user: User, **_: object) -> dict[str, Iterable[str]]:
    """With a browser's address and keys, anyone who saw the file could write to it."""
    ways = user.subscriptions.values("channel", "endpoint", "language", "made_at", "failing_since")
    named = ({**row, "endpoint": urlsplit(row["endpoint"]).hostname} for row in ways)
    told = user.notifications.values("id", "topic", "since")
    unsent = Delivery.objects.filter(notification__user=user).values(
        "id", "due_at", "failures", topic=F("notification__topic")
    )
    return {
        "notification-subscriptions.ndjson": ndjson(named),
        **ndjson_files({"notifications": told, "unsent-notifications": unsent}),
        "pages-in-view.ndjson": ndjson(user.looks.values("page", "seen_at")),
    }


def _sent_key(request: HttpRequest) -> str:
    return request.COOKIES.get(settings.SESSION_COOKIE_NAME, "") if request else ""
