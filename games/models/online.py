"""Who is on the site right now, at a table or not."""

from django.conf import settings
from django.db import models


class Sighting(models.Model):
    """When one server process, or the API, last had a user. It lapses by itself after a crash."""

    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="sightings", db_index=False
    )
    source = models.CharField(max_length=16, help_text="A process's random name, or `request`.")
    seen_at = models.DateTimeField(db_index=True)
    left = models.BooleanField(default=False, help_text="Their last socket there has closed.")

    class Meta:
        constraints = (
            models.UniqueConstraint(fields=["user", "source"], name="one_sighting_a_source"),
        )

    def __str__(self) -> str:
        return f"user {self.user_id}, seen at {self.seen_at}"


class Look(models.Model):
    """When one page was last in front of someone. It is kept only for those who get notices."""

    connection = models.CharField(primary_key=True, max_length=40)
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="looks")
    page = models.CharField(max_length=100)
    seen_at = models.DateTimeField()
    until = models.DateTimeField(help_text="They may be looking until this, with no more word.")

    def __str__(self) -> str:
        return f"user {self.user_id}, looking at {self.seen_at}"
