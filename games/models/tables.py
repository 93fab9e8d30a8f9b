"""A table, who sits at it, and the log of what they did. The deal and the log are the truth."""

import secrets
from collections.abc import Collection
from datetime import timedelta

from django.conf import settings
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from accounts.devices import DEVICE_LENGTH
from accounts.names import MAX_NICKNAME_LENGTH
from games.engine import RULES_VERSION, Rules, rules_for

ID_ALPHABET = "abcdefghijklmnopqrstuvwxyz0123456789"
ID_LENGTH = 12
DAY = 24 * 60 * 60
#: The seconds for a turn that make a game one by days.
DAY_CLOCKS = (DAY, 3 * DAY)


def new_table_id() -> str:
    """62 bits of chance: the id is all that guards a private table."""
    return "".join(secrets.choice(ID_ALPHABET) for _ in range(ID_LENGTH))


class Status(models.TextChoices):
    WAITING = "waiting"
    PLAYING = "playing"
    FINISHED = "finished"
    ABANDONED = "abandoned"


OPEN_STATUSES = (Status.WAITING, Status.PLAYING)


class History(models.TextChoices):
    FULL = "full", _("Every ask")
    RECENT = "recent", _("The last three asks")
    LAST = "last", _("Only the last ask")


class Pace(models.TextChoices):
    SLOW = "slow"
    NORMAL = "normal"
    FAST = "fast"
    INSTANT = "instant"


class Face(models.TextChoices):
    """What a person may choose to be shown as. Among friends it is their name too."""

    CAT = "cat", pgettext_lazy("a player's name", "Cat")
    DOG = "dog", pgettext_lazy("a player's name", "Dog")
    RABBIT = "rabbit", pgettext_lazy("a player's name", "Rabbit")
    BEAR = "bear", pgettext_lazy("a player's name", "Bear")
    FROG = "frog", pgettext_lazy("a player's name", "Frog")
    LION = "lion", pgettext_lazy("a player's name", "Lion")
    PANDA = "panda", pgettext_lazy("a player's name", "Panda")
    PIG = "pig", pgettext_lazy("a player's name", "Pig")


class Pool(models.TextChoices):
    PEOPLE = "people"
    BOTS = "bots"


class MadeBy(models.TextChoices):
    PERSON = "person"
    BOT = "bot"
    TIMEOUT = "timeout"
    REPLAY = "replay", "Copied from a replay"


class Origin(models.TextChoices):
    """What made a table, which says how it is run."""

    PERSON = "person"
    QUEUE = "queue"
    EVENT = "event"
    CHALLENGE = "challenge"
    WARM_UP = "warm-up"

    @property
    def has_host(self) -> bool:
        """With none, no player arranges the table, and it starts once they are all there."""
        return self == Origin.PERSON

    @property
    def clocks_rest(self) -> bool:
        """Whether the game waits while no player is there. Others may be waiting for its end."""
        return self not in (Origin.QUEUE, Origin.EVENT)


#: How long a table waits for those who are called to it. A program that calls just often enough
#: to keep its place in the queue, every 30 seconds, still has time to get there.
TIME_TO_APPEAR = {Origin.QUEUE: timedelta(seconds=35), Origin.CHALLENGE: timedelta(minutes=2)}


