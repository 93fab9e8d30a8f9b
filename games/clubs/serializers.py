from typing import Any

from rest_framework import serializers

from games.api.serializers import VARIANT_NAMES, Serializer, numbers, words
from games.api.typed import serializer_of
from games.bots import LEVELS
from games.clubs.clubs import CHOSEN
from games.clubs.rows import TieBreak
from games.common.identities import Identity
from games.models import CURRENT_ROLES, ClubGame, Format
from games.models.clubs import MAX_NAME_LENGTH
from games.tables.setup import table_settings
from games.tables.wire.fields import serializer_for

_LARGEST = 2**31 - 1
EventTables = serializer_for("EventTables", {k: table_settings.FIELDS[k] for k in CHOSEN})


def _whole(help_text: str, **options: Any) -> serializers.IntegerField:
    return serializers.IntegerField(min_value=1, max_value=_LARGEST, help_text=help_text, **options)


class NewClubSerializer(Serializer):
    name = serializers.CharField(max_length=MAX_NAME_LENGTH)
    time_zone = serializers.CharField(default="UTC", help_text="As `Europe/London`.")


class InviteSerializer(Serializer):
    invite = serializers.CharField(
        default="", allow_blank=True, help_text="A public club needs none."
    )


class SeasonQuerySerializer(Serializer):
    season = _whole("Left out: this season.", required=False)


class NewEventSerializer(EventTables):  # type: ignore[valid-type, misc]
    """What is left out comes from the club's house rules, if they are for the same game."""

    variant = serializers.ChoiceField(VARIANT_NAMES, required=False)
    seats = serializers.IntegerField(required=False)
    format = serializers.ChoiceField(Format.values, default=Format.MIXER.value)
    name = serializers.CharField(default="", allow_blank=True, max_length=MAX_NAME_LENGTH)
    bot_level = serializers.ChoiceField(LEVELS, default="medium")
    starts_at = serializers.DateTimeField(
        required=False, allow_null=True, help_text="With no offset, in the club's time zone."
    )
    weekly = serializers.BooleanField(default=False)
    rounds = _whole(
        "Of a Swiss. Left out: to suit the turnout.",
        source="round_count",
        required=False,
        allow_null=True,
    )

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        table_settings.refuse_unknown(self.initial_data, self.fields)
        return attrs


class NewRoundSerializer(Serializer):
    round = _whole(
        "The round that you mean. If it has been dealt, nothing changes.", required=False
    )


class SideSerializer(Serializer):
    members = serializers.ListField(child=_whole("A member's id."))
    score = serializers.IntegerField(min_value=0)


class NewClubGameSerializer(Serializer):
    variant = serializers.ChoiceField(VARIANT_NAMES)
    sides = SideSerializer(many=True, help_text="Two teams, or else one for each player.")
    pairs = serializers.BooleanField(
        required=False,
        allow_null=True,
        help_text="At Go Fish, whether two cards made a book. Left out: as the club's house rules.",
    )


class ClubGameSerializer(Serializer):
    id = serializers.IntegerField()
    status = serializers.ChoiceField(ClubGame.Status.values)


class MemberSerializer(serializer_of(Identity)):  # type: ignore[misc]
    member = serializers.IntegerField(help_text="Their id in this club.")


class RoleSerializer(MemberSerializer):
    role = serializers.ChoiceField([role.value for role in CURRENT_ROLES])


class TimeUpSerializer(Serializer):
    round = _whole("The round that you mean. If it is over, nothing changes.", required=False)


class EventSummarySerializer(Serializer):
    id = serializers.CharField()
    club = serializers.CharField()
    name = serializers.CharField()
    format = serializers.ChoiceField(Format.values)
    variant = serializers.ChoiceField(VARIANT_NAMES)
    seats = serializers.IntegerField()
    options = serializers.DictField()
    starts_at = serializers.DateTimeField()
    weekly = serializers.BooleanField()
    status = serializers.ChoiceField(["planned", "open", "over"])


class ClubSerializer(Serializer):
    id = serializers.CharField()
    name = serializers.CharField()
    public = serializers.BooleanField()
    time_zone = serializers.CharField()
    invite = serializers.CharField(allow_null=True, help_text="Null unless you are a member.")
    house_rules = serializers.DictField()
    members = RoleSerializer(many=True)
    events = EventSummarySerializer(many=True, help_text="Those that are open or planned.")


class RecordSerializer(Serializer):
    rank = serializers.IntegerField()
    wins = serializers.IntegerField()
    ties = serializers.IntegerField()
    losses = serializers.IntegerField()


class RungSerializer(MemberSerializer, RecordSerializer):
    rating = serializers.IntegerField()
    games = serializers.IntegerField()


class LadderSerializer(Serializer):
    season = serializers.IntegerField()
    recounting = serializers.BooleanField(help_text="A correction has yet to reach these figures.")
    results = RungSerializer(many=True)


class EventStandingSerializer(RecordSerializer):
    name = serializers.CharField()
    members = numbers("Their ids.")
    points = serializers.FloatField()
    byes = serializers.IntegerField()
    tie_break = serializers.FloatField(help_text="Buchholz in a Swiss; head to head otherwise.")
    margin = serializers.IntegerField()
    forfeits = serializers.IntegerField(help_text="The games that it gave up.")
    withdrew = serializers.BooleanField(help_text="It has left the tournament.")
    decided_by = serializers.ChoiceField(
        [each.value for each in TieBreak],
        allow_null=True,
        help_text="What parts it from the next row, if that has as many points.",
    )


class EventSideSerializer(Serializer):
    members = numbers("Those who were dealt in.")
    score = serializers.IntegerField(allow_null=True, help_text="Null if the cards did not count.")
    points = serializers.FloatField()
    forfeited = serializers.BooleanField()


class EventResultSerializer(Serializer):
    table = serializers.CharField()
    struck = serializers.BooleanField(help_text="An organiser struck it out.")
    sides = EventSideSerializer(many=True)


class RoundSerializer(Serializer):
    round = serializers.IntegerField(help_text="0 before the first.")
    tables = words("Their ids, by table number.")


class ClubEventSerializer(EventSummarySerializer, RoundSerializer):
    present = numbers("The members who would be seated now.")
    table = serializers.CharField(allow_null=True, help_text="Yours, while it is in play.")
    paused = words("Tables that hold up the round until a player resumes, or time is up.")
    standings = EventStandingSerializer(many=True)
    rounds = serializers.IntegerField(allow_null=True, help_text="In all. Null at an open mixer.")
    finished = serializers.BooleanField(help_text="Its last round has been played.")
    results = EventResultSerializer(many=True, help_text="Of this round's games that are over.")
    podium = EventStandingSerializer(many=True, help_text="The first three, once it is finished.")
    left_out = numbers("The members who left a round robin before half of their games.")
