"""Blocks and reports. What moderators did about them is `accounts.models.Decision`."""

from django.conf import settings
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games.models.clubs import MAX_NAME_LENGTH, Club, Night
from games.models.tables import Table

USER = settings.AUTH_USER_MODEL


class Block(models.Model):
    blocker = models.ForeignKey(USER, models.CASCADE, related_name="blocks", db_index=False)
    blocked = models.ForeignKey(USER, models.CASCADE, related_name="+")

    class Meta:
        constraints = (models.UniqueConstraint(fields=["blocker", "blocked"], name="one_block"),)

    def __str__(self) -> str:
        return f"{self.blocker_id} blocks {self.blocked_id}"


class Report(models.Model):
    """About one of a user, a club and a night."""

    class Reason(models.TextChoices):
        NAME = "name", _("A rude or hurtful name")
        PESTERING = "pestering", _("Pestering or bullying")
        SPOILING = "spoiling", _("Spoiling games on purpose")
        CHEATING = "cheating", _("Cheating")
        OTHER = "other", _("Something else")

    reporter = models.ForeignKey(USER, models.SET_NULL, null=True, related_name="reports_made")
    user = models.ForeignKey(USER, models.CASCADE, null=True, related_name="reports")
    club = models.ForeignKey(Club, models.CASCADE, null=True, related_name="reports")
    night = models.ForeignKey(Night, models.CASCADE, null=True, related_name="reports")
    name = models.CharField(max_length=MAX_NAME_LENGTH, help_text="The subject's, at the time.")
    reason = models.CharField(max_length=10, choices=Reason)
    note = models.CharField(max_length=300, blank=True)
    table = models.ForeignKey(Table, models.SET_NULL, null=True, related_name="+")
    made_at = models.DateTimeField(default=timezone.now)
    closed_at = models.DateTimeField(null=True, db_index=True)

    def __str__(self) -> str:
        return f"report {self.pk}"
