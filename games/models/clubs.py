"""Clubs, their nights and their ladders."""

from datetime import timedelta
from zoneinfo import ZoneInfo

from django.conf import settings
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games import elo
from games.models.games import Outcome
from games.models.tables import ID_LENGTH, Table, new_table_id

MAX_NAME_LENGTH = 50


class Role(models.TextChoices):
    OWNER = "owner", _("Owner")
    ORGANISER = "organiser", _("Organiser")
    MEMBER = "member", _("Member")
    LEFT = "left", _("Left")
    REMOVED = "removed", _("Removed")


CURRENT_ROLES = (Role.OWNER, Role.ORGANISER, Role.MEMBER)


class Format(models.TextChoices):
    MIXER = "mixer", _("Mixer")
    ROUND_ROBIN = "round-robin", _("Round robin")
    SWISS = "swiss", _("Swiss")


class Part(models.TextChoices):
    """Who played a seat at a club night, unless its own player did to the end."""

    RESIGNED = "resigned", _("resigned")
    ABSENT = "absent", _("never came")
    STAND_IN = "stand-in", _("a bot finished")
    TIME_UP = "time-up", _("time was up")
    LATE = "late", _("joined late")
    BOT = "bot", _("Bot")


class Club(models.Model):
    id = models.CharField(primary_key=True, max_length=ID_LENGTH, default=new_table_id)
    name = models.CharField(max_length=MAX_NAME_LENGTH)
    public = models.BooleanField(default=False)
    invite = models.CharField(max_length=ID_LENGTH, unique=True, default=new_table_id)
    time_zone = models.CharField(max_length=64, default="UTC")
    house_rules = models.JSONField(help_text="The settings that its tables start from.")
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.name

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.time_zone)


