"""E-mail, for what can wait until it is read. It goes only to a confirmed address."""

from collections.abc import Mapping
from functools import partial

from django.conf import settings
from django.core import signing
from django.db.models import QuerySet
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils import translation

from accounts import confirming, outbox
from accounts.models import User
from games.models import Subscription
from games.notifications import alerts
from games.notifications.alerts import Alert

KIND = "notification"
# Made for each use, since commands that need no secret key import this too.
_signer = partial(signing.Signer, salt="unsubscribe", sep=".")


def subscriptions() -> QuerySet[Subscription]:
    return Subscription.objects.filter(channel=Subscription.Channel.MAIL)


def subscribe(user: User, origin: str) -> None:
    Subscription.objects.get_or_create(
        user=user,
        channel=Subscription.Channel.MAIL,
        defaults={"origin": origin, "language": translation.get_language()},
    )


def unsubscribe(user: User) -> None:
    subscriptions().filter(user=user).delete()


def key_for(user: User) -> str:
    """It does nothing but stop mail, so it never runs out."""
    return _signer().sign(str(user.pk))


def holder_of(key: str) -> User | None:
    try:
        return User.objects.filter(pk=_signer().unsign(key)).first()
    except signing.BadSignature:
        return None


def letters_for(to_tell: Mapping[int, Alert]) -> dict[int, outbox.Letter]:
    """Under the same keys, for those of the alerts that are to be mailed."""
    lasting = {key: alert for key, alert in to_tell.items() if alert.can_wait}
    if not (lasting and outbox.has_server()):
        return {}
    wanted = _confirmed().filter(user__in={alert.user_id for alert in lasting.values()})
    readers = {each.user_id: each for each in wanted.select_related("user")}
    return {
        key: _letter(readers[alert.user_id], alert)
        for key, alert in lasting.items()
        if alert.user_id in readers
    }


def key_if_still_news(user: User, about: Mapping[str, object]) -> str | None:
    """The outbox asks as the mail leaves, which may be hours later."""
    alert = alerts.current([user.pk]).get((user.pk, str(about["topic"])))
    is_true = alert is not None and alert.occasion == about["occasion"]
    return key_for(user) if is_true and _confirmed().filter(user=user).exists() else None


def _confirmed() -> QuerySet[Subscription]:
    return subscriptions().filter(user__in=confirming.confirmed_users())


def _letter(subscription: Subscription, alert: Alert) -> outbox.Letter:
    origin, words = settings.SITE_URL or subscription.origin, alert.words()
    stop = origin + reverse("unsubscribe", args=["KEY"]).replace("KEY", outbox.KEY)
    # A mail program's own browser is seldom logged in, and would only watch the table.
    link = origin + reverse("account_login", query={"next": alert.url})
    context = {"user": subscription.user, "words": words, "link": link, "stop": stop}
    with translation.override(alert.language):
        body = render_to_string("notifications/mail.txt", context)
    return outbox.Letter(
        subscription.user,
        KIND,
        subject=" ".join(" ".join(words).split()),
        body=body,
        headers={
            "List-Unsubscribe": f"<{stop}>",
            "List-Unsubscribe-Post": "List-Unsubscribe=One-Click",
            "Auto-Submitted": "auto-generated",
        },
        about={"topic": alert.topic, "occasion": alert.occasion},
        can_wait=True,
    )
