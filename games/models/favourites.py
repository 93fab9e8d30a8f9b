from django.conf import settings
from django.db import models
from django.utils import timezone

from games.models.games import Game
from games.models.recordings import Recording


class Favourite(models.Model):
    """A replay that someone keeps: a game of the site's, or else a recorded one."""

    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="+", db_index=False
    )
    game = models.ForeignKey(Game, models.CASCADE, null=True, related_name="+")
    recording = models.ForeignKey(Recording, models.CASCADE, null=True, related_name="+")
    by_link = models.BooleanField(
        default=False, help_text="It was private when it was kept, and at no club."
    )
    added_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = (
            models.UniqueConstraint(fields=["user", "game"], name="favourite_game_once"),
            models.UniqueConstraint(fields=["user", "recording"], name="favourite_recording_once"),
        )

    def __str__(self) -> str:
        return f"favourite {self.game_id or self.recording_id}"
