"""Who wants to be told with the page closed, and what they have been told."""

from django.conf import settings
from django.db import models
from django.utils import timezone

USER = settings.AUTH_USER_MODEL
MAX_ENDPOINT_LENGTH = 2000


class PushKey(models.Model):
    """One row: the site's VAPID key. In the database, every server and every backup has it."""

    private = models.TextField(editable=False)
    public = models.TextField(editable=False)

    def __str__(self) -> str:
        return "the site's push key"


class Subscription(models.Model):
    """A way to reach someone: one of their browsers, or the address of their account."""

    class Channel(models.TextChoices):
        PUSH = "push"
        MAIL = "mail"

    user = models.ForeignKey(USER, models.CASCADE, related_name="subscriptions")
    channel = models.CharField(max_length=4, choices=Channel)
    language = models.CharField(max_length=20, help_text="For someone who has chosen none.")
    origin = models.TextField(help_text="The site's address, which a job has no request to ask.")
    made_at = models.DateTimeField(default=timezone.now)

    endpoint = models.CharField(max_length=MAX_ENDPOINT_LENGTH, blank=True)
    p256dh = models.CharField(max_length=88, blank=True)
    auth = models.CharField(max_length=24, blank=True)
    session_key = models.CharField(
        max_length=40, blank=True, db_index=True, help_text="It works while this signs them in."
    )
    failing_since = models.DateTimeField(null=True)

    class Meta:
        constraints = (
            models.UniqueConstraint(
                fields=["endpoint"], condition=models.Q(channel="push"), name="one_user_a_browser"
            ),
            models.UniqueConstraint(
                fields=["user"], condition=models.Q(channel="mail"), name="one_mailing_a_user"
            ),
        )

    def __str__(self) -> str:
        return f"{self.channel} to user {self.user_id}"


class Notification(models.Model):
    """The last time that a topic, such as a table, called for someone. It holds no words."""

    user = models.ForeignKey(USER, models.CASCADE, related_name="notifications", db_index=False)
    topic = models.CharField(max_length=100)
    occasion = models.PositiveIntegerField(help_text="Only a higher one is news.")
    since = models.DateTimeField()
    waiting = models.BooleanField(default=True, help_text="Neither seen nor passed on yet.")

    class Meta:
        constraints = (
            models.UniqueConstraint(fields=["user", "topic"], name="one_notification_a_topic"),
        )
        indexes = (
            models.Index(
                fields=["user"], condition=models.Q(waiting=True), name="notification_waiting"
            ),
        )

    def __str__(self) -> str:
        return f"{self.topic} for user {self.user_id}"


class Delivery(models.Model):
    """A notification that a browser's push service has yet to take."""

    notification = models.ForeignKey(Notification, models.CASCADE, related_name="deliveries")
    subscription = models.ForeignKey(Subscription, models.CASCADE, related_name="deliveries")
    due_at = models.DateTimeField(default=timezone.now, db_index=True)
    failures = models.PositiveSmallIntegerField(default=0)

    class Meta:
        verbose_name_plural = "deliveries"

    def __str__(self) -> str:
        return f"delivery {self.pk}"
