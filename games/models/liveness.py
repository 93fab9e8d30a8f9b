"""Who and what is there right now. Both kinds of row lapse by themselves after a crash."""

from django.conf import settings
from django.db import models

from accounts.devices import DEVICE_LENGTH
from games.models.tables import Table


class Presence(models.Model):
    """One socket of a signed-in user at a table, or their recent API calls about it."""

    connection = models.CharField(primary_key=True, max_length=40)
    table = models.ForeignKey(Table, models.CASCADE, related_name="presences")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="presences")
    device = models.CharField(max_length=DEVICE_LENGTH, blank=True, default="", db_default="")
    is_socket = models.BooleanField()
    until = models.DateTimeField()

    def __str__(self) -> str:
        return f"user {self.user_id} at {self.table_id}"


class Pulse(models.Model):
    """One row: when any runner was last alive. A gap means that the site was down."""

    at = models.DateTimeField()

    def __str__(self) -> str:
        return f"alive at {self.at}"
