"""Following, and challenges."""

from django.conf import settings
from django.db import models
from django.utils import timezone

from games.models.tables import Table

USER = settings.AUTH_USER_MODEL


class Follow(models.Model):
    follower = models.ForeignKey(USER, models.CASCADE, related_name="follows", db_index=False)
    followed = models.ForeignKey(USER, models.CASCADE, related_name="+")

    class Meta:
        constraints = (models.UniqueConstraint(fields=["follower", "followed"], name="one_follow"),)

    def __str__(self) -> str:
        return f"{self.follower_id} follows {self.followed_id}"


class Challenge(models.Model):
    class State(models.TextChoices):
        OPEN = "open"  # It has expired if `until` has passed.
        ACCEPTED = "accepted"  # Its table waits for both, until `until`.
        STARTED = "started"
        DECLINED = "declined"
        WITHDRAWN = "withdrawn"
        CALLED_OFF = "called_off"

    challenger = models.ForeignKey(USER, models.CASCADE, related_name="challenges_made")
    opponent = models.ForeignKey(USER, models.CASCADE, related_name="challenges_received")
    variant = models.CharField(max_length=20)
    rated = models.BooleanField(default=False)
    turn_seconds = models.PositiveIntegerField(null=True, help_text="Only for a game by days.")
    state = models.CharField(max_length=10, choices=State, default=State.OPEN, db_index=True)
    table = models.OneToOneField(Table, models.SET_NULL, null=True, related_name="+")
    made_at = models.DateTimeField(default=timezone.now)
    until = models.DateTimeField(help_text="When it runs out; once it is over, when it ended.")
    challenger_knows = models.BooleanField(default=False, help_text="How it ended.")
    opponent_knows = models.BooleanField(default=False, help_text="How it ended.")

    def __str__(self) -> str:
        return f"{self.challenger_id} challenges {self.opponent_id}"

    @property
    def by_days(self) -> bool:
        return self.turn_seconds is not None
