"""What is kept of a game's review. All of it can be made again from the game's log."""

from django.conf import settings
from django.db import models

from games.models.fields import CompressedJSONField
from games.models.games import Game


class Review(models.Model):
    """A game's review, or the note that some process is making it."""

    game = models.OneToOneField(Game, models.CASCADE, primary_key=True, related_name="review")
    version = models.PositiveSmallIntegerField(help_text="Of the review that is stored or due.")
    data = CompressedJSONField(null=True, help_text="Names no player, since names change.")
    attempts = models.PositiveSmallIntegerField(default=0)
    claimed_until = models.DateTimeField(null=True)

    def __str__(self) -> str:
        return f"review of {self.game_id}"


class Figures(models.Model):
    """One person's accuracy, memory and luck in one unassisted game, over their own moves."""

    MEASURES = (
        "asks",
        "hits",
        "expected_hits",
        "likely_hits",
        "sure_offered",
        "sure_taken",
        "accuracy",
        "lapses",
    )

    game = models.ForeignKey(Game, models.CASCADE, related_name="figures", db_index=False)
    seat = models.PositiveSmallIntegerField()
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.PROTECT, related_name="figures", db_index=False
    )
    variant = models.CharField(max_length=20)
    finished_at = models.DateTimeField()
    asks = models.PositiveIntegerField()
    hits = models.PositiveIntegerField()
    expected_hits = models.FloatField()
    sure_offered = models.PositiveIntegerField()
    sure_taken = models.PositiveIntegerField()
    likely_hits = models.FloatField(null=True, help_text="Null until a review that has it is made.")
    accuracy = models.PositiveSmallIntegerField(null=True, help_text="Null with too few choices.")
    lapses = models.JSONField(null=True, help_text="By theme. Null until it is reviewed again.")

    class Meta:
        verbose_name_plural = "figures"
        constraints = (models.UniqueConstraint(fields=["game", "seat"], name="figures_per_seat"),)
        indexes = (models.Index(fields=["user", "-finished_at"], name="figures_by_player"),)

    def __str__(self) -> str:
        return f"figures of seat {self.seat} in {self.game_id}"
