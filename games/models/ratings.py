"""Ratings and their history. Both follow from the games: `rebuild_ratings` can make them anew."""

from datetime import UTC, datetime

from django.conf import settings
from django.db import models

from games import elo
from games.models.games import Game
from games.models.tables import Pool

NEVER = datetime(1970, 1, 1, tzinfo=UTC)


class Rating(models.Model):
    """Where one player stands in one variant and pool."""

    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.PROTECT, related_name="ratings", db_index=False
    )
    variant = models.CharField(max_length=20)
    pool = models.CharField(max_length=6, choices=Pool)
    value = models.FloatField(default=elo.START)
    games = models.PositiveIntegerField(default=0)
    wins = models.PositiveIntegerField(default=0)
    ties = models.PositiveIntegerField(default=0)
    losses = models.PositiveIntegerField(default=0)
    opponents = models.JSONField(default=list, help_text="Ids of the first few people faced.")
    played_at = models.DateTimeField(default=NEVER)
    ranked_until = models.DateTimeField(default=NEVER, help_text="In 1970 while provisional.")
    listed = models.BooleanField(default=True, help_text="The account belongs on this board.")

    class Meta:
        constraints = (
            models.UniqueConstraint(fields=["user", "variant", "pool"], name="one_rating_a_board"),
        )
        indexes = (
            # One to page a leaderboard and one to count it. Neither has to read a row.
            models.Index(
                fields=["variant", "pool", "-value", "user", "ranked_until"],
                condition=models.Q(listed=True),
                name="rating_board",
            ),
            models.Index(
                fields=["variant", "pool", "ranked_until", "value"],
                condition=models.Q(listed=True),
                name="rating_board_count",
            ),
        )

    def __str__(self) -> str:
        return f"user {self.user_id} in {self.variant}, {self.pool}"

    @property
    def provisional(self) -> bool:
        return self.ranked_until == NEVER


class RatingChange(models.Model):
    """What one game did to one rating."""

    rating = models.ForeignKey(Rating, models.CASCADE, related_name="changes", db_index=False)
    game = models.ForeignKey(Game, models.CASCADE, related_name="rating_changes", db_index=False)
    before = models.FloatField()
    after = models.FloatField()
    played_at = models.DateTimeField(help_text="Rises strictly within a rating, so it orders them.")

    class Meta:
        constraints = (
            models.UniqueConstraint(fields=["game", "rating"], name="one_change_a_game"),
        )
        indexes = (models.Index(fields=["rating", "played_at"], name="change_by_time"),)

    def __str__(self) -> str:
        return f"{self.before:.0f} to {self.after:.0f} in {self.game_id}"
