"""Whether each alert is news to its reader. One that is, is passed on once, by whichever server."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from datetime import datetime, timedelta
from enum import Enum, auto

from django.db import transaction
from django.db.models import Max
from django.utils import timezone

from accounts import outbox
from games.common import sql
from games.models import Action, Delivery, Look, Notification, Subscription
from games.notifications import alerts, mailing
from games.notifications.alerts import Alert
from games.online import banners, looks
from games.tables import reminders
from games.tables.state.snapshots import Occupant, Pause, Snapshot

AT_A_TIME = 100  # people to a transaction, for which a move on SQLite would wait
KEPT_FOR = timedelta(days=8)  # Longer than any game waits, or its turn would be told again.
LONG_PAUSE = timedelta(minutes=10)  # Its players have gone to do something else.
SLACK = timedelta(seconds=10)  # A change is committed after the time that it carries.


class Verdict(Enum):
    SEEN = auto()
    WAIT = auto()
    TELL = auto()


def verdict(alert: Alert, since: datetime, theirs: Iterable[Look]) -> Verdict:
    """A page that has gone silent may be in a pocket, so only its later word counts as seeing."""
    found, now = Verdict.TELL, timezone.now()
    for look in theirs:
        shows_it = alert.on_every_page or look.page.startswith(alert.url)
        if shows_it and look.seen_at >= since:
            return Verdict.SEEN
        if look.until > now and (shows_it or alert.can_wait):
            found = Verdict.WAIT
    return found


def decide(since: datetime | None = None) -> None:
    """`since` is when this last began. With none, every subscriber is looked at."""
    changed = alerts.who_may_have_one(since - SLACK if since else timezone.now() - KEPT_FOR)
    waiting = Notification.objects.filter(waiting=True).values_list("user", flat=True)
    _decide_for_all(changed.union(waiting))


def warn_of_expiry() -> None:
    """Hourly, since no change to a row says that a paused game has begun its last day."""
    _decide_for_all(
        set(reminders.about_to_expire().exclude(user=None).values_list("user", flat=True))
    )


def _decide_for_all(user_ids: Collection[int]) -> None:
    people = sorted(user_ids)
    for start in range(0, len(people), AT_A_TIME):
        _decide_for(people[start : start + AT_A_TIME])


def call_back(table: Snapshot, pause: Pause, resumer: Occupant) -> None:
    """After a long pause the turn is news again, since its clock runs whether or not they know."""
    seat, now = table.awaited, timezone.now()
    if seat is None or seat.user_id == resumer.user_id or now - (pause.since or now) < LONG_PAUSE:
        return
    if Subscription.objects.filter(user=seat.user_id).exists():
        own_moves = Action.objects.filter(table=table.id, data__seat=seat.number)
        occasion = own_moves.aggregate(last=Max("seq", default=0))["last"]
        Notification.objects.update_or_create(
            user_id=seat.user_id,
            topic=alerts.turn_topic(table.id, seat.number),
            defaults={"occasion": occasion, "since": now, "waiting": True},
        )


def clean_up() -> None:
    Notification.objects.filter(since__lt=timezone.now() - KEPT_FOR).delete()


def _decide_for(user_ids: Collection[int]) -> None:
    current, theirs = alerts.current(user_ids), Notification.objects.filter(user__in=user_ids)
    known = {(u, topic): n for u, topic, n in theirs.values_list("user", "topic", "occasion")}
    _note([alert for key, alert in current.items() if alert.occasion > known.get(key, -1)])
    if not (waiting := list(theirs.filter(waiting=True))):
        return
    looked = looks.of(user_ids)
    gone, settled, to_tell = [], [], {}
    for row in waiting:
        alert = current.get((row.user_id, row.topic))
        if alert is None:
            gone.append(row.pk)
        elif alert.occasion == row.occasion:
            found = verdict(alert, row.since, looked[row.user_id])
            if found != Verdict.WAIT:
                settled.append(row)
            if found == Verdict.TELL:
                to_tell[row.pk] = alert
    if gone:  # It is news again if it comes back, as a turn does after a pause.
        Notification.objects.filter(pk__in=gone, waiting=True).delete()
    if settled:
        _settle(settled, to_tell)


def _note(news: Sequence[Alert]) -> None:
    if not news:
        return
    now, table = timezone.now(), Notification._meta.db_table
    with transaction.atomic():
        banners.notify({alert.user_id for alert in news if alert.on_every_page})  # In its place.
        for alert in sorted(news, key=lambda each: (each.user_id, each.topic)):
            sql.change(
                f"INSERT INTO {table} (user_id, topic, occasion, since, waiting)"
                " VALUES (%s, %s, %s, %s, true) ON CONFLICT (user_id, topic) DO UPDATE"
                " SET occasion = excluded.occasion, since = excluded.since, waiting = true"
                f" WHERE {table}.occasion < excluded.occasion",
                *(alert.user_id, alert.topic, alert.occasion, alert.since or now),
            )


def _settle(rows: Sequence[Notification], to_tell: Mapping[int, Alert]) -> None:
    as_read = {row.pk: row.occasion for row in rows}
    readers = {alert.user_id for alert in to_tell.values()}
    letters = mailing.letters_for(to_tell)
    with transaction.atomic():
        locked = Notification.objects.select_for_update().filter(pk__in=as_read, waiting=True)
        now_stored = locked.order_by("user", "topic").values_list("pk", "occasion")
        ours = {pk for pk, occasion in now_stored if occasion == as_read[pk]}
        Notification.objects.filter(pk__in=ours).update(waiting=False)
        Delivery.objects.filter(notification__in=ours).delete()  # of an earlier occasion
        browsers = Subscription.objects.filter(user__in=readers, channel=Subscription.Channel.PUSH)
        Delivery.objects.bulk_create(
            Delivery(notification_id=pk, subscription_id=browser)
            for browser, user_id in browsers.values_list("pk", "user")
            for pk in ours & to_tell.keys()
            if to_tell[pk].user_id == user_id
        )
        outbox.send_all([letters[pk] for pk in ours & letters.keys()])
