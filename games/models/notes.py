"""Players' own notes. They are no part of a table: storing one changes nothing that is sent."""

from django.conf import settings
from django.db import models

from games.models.tables import Table


class Notebook(models.Model):
    """What one person marked in one seat. Whoever has that seat after them gets their own."""

    table = models.ForeignKey(Table, models.CASCADE, related_name="+", db_index=False)
    seat = models.PositiveSmallIntegerField()
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    marks = models.JSONField(default=list, help_text="Each as a `Mark`'s values, oldest first.")

    class Meta:
        constraints = (
            models.UniqueConstraint(fields=["table", "seat", "user"], name="one_notebook_a_seat"),
        )

    def __str__(self) -> str:
        return f"notebook of seat {self.seat} at {self.table_id}"