class Table(models.Model):
    """Change one only through `games.tables`: it is cached until `seq` or `active_at` changes."""

    id = models.CharField(primary_key=True, max_length=ID_LENGTH, default=new_table_id)
    seq = models.PositiveIntegerField(default=0, help_text="Rises by one with each change.")
    status = models.CharField(max_length=9, choices=Status, default=Status.WAITING)

    variant = models.CharField(max_length=20)
    seat_count = models.PositiveSmallIntegerField()
    options = models.JSONField(default=dict)
    rules_version = models.PositiveSmallIntegerField(default=RULES_VERSION)
    deal = models.JSONField(null=True, editable=False)

    origin = models.CharField(max_length=10, choices=Origin, default=Origin.PERSON)
    host = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="hosted_tables"
    )
    barred = models.JSONField(default=list, help_text="Ids of the users whom the host removed.")
    private = models.BooleanField(default=False)
    turn_seconds = models.PositiveIntegerField(null=True)
    by_days = models.BooleanField(
        default=False, db_default=False, help_text="Follows from the clock. A copy, for the index."
    )
    default_clock = models.BooleanField(default=True, help_text="The host chose no clock setting.")
    history = models.CharField(max_length=6, choices=History, default=History.FULL)
    pace = models.CharField(max_length=7, choices=Pace, default=Pace.NORMAL)
    skipped_from = models.PositiveIntegerField(
        null=True, help_text="How many moves had been made when a player last sent `skip`."
    )
    late_arrivals = models.BooleanField(
        default=False, db_default=False, help_text="A newcomer may take over a bot's seat."
    )
    little_ones = models.BooleanField(
        default=False, db_default=False, help_text="For small children: it opens in pictures."
    )
    opened_as_rated = models.BooleanField(default=False)
    # A code, which `eligibility.in_words` explains.
    unrated_reason = models.CharField(max_length=200, blank=True, help_text="Empty if rated.")
    pool = models.CharField(max_length=6, choices=Pool, default=Pool.PEOPLE)
    practice = models.BooleanField(default=False, help_text="Began from a replay's position.")
    coached = models.BooleanField(default=False)
    rematch_of = models.OneToOneField("self", models.SET_NULL, null=True, related_name="rematch")
    starts_itself = models.BooleanField(default=False, help_text="Once everyone is present.")
    changed_at = models.JSONField(
        default=dict, help_text="The seq at which each part, such as a seat, last changed."
    )

    turn = models.PositiveSmallIntegerField(null=True, help_text="A copy, for lists of tables.")
    moved_seq = models.PositiveIntegerField(
        default=0, help_text="The seq of the deal or last move."
    )
    moved_at = models.DateTimeField(default=timezone.now)
    idle_from = models.DateTimeField(
        null=True, help_text="`moved_at`, put back by the site's outages. The later one counts."
    )
    deadline = models.DateTimeField(null=True)
    extended = models.BooleanField(default=False, help_text="A claim has lengthened this turn.")
    due_at = models.DateTimeField(null=True, help_text="When the runner next looks at this table.")
    resting = models.BooleanField(default=False, help_text="Waiting for a player to come back.")
    paused_at = models.DateTimeField(null=True, help_text="Until a player resumes it.")
    seat_requests = models.JSONField(null=True, help_text="Each as a `SeatRequest`'s fields.")
    pause = models.JSONField(null=True, help_text="The rest of a `Pause`, or of a request for one.")

    created_at = models.DateTimeField(default=timezone.now)
    started_at = models.DateTimeField(null=True)
    active_at = models.DateTimeField(default=timezone.now)

    class Meta:
        indexes = (
            models.Index(fields=["status", "-created_at"], name="table_by_status"),
            # With these, a list reads none of the many games by days that it will not show.
            models.Index(fields=["status"], name="table_live", condition=models.Q(by_days=False)),
            models.Index(
                fields=["status", "-created_at"],
                name="table_public",
                condition=models.Q(private=False),
            ),
            models.Index(
                fields=["active_at"], name="table_changed_by_days", condition=models.Q(by_days=True)
            ),
            models.Index(
                fields=["due_at"], name="table_due", condition=models.Q(due_at__isnull=False)
            ),
        )

    def __str__(self) -> str:
        return f"{self.variant} {self.id}"

    @property
    def rules(self) -> Rules:
        return rules_for(self.variant, self.seat_count, self.options)


class Place(models.Model):
    """Who is meant, when several people play under one account."""

    companion = models.PositiveSmallIntegerField(
        default=0, db_default=0, help_text="It numbers the people added. 0 is the account's owner."
    )
    name = models.CharField(
        max_length=MAX_NICKNAME_LENGTH,
        blank=True,
        default="",
        db_default="",
        help_text="A companion's.",
    )
    device = models.CharField(
        max_length=DEVICE_LENGTH,
        blank=True,
        default="",
        db_default="",
        help_text="The one device that plays here. Blank for all the account's other devices.",
    )

    class Meta:
        abstract = True


