"""A table's view, and what can be sent to a table. docs/socket.md explains each field."""

from typing import Any

from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from games.api.serializers import (
    VARIANT_NAMES,
    IdentitySerializer,
    PagingSerializer,
    Serializer,
    numbers,
    words,
)
from games.bots import LEVELS
from games.models import OPEN_STATUSES, History, Origin, Pace, Pool, Status
from games.tables.commands import COMMANDS
from games.tables.inputs import MOST_SEATS
from games.tables.setup import table_settings
from games.tables.wire.fields import serializer_for
from games.tables.wire.moves import EventSerializer, LegalSerializer, MoveSerializer
from games.tables.wire.outcomes import EndedSerializer, SeatOutcomeSerializer

Settings = serializer_for("Settings", table_settings.FIELDS)


def _seat(help_text: str = "", **options: Any) -> serializers.IntegerField:
    return serializers.IntegerField(
        min_value=0, max_value=MOST_SEATS - 1, help_text=help_text, **options
    )


class TableQuerySerializer(PagingSerializer):
    variant = serializers.ChoiceField(VARIANT_NAMES, required=False)
    status = serializers.ChoiceField([status.value for status in OPEN_STATUSES], required=False)
    mine = serializers.BooleanField(
        default=False, help_text="Only the tables where you sit, private ones too."
    )


class NewTableSerializer(Settings):  # type: ignore[valid-type, misc]
    """Left out, `pace` is your preference, and any other setting its default."""

    bots = serializers.ListField(
        child=serializers.ChoiceField(LEVELS),
        required=False,
        help_text="Their levels. They take the seats after yours.",
    )

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        table_settings.refuse_unknown(self.initial_data, self.fields)
        return attrs


class PlaySerializer(Serializer):
    seq = serializers.IntegerField(help_text="That of the view which this move answers.")
    action = MoveSerializer()


class NamedSerializer(Serializer):
    name = serializers.CharField()


@extend_schema_field(NamedSerializer)
class NamedField(serializers.JSONField):
    pass


class SeatedPlayerSerializer(IdentitySerializer):
    stand_in = serializers.BooleanField(help_text="A bot is holding this person's seat.")
    resigned = serializers.BooleanField()


@extend_schema_field(SeatedPlayerSerializer)
class SeatedPlayerField(serializers.JSONField):
    """drf-spectacular overlooks `allow_null` on a serializer in a list, but not on a field."""


class RatingChangeSerializer(Serializer):
    before = serializers.IntegerField()
    after = serializers.IntegerField()


class SeatResultSerializer(SeatOutcomeSerializer):
    rating = RatingChangeSerializer(allow_null=True)


class ResultSerializer(EndedSerializer):
    players = SeatResultSerializer(many=True)


class RatingWarningSerializer(Serializer):
    code = serializers.ChoiceField(["at_risk", "capped"])
    text = serializers.CharField()


class TableSerializer(Serializer):
    id = serializers.CharField()
    seq = serializers.IntegerField(help_text="Rises by one with each stored change.")
    status = serializers.ChoiceField(Status.values)
    seat = _seat("Yours; null for a spectator.", allow_null=True)
    turn = _seat("Null unless the game is in play.", allow_null=True)
    variant = serializers.ChoiceField(VARIANT_NAMES)
    seats = serializers.IntegerField()
    options = serializers.DictField()
    players = serializers.ListField(
        child=SeatedPlayerField(allow_null=True), help_text="By seat; null for a free one."
    )
    origin = serializers.ChoiceField(Origin.values, help_text="Only a person's table has a host.")
    host = _seat(allow_null=True)
    private = serializers.BooleanField()
    turn_seconds = serializers.IntegerField(allow_null=True)
    history = serializers.ChoiceField(History.values)
    pace = serializers.ChoiceField(Pace.values)
    rated = serializers.BooleanField(help_text="Whether the game counts, as things stand.")
    pool = serializers.ChoiceField(Pool.values)
    unrated_reason = serializers.CharField(allow_null=True)
    practice = serializers.BooleanField(help_text="It began from a replay's position.")
    coach = serializers.BooleanField(help_text="You may use the coach here.")
    result = ResultSerializer(allow_null=True)
    settings = Settings(help_text="As the host chose them, and as `settings` takes them.")
    turn_seconds_if_joined = serializers.IntegerField(
        allow_null=True, help_text="The clock, if people take the free seats."
    )
    reserved = serializers.ListField(
        child=NamedField(allow_null=True), help_text="By seat: whom a free seat is reserved for."
    )
    reserved_seat = _seat("The one that is reserved for you.", allow_null=True)
    removed = NamedSerializer(
        many=True, help_text="Whom `readmit` can let back; for the host only."
    )
    starts_itself = serializers.BooleanField(help_text="As soon as everyone is seated and present.")
    rematch = serializers.CharField(allow_null=True, help_text="Its id.")
    rematch_offer = serializers.ChoiceField(
        ["join", "waiting", "playing", "watch"],
        allow_null=True,
        help_text="You can join it, are waiting or playing at it, or can only watch.",
    )


class BookSerializer(Serializer):
    group = serializers.CharField()
    owner = _seat("A seat, or in team games a team; null if cancelled.", allow_null=True)


class ViewSerializer(TableSerializer):
    hand = words("Your cards.")
    counts = numbers("Hand sizes, by seat.")
    scores = numbers("By seat.")
    pond = serializers.IntegerField(help_text="How many cards it has.")
    books = BookSerializer(many=True)
    winners = numbers("Seats, once the game is over.")
    asks_left = serializers.IntegerField(allow_null=True, help_text="Until a stalled game ends.")
    rating_warning = RatingWarningSerializer(
        allow_null=True, help_text="Moves have been made for you."
    )
    legal = LegalSerializer(help_text="The moves that you may make now.")
    can = serializers.ListField(
        child=serializers.ChoiceField(COMMANDS), help_text="The commands that you may send now."
    )
    moves = serializers.IntegerField(help_text="How many actions have been played.")
    deadline = serializers.IntegerField(allow_null=True, help_text="In milliseconds since 1970.")
    now = serializers.IntegerField(help_text="The server's time, in the same unit.")
    rules = serializers.DictField(help_text="Names and labels for this game's cards and sets.")
    log = EventSerializer(many=True, help_text="Past events, as far back as `history` allows.")
    present = numbers("The seats whose people are there.")
    phrases = serializers.DictField(child=serializers.CharField(), help_text="For `say`, by id.")
