"""The queue: who is waiting for what, and who has let others down."""

from django.conf import settings
from django.db import models
from django.utils import timezone

from games.models.tables import Table


class Ticket(models.Model):
    """A place in one game's queue. It is kept until the cards are dealt, in case they never are."""

    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="tickets", db_index=False
    )
    variant = models.CharField(max_length=20)
    since = models.DateTimeField(default=timezone.now)
    rated_only = models.BooleanField(default=False, db_default=False)
    table = models.ForeignKey(
        Table,
        models.SET_NULL,
        null=True,
        related_name="tickets",
        help_text="Where they have been seated, for this game or for another.",
    )

    class Meta:
        constraints = (models.UniqueConstraint(fields=["user", "variant"], name="one_ticket_each"),)

    def __str__(self) -> str:
        return f"user {self.user_id} waiting for {self.variant}"


class Lookout(models.Model):
    """Someone's wish to be told when somebody comes to play. It outlasts their place."""

    user = models.OneToOneField(settings.AUTH_USER_MODEL, models.CASCADE, related_name="lookout")
    since = models.DateTimeField(default=timezone.now)
    rated_only = models.BooleanField(default=False)

    def __str__(self) -> str:
        return f"user {self.user_id} looking out for players"


class SeatOffer(models.Model):
    """A seat at other people's rematch, reserved for someone who has waited through their game."""

    user = models.OneToOneField(settings.AUTH_USER_MODEL, models.CASCADE, related_name="seat_offer")
    table = models.OneToOneField(Table, models.CASCADE, related_name="seat_offer")
    bot_level = models.CharField(max_length=10, blank=True, help_text="Of the bot that made room.")
    made_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"a seat at {self.table_id}, offered to user {self.user_id}"


class Strike(models.Model):
    """A game of the queue's that a player spoiled for others."""

    class Kind(models.TextChoices):
        NO_SHOW = "no-show"
        WALK_OUT = "walk-out"

    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="strikes", db_index=False
    )
    table = models.ForeignKey(Table, models.CASCADE, related_name="strikes")
    kind = models.CharField(max_length=8, choices=Kind)
    at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = (
            models.UniqueConstraint(fields=["user", "table"], name="one_strike_a_table"),
        )

    def __str__(self) -> str:
        return f"user {self.user_id}: {self.kind} at {self.table_id}"
