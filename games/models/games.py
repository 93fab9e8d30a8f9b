"""What is stored when a game ends, in the transaction of its last action."""

from functools import cached_property
from typing import Any

from django.conf import settings
from django.db import models

from accounts.names import MAX_NICKNAME_LENGTH
from games.models.tables import Face, Pool, Table


class Ending(models.TextChoices):
    COMPLETE = "complete", "Played to the end"
    DECIDED = "decided", "One team could not be caught"
    STALLED = "stalled", "Scored as it stood"
    RESIGNATION = "resignation", "Won by resignation"
    ABANDONED = "abandoned", "Abandoned"


class Cause(models.TextChoices):
    """What stopped a game that neither the cards nor a player ended."""

    EXPIRED = "expired", "Nobody moved for a week"
    CLOSED = "closed", "Closed by an operator"


class Departure(models.TextChoices):
    RESIGNED = "resigned"
    AWAY = "away", "A bot had their seat at the end"
    EXPIRED = "expired", "Let a game with bots expire"
    ABSENT = "absent", "Never came to their table at a club night"


class Outcome(models.TextChoices):
    WIN = "win"
    TIE = "tie"
    LOSS = "loss"


_SORTED_BY = ("closeness", "comeback", "rating")
_NEWEST = ("-finished_at", "-table")
_FILTERED_BY = ("variant", "private", "rated", "voided", "ending", "tied", "bots_only")


class Game(models.Model):
    """A game that is over, under its table's id. While there is no row, its cards are secret."""

    table = models.OneToOneField(Table, models.PROTECT, primary_key=True, related_name="game")
    variant = models.CharField(max_length=20)
    finished_at = models.DateTimeField()
    ending = models.CharField(max_length=11, choices=Ending)
    cause = models.CharField(max_length=7, choices=Cause, blank=True, default="")
    moves = models.PositiveIntegerField()
    private = models.BooleanField()
    rated = models.BooleanField()
    pool = models.CharField(max_length=6, choices=Pool)
    voided = models.BooleanField(default=False, help_text="An operator took back its ratings.")
    rating_order = models.PositiveBigIntegerField(
        null=True, unique=True, editable=False, help_text="Ratings were applied in this order."
    )
    assisted = models.BooleanField(
        default=False, help_text="Coached, or begun from a replay: left out of players' figures."
    )
    tied = models.BooleanField(default=False, help_text="Some seat's outcome is a tie.")
    bots_only = models.BooleanField(default=False, help_text="No person had a seat at the end.")
    review_version = models.PositiveSmallIntegerField(
        default=0, help_text="The version of the review last made, or given up on."
    )
    leads = models.JSONField(
        null=True, editable=False, help_text="The winner's, as the score went. Null until measured."
    )
    closeness = models.PositiveSmallIntegerField(default=0, db_default=0, editable=False)
    comeback = models.PositiveSmallIntegerField(default=0, db_default=0, editable=False)
    rating = models.SmallIntegerField(
        default=0, db_default=0, editable=False, help_text="The seats' average, or 0 if unrated."
    )

    #: The `Recording` that this stands for, if `replays.recorded` made it and it has no row.
    recording: Any = None

    class Meta:
        indexes = (
            # One for each order of the archive. Each holds every column that it filters on, so
            # even a filter that matches nothing reads an index alone.
            models.Index(fields=[*_NEWEST, *_FILTERED_BY, *_SORTED_BY], name="game_by_date"),
            *(
                models.Index(
                    fields=[f"-{figure}", *_NEWEST, *_FILTERED_BY], name=f"game_by_{figure}"
                )
                for figure in _SORTED_BY
            ),
            models.Index(
                fields=["-finished_at"],
                name="game_to_measure",
                condition=models.Q(leads__isnull=True),
            ),
            models.Index(
                fields=["review_version", "-finished_at"],
                name="game_to_review",
                condition=models.Q(assisted=False),
            ),
        )

    def __str__(self) -> str:
        return f"{self.variant} {self.pk}"

    @cached_property
    def seats(self) -> list["Result"]:
        """Its `results`, in a form that a recorded game can have too."""
        return list(self.results.all())


class Result(models.Model):
    """How a game went for one seat."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="results", db_index=False)
    seat = models.PositiveSmallIntegerField()
    side = models.PositiveSmallIntegerField(help_text="The team, or else the seat.")
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.PROTECT, null=True, related_name="results", db_index=False
    )
    bot_level = models.CharField(max_length=10, blank=True)
    face = models.CharField(max_length=10, choices=Face, blank=True, default="", db_default="")
    name = models.CharField(
        max_length=MAX_NICKNAME_LENGTH,
        blank=True,
        default="",
        db_default="",
        help_text="A companion's. They have no user, so nothing of theirs counts for the account.",
    )
    bot_rating = models.FloatField(null=True, help_text="What the bot counted as, in a rated game.")
    score = models.PositiveSmallIntegerField()
    outcome = models.CharField(max_length=4, choices=Outcome)
    leaver = models.BooleanField(default=False, help_text="Placed below all who stayed.")
    departure = models.CharField(max_length=8, choices=Departure, blank=True, default="")
    left_order = models.PositiveSmallIntegerField(
        default=0, help_text="Of two leavers, the one with the higher number is placed above."
    )
    capped = models.BooleanField(
        default=False, help_text="Most of their moves were made for them: no rating is gained."
    )
    took_over = models.BooleanField(
        default=False, help_text="Took a bot's seat in mid-game. Ratings count the seat as the bot."
    )
    forfeited = models.BooleanField(
        default=False, db_default=False, help_text="At a club night, their side gave the game up."
    )
    finished_at = models.DateTimeField(
        help_text="A copy, so that one index pages a player's games."
    )

    class Meta:
        constraints = (models.UniqueConstraint(fields=["game", "seat"], name="one_result_a_seat"),)
        indexes = (models.Index(fields=["user", "-finished_at", "-game"], name="result_by_player"),)

    def __str__(self) -> str:
        return f"seat {self.seat} in {self.game_id}"

    @property
    def companion(self) -> bool:
        return self.user_id is None and not self.bot_level

    @property
    def as_bot(self) -> bool:
        """Ratings count this seat as one of the site's bots."""
        return self.user_id is None or self.took_over
