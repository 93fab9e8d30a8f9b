"""Games that were played elsewhere, and recorded or uploaded.

They are no `Table` and no `Game`, so nothing that rates, counts, lists or mines the site's own
games can come across one.
"""

from django.conf import settings
from django.db import models
from django.utils import timezone

from accounts.names import MAX_NICKNAME_LENGTH
from games.models.clubs import ClubGame
from games.models.fields import CompressedJSONField
from games.models.tables import ID_LENGTH, new_table_id


class Recording(models.Model):
    id = models.CharField(primary_key=True, max_length=ID_LENGTH, default=new_table_id)
    owner = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.PROTECT, related_name="recordings", db_index=False
    )
    digest = models.CharField(max_length=64, db_index=True, help_text="Of the deal and the moves.")
    variant = models.CharField(max_length=20)
    replay = CompressedJSONField(help_text="In the replay format, with no names.")
    ending = models.CharField(max_length=11, help_text="`abandoned` if it stops before the end.")
    added_at = models.DateTimeField(default=timezone.now)
    shared = models.BooleanField(default=False, help_text="Anyone with its link may see it.")
    club_game = models.OneToOneField(ClubGame, models.SET_NULL, null=True, related_name="recording")
    review = CompressedJSONField(null=True)
    review_version = models.PositiveSmallIntegerField(default=0)

    class Meta:
        constraints = (models.UniqueConstraint(fields=["owner", "digest"], name="recorded_once"),)

    def __str__(self) -> str:
        return f"recorded {self.variant} {self.pk}"

    def may_be_shared(self) -> bool:
        return Recording.objects.filter(shareable(), pk=self.pk).exists()


class RecordedSeat(models.Model):
    recording = models.ForeignKey(Recording, models.CASCADE, related_name="seats", db_index=False)
    seat = models.PositiveSmallIntegerField()
    name = models.CharField(max_length=MAX_NICKNAME_LENGTH, blank=True, help_text="As typed.")
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL,
        models.PROTECT,
        null=True,
        related_name="+",
        help_text="A club's member, in place of a name.",
    )
    score = models.PositiveSmallIntegerField()

    class Meta:
        ordering = ("seat",)
        constraints = (
            models.UniqueConstraint(fields=["recording", "seat"], name="recorded_seat_once"),
        )

    def __str__(self) -> str:
        return f"seat {self.seat} in {self.recording_id}"


def shareable() -> models.Q:
    """A game that names members, only while a public club stands behind it."""
    members = RecordedSeat.objects.filter(recording=models.OuterRef("pk"), user__isnull=False)
    backed = models.Q(
        club_game__status=ClubGame.Status.CONFIRMED, club_game__season__club__public=True
    )
    return backed | ~models.Q(models.Exists(members))