class Member(models.Model):
    """The row outlives the membership, since other people's standings rest on its games."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="members", db_index=False)
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="memberships")
    role = models.CharField(max_length=9, choices=Role, default=Role.MEMBER)
    joined_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = (
            models.UniqueConstraint(fields=["club", "user"], name="one_membership_a_club"),
            models.UniqueConstraint(
                fields=["club"], condition=models.Q(role="owner"), name="one_owner_a_club"
            ),
        )

    def __str__(self) -> str:
        return f"member {self.pk} of {self.club_id}"

    @property
    def is_current(self) -> bool:
        return self.role in CURRENT_ROLES

    @property
    def organises(self) -> bool:
        return self.role in (Role.OWNER, Role.ORGANISER)

    @property
    def owns(self) -> bool:
        return self.role == Role.OWNER


class Night(models.Model):
    """What the API calls an event. It may be one week of a `WeeklyNight`."""

    id = models.CharField(primary_key=True, max_length=ID_LENGTH, default=new_table_id)
    club = models.ForeignKey(Club, models.CASCADE, related_name="nights")
    name = models.CharField(max_length=MAX_NAME_LENGTH, blank=True)
    format = models.CharField(max_length=11, choices=Format, default=Format.MIXER)
    settings = models.JSONField(help_text="Those of each table.")
    bot_level = models.CharField(max_length=10)
    round_count = models.PositiveSmallIntegerField(
        null=True, blank=True, help_text="Of a Swiss, as planned. Null leaves it to the turnout."
    )
    rounds_chosen = models.PositiveSmallIntegerField(
        null=True, blank=True, help_text="Of a Swiss, from its first deal on."
    )
    starts_at = models.DateTimeField()
    opens_at = models.DateTimeField(help_text="For checking in. An organiser may open it early.")
    ended_at = models.DateTimeField(null=True, blank=True)
    projector_key = models.CharField(max_length=ID_LENGTH, unique=True, default=new_table_id)
    weekly = models.ForeignKey(
        "WeeklyNight", models.CASCADE, null=True, blank=True, related_name="nights", db_index=False
    )
    week = models.PositiveIntegerField(null=True, blank=True)
    revision = models.PositiveIntegerField(default=0, help_text="Tells calendars of a change.")

    #: A night ends by itself this long after its opening or its last round.
    LONGEST_LULL = timedelta(hours=12)

    class Meta:
        constraints = (models.UniqueConstraint(fields=["weekly", "week"], name="one_night_a_week"),)
        indexes = (
            models.Index(
                fields=["opens_at"], name="night_to_come", condition=models.Q(ended_at=None)
            ),
        )

    def __str__(self) -> str:
        return self.name or str(_("Club night"))

    @property
    def is_open(self) -> bool:
        return self.ended_at is None and self.opens_at <= timezone.now()

    @property
    def has_fixed_teams(self) -> bool:
        return self.format != Format.MIXER


class CheckIn(models.Model):
    night = models.ForeignKey(Night, models.CASCADE, related_name="check_ins", db_index=False)
    member = models.ForeignKey(Member, models.CASCADE, related_name="check_ins")
    seen_at = models.DateTimeField()
    present_until = models.DateTimeField()
    left = models.BooleanField(default=False)
    team = models.PositiveSmallIntegerField(null=True, help_text="Where teams are fixed.")

    class Meta:
        constraints = (
            models.UniqueConstraint(fields=["night", "member"], name="one_check_in_a_night"),
        )

    def __str__(self) -> str:
        return f"member {self.member_id} at {self.night_id}"


class Round(models.Model):
    night = models.ForeignKey(Night, models.CASCADE, related_name="rounds", db_index=False)
    number = models.PositiveSmallIntegerField()
    started_at = models.DateTimeField(null=True, help_text="Null while it is a draft.")
    roll_call_at = models.DateTimeField(
        null=True, db_index=True, help_text="When bots stand in for no-shows. Null once they have."
    )

    class Meta:
        constraints = (
            models.UniqueConstraint(fields=["night", "number"], name="one_round_a_number"),
        )

    def __str__(self) -> str:
        return f"round {self.number} of {self.night_id}"


class Place(models.Model):
    """Where a round put a member, or with none, a bot."""

    BYE = 0

    round = models.ForeignKey(Round, models.CASCADE, related_name="places")
    table_number = models.PositiveSmallIntegerField(help_text="From 1. A bye is 0.")
    seat = models.PositiveSmallIntegerField()
    member = models.ForeignKey(Member, models.CASCADE, null=True, related_name="places")
    team = models.PositiveSmallIntegerField(null=True)
    time_called = models.BooleanField(
        default=False, help_text="They were playing when an organiser had bots finish the round."
    )

    def __str__(self) -> str:
        return f"seat {self.seat} at table {self.table_number} in round {self.round_id}"


class Placing(models.Model):
    """How a member stood when a night ended. Team-mates have a row each, with the same figures."""

    night = models.ForeignKey(Night, models.CASCADE, related_name="placings")
    member = models.ForeignKey(Member, models.CASCADE, related_name="placings")
    entrant = models.PositiveBigIntegerField(help_text="The team, or at a mixer the member's id.")
    rank = models.PositiveSmallIntegerField(help_text="0 if left out of a round robin.")
    points = models.FloatField()
    wins = models.PositiveSmallIntegerField()
    ties = models.PositiveSmallIntegerField()
    losses = models.PositiveSmallIntegerField()
    byes = models.PositiveSmallIntegerField()
    forfeits = models.PositiveSmallIntegerField(default=0)
    tie_break = models.FloatField()
    margin = models.IntegerField()
    withdrew = models.BooleanField(default=False)
    games = models.JSONField(default=list, help_text="Each as `standings.Entry` lists its fields.")

    def __str__(self) -> str:
        return f"member {self.member_id} after {self.night_id}"


class ClubTable(models.Model):
    """A table whose game the club counts: one of a round's, or one that a member opened."""

    table = models.OneToOneField(Table, models.CASCADE, primary_key=True, related_name="of_club")
    club = models.ForeignKey(Club, models.CASCADE, related_name="tables")
    round = models.ForeignKey(Round, models.CASCADE, null=True, related_name="tables")
    number = models.PositiveSmallIntegerField(null=True)

    def __str__(self) -> str:
        return f"{self.pk} of {self.club_id}"