class Seat(Place):
    """A place that is taken, by an account, a companion of one, or one of the site's bots."""

    table = models.ForeignKey(Table, models.CASCADE, related_name="seats", db_index=False)
    number = models.PositiveSmallIntegerField()
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.PROTECT, null=True, related_name="seats"
    )
    bot_level = models.CharField(max_length=10, blank=True)
    face = models.CharField(max_length=10, choices=Face, blank=True, default="", db_default="")
    holding = models.BooleanField(
        default=False, db_default=False, help_text="A shared device was last turned to this seat."
    )
    stand_in = models.BooleanField(default=False, help_text="A bot is holding this person's seat.")
    resigned = models.BooleanField(default=False)
    resigned_seq = models.PositiveIntegerField(default=0, help_text="It orders resignations.")
    took_over_from = models.CharField(
        max_length=10, blank=True, default="", help_text="The level of the bot that began here."
    )
    timeouts = models.PositiveSmallIntegerField(default=0, help_text="In a row.")
    busy = models.BooleanField(
        default=False, db_default=False, help_text="Another game of theirs holds up the deal."
    )
    over = models.BooleanField(
        default=False, db_default=False, help_text="Its game has ended. A copy, for the index."
    )
    unseen = models.BooleanField(
        default=False, db_default=False, help_text="Its game by days began or ended without them."
    )

    class Meta:
        indexes = (
            # Finds a player's open tables without reading every seat that they ever had.
            models.Index(fields=["user"], condition=models.Q(over=False), name="seat_open"),
            models.Index(fields=["user"], condition=models.Q(unseen=True), name="seat_unseen"),
        )
        constraints = (
            models.UniqueConstraint(fields=["table", "number"], name="one_player_a_seat"),
            models.UniqueConstraint(
                fields=["table", "user", "companion"], name="one_seat_a_player"
            ),
            models.CheckConstraint(
                condition=models.Q(user__isnull=False, bot_level="")
                | (models.Q(user__isnull=True) & ~models.Q(bot_level="")),
                name="seat_has_user_or_bot",
            ),
        )

    def __str__(self) -> str:
        return f"seat {self.number} at {self.table_id}"

    @classmethod
    def at_open_tables(cls, user_id: int) -> "models.QuerySet[Seat]":
        is_open = Table.objects.filter(pk=models.OuterRef("table"), status__in=OPEN_STATUSES)
        return cls.objects.filter(models.Exists(is_open), user=user_id, over=False)

    @classmethod
    def awaited(cls, user_ids: Collection[int]) -> "models.QuerySet[Seat]":
        """Where it is these people's turn, as `Snapshot.awaited` has it. The most urgent first."""
        theirs = cls.objects.filter(user__in=user_ids, over=False, stand_in=False)
        theirs = theirs.filter(table__turn=models.F("number"), table__paused_at=None)
        return theirs.order_by("table__deadline", "pk")


class Reservation(Place):
    """A free seat at a waiting table that only this user may take."""

    table = models.ForeignKey(Table, models.CASCADE, related_name="reservations", db_index=False)
    number = models.PositiveSmallIntegerField()
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="reservations")
    face = models.CharField(max_length=10, choices=Face, blank=True, default="", db_default="")

    bot_level = ""  # So that it can be named in a line-up, as a seat is.

    class Meta:
        constraints = (
            models.UniqueConstraint(fields=["table", "number"], name="one_reservation_a_seat"),
            models.UniqueConstraint(
                fields=["table", "user", "companion"], name="one_reservation_a_player"
            ),
        )

    def __str__(self) -> str:
        return f"seat {self.number} at {self.table_id}, reserved"


class Takeover(models.Model):
    """Someone took a seat in mid-game, or lost one. It outlasts that, so they see no other hand."""

    table = models.ForeignKey(Table, models.CASCADE, related_name="takeovers")
    number = models.PositiveSmallIntegerField()
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="takeovers")

    def __str__(self) -> str:
        return f"seat {self.number} at {self.table_id}, taken over"


class Action(models.Model):
    table = models.ForeignKey(Table, models.CASCADE, related_name="actions", db_index=False)
    seq = models.PositiveIntegerField(help_text="The table's seq once this was played.")
    data = models.JSONField(help_text="As the replay format has it.")
    made_by = models.CharField(max_length=7, choices=MadeBy)
    made_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = (models.UniqueConstraint(fields=["table", "seq"], name="one_action_a_seq"),)

    def __str__(self) -> str:
        return f"action {self.seq} at {self.table_id}"
