"""Getting each notification to each browser's push service, and what follows from its answer."""

import logging
from collections.abc import Sequence
from datetime import timedelta
from http import HTTPStatus
from urllib.parse import urlsplit

from django.conf import settings
from django.db import transaction
from django.templatetags.static import static
from django.utils import timezone
from django.utils.crypto import salted_hmac

from games.common import metrics
from games.models import Delivery, Subscription
from games.notifications import alerts, keys, subscriptions, web_push
from games.notifications.deciding import Verdict, verdict
from games.notifications.web_push import Answer, Post
from games.online import looks

logger = logging.getLogger(__name__)

AT_A_TIME = 200
LEASE = timedelta(minutes=1)  # After this, another process takes over from one that was killed.
FIRST_WAIT = timedelta(seconds=5)  # It doubles after each failure.
LONGEST_WAIT = timedelta(hours=1)
WHILE_LOOKING = timedelta(seconds=5)
REFUSED_FOR = timedelta(days=14)  # Then the subscription is taken for dead.
DEAD = (HTTPStatus.NOT_FOUND, HTTPStatus.GONE)


def take_due() -> list[Post]:
    """Leases what is due, and drops what is no longer true or has been seen meanwhile."""
    due = _lease()
    if not due:
        return []
    readers = {each.notification.user_id for each in due}
    current, looked = alerts.current(readers), looks.of(readers)
    usable = subscriptions.usable([each.subscription for each in due])
    key, posts, unwanted, put_off = keys.of_the_site(), [], [], list[int]()
    for delivery in due:
        row, browser = delivery.notification, delivery.subscription
        alert = current.get((row.user_id, row.topic))
        is_true = alert and alert.occasion == row.occasion and not row.waiting
        if not (alert and is_true and browser.pk in usable and browser.user_id == row.user_id):
            unwanted.append(delivery.pk)
        elif (found := verdict(alert, row.since, looked[row.user_id])) == Verdict.TELL:
            posts.append(_post(delivery, alert, key.private))
        else:
            (unwanted if found == Verdict.SEEN else put_off).append(delivery.pk)
    Delivery.objects.filter(pk__in=unwanted).delete()
    Delivery.objects.filter(pk__in=put_off).update(due_at=timezone.now() + WHILE_LOOKING)
    return posts


def deliver(posts: Sequence[Post]) -> None:
    """Each answer is stored as it comes, so one that never does holds up no other."""
    for answers in web_push.send(posts):
        taken = [answer.post.id for answer in answers if answer.taken]
        recovered = Subscription.objects.filter(deliveries__in=taken).exclude(failing_since=None)
        if recovered.exists():
            recovered.update(failing_since=None)
        Delivery.objects.filter(pk__in=taken).delete()
        metrics.PUSHES.labels("taken").inc(len(taken))
        for answer in answers:
            if not answer.taken:
                _note_failure(answer)


def _lease() -> list[Delivery]:
    now = timezone.now()
    due = Delivery.objects.filter(due_at__lte=now)
    # First tries go first, so a service that is down cannot crowd out one that works.
    ids = list(due.order_by("failures", "due_at").values_list("pk", flat=True)[:AT_A_TIME])
    if not ids:
        return []
    with transaction.atomic():
        locked = due.filter(pk__in=ids).select_for_update(skip_locked=True)
        ours = Delivery.objects.filter(pk__in=list(locked.values_list("pk", flat=True)))
        ours.update(due_at=now + LEASE)
    return list(ours.select_related("notification", "subscription__user"))


def _post(delivery: Delivery, alert: alerts.Alert, private_key: str) -> Post:
    browser, words = delivery.subscription, alert.words()
    # The push service reads this, and a table's id is all that guards a private table.
    topic = salted_hmac("push topic", f"{browser.pk} {alert.topic}").hexdigest()[:32]
    message = {
        "title": words.title or settings.SITE_NAME,
        "body": words.body,
        "tag": alert.topic,
        "occasion": alert.occasion,
        "url": alert.url,
        "everywhere": alert.on_every_page,
        "lang": alert.language,
        "icon": static("games/icons/icon-192.png"),
    }
    host = urlsplit(settings.SITE_URL or browser.origin).hostname
    return Post(
        id=delivery.pk,
        endpoint=browser.endpoint,
        keys={"p256dh": browser.p256dh, "auth": browser.auth},
        message=message,
        topic=topic,
        # Edge's service refuses 0.
        seconds_to_live=max(1, int((alert.until - timezone.now()).total_seconds())),
        private_key=private_key,
        contact=f"mailto:{settings.CONTACT_EMAIL}" if settings.CONTACT_EMAIL else f"https://{host}",
    )


def _note_failure(answer: Answer) -> None:
    row, now = Delivery.objects.filter(pk=answer.post.id), timezone.now()
    if (delivery := row.select_related("subscription").first()) is None:
        return
    browser = Subscription.objects.filter(pk=delivery.subscription_id)
    since = delivery.subscription.failing_since
    if answer.status in DEAD or (answer.refused and since and now - since > REFUSED_FOR):
        metrics.PUSHES.labels("dead").inc()
        browser.delete()
        return
    metrics.PUSHES.labels("failed").inc()
    if since is None:
        # The rest of the address is the browser's secret.
        service = urlsplit(answer.post.endpoint).hostname
        logger.warning("The push service %s did not take a notice (%s).", service, answer)
        browser.update(failing_since=now)
    wait = max(FIRST_WAIT * 2 ** min(delivery.failures, 16), timedelta(seconds=answer.retry_after))
    row.update(due_at=now + min(wait, LONGEST_WAIT), failures=delivery.failures + 1)