class Season(models.Model):
    club = models.ForeignKey(Club, models.CASCADE, related_name="seasons", db_index=False)
    number = models.PositiveIntegerField()
    started_at = models.DateTimeField(default=timezone.now)
    ended_at = models.DateTimeField(null=True)
    revision = models.PositiveIntegerField(
        default=0, help_text="Raised when a counted game changes."
    )
    counted_revision = models.PositiveIntegerField(default=0, help_text="What the ladder shows.")

    class Meta:
        constraints = (
            models.UniqueConstraint(fields=["club", "number"], name="one_season_a_number"),
        )

    def __str__(self) -> str:
        return f"season {self.number} of {self.club_id}"

    @property
    def is_being_recounted(self) -> bool:
        return self.counted_revision < self.revision


class ClubGame(models.Model):
    """A game played at one of the club's tables or, with no table, with real cards."""

    class Status(models.TextChoices):
        PENDING = "pending"
        CONFIRMED = "confirmed"
        STRUCK = "struck"

    season = models.ForeignKey(Season, models.CASCADE, related_name="games")
    table = models.OneToOneField(ClubTable, models.CASCADE, null=True, related_name="game")
    variant = models.CharField(max_length=20)
    played_at = models.DateTimeField(default=timezone.now)
    status = models.CharField(max_length=9, choices=Status)
    revision = models.PositiveIntegerField(
        default=1, help_text="What is confirmed is what was seen."
    )
    entered_by = models.ForeignKey(Member, models.SET_NULL, null=True, related_name="+")
    agreed_side = models.PositiveSmallIntegerField(
        null=True, help_text="The first to confirm a game whose scorer did not play."
    )
    turn = models.PositiveIntegerField(
        null=True, help_text="Its place in the ladder's order, from when it was first confirmed."
    )

    class Meta:
        constraints = (models.UniqueConstraint(fields=["season", "turn"], name="one_game_a_turn"),)
        indexes = (
            models.Index(
                fields=["season"], name="club_game_to_confirm", condition=models.Q(status="pending")
            ),
        )

    def __str__(self) -> str:
        return f"club game {self.pk}"


class ClubResult(models.Model):
    """How a club's game went for one seat. One with no member counts as a bot."""

    game = models.ForeignKey(ClubGame, models.CASCADE, related_name="results")
    member = models.ForeignKey(Member, models.CASCADE, null=True, related_name="results")
    bot_rating = models.FloatField(null=True)
    side = models.PositiveSmallIntegerField()
    score = models.PositiveSmallIntegerField(help_text="In a team game, the team's.")
    outcome = models.CharField(max_length=4, choices=Outcome)
    left_order = models.PositiveSmallIntegerField(default=0, help_text="0 for one who stayed.")
    change = models.FloatField(null=True, help_text="Null unless the ladder counts it.")

    # The rest is for a game at a club night.
    place = models.OneToOneField(Place, models.SET_NULL, null=True, related_name="result")
    points = models.FloatField(default=0, help_text="The seat's share of the game's one point.")
    margin = models.SmallIntegerField(default=0)
    forfeited = models.BooleanField(default=False, help_text="Its side did.")
    part = models.CharField(max_length=8, choices=Part, blank=True, default="")

    class Meta:
        ordering = ("side", "id")

    def __str__(self) -> str:
        return f"result {self.pk} in {self.game_id}"

    @property
    def played_by(self) -> int | None:
        """The member who was dealt this seat, even one whom the ladder does not count."""
        return self.member_id or (self.place.member_id if self.place else None)


class Standing(models.Model):
    """A member's row on a season's ladder. It can be recounted from the season's games."""

    season = models.ForeignKey(Season, models.CASCADE, related_name="standings", db_index=False)
    member = models.ForeignKey(Member, models.CASCADE, related_name="standings")
    rating = models.FloatField(default=elo.START)
    wins = models.PositiveIntegerField(default=0)
    ties = models.PositiveIntegerField(default=0)
    losses = models.PositiveIntegerField(default=0)

    class Meta:
        constraints = (
            models.UniqueConstraint(fields=["season", "member"], name="one_standing_a_season"),
        )

    def __str__(self) -> str:
        return f"member {self.member_id} in season {self.season_id}"

    @property
    def games(self) -> int:
        return self.wins + self.ties + self.losses
