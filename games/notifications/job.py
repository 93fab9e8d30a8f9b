"""The round that the pages process makes every few seconds."""

from collections.abc import Sequence
from datetime import datetime
from threading import Thread

from django import db
from django.utils import timezone

from games.live import background
from games.models import Subscription
from games.notifications import deciding, deliveries, keys, subscriptions
from games.notifications.web_push import Post
from games.online import looks


class Notifier:
    def __init__(self) -> None:
        self._began_at: datetime | None = None

    def run_once(self) -> None:
        now = timezone.now()
        if self._began_at is None:
            keys.of_the_site()
        if Subscription.objects.exists():
            deciding.decide(self._began_at)
            if posts := deliveries.take_due():
                # No later round, and none of the jobs' few threads, waits for a push service.
                Thread(target=_deliver, args=[posts], name="push", daemon=True).start()
        self._began_at = now


def clean_up() -> None:
    deciding.clean_up()
    subscriptions.clean_up()
    looks.clean_up()


def _deliver(posts: Sequence[Post]) -> None:
    try:
        deliveries.deliver(posts)
    except Exception as error:  # Their leases run out, and they are tried again.
        background.log_failure("Sending notifications", error)
    finally:
        db.connection.close()


notifier = Notifier()
