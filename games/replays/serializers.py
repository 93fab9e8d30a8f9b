from rest_framework import serializers

from games.api.serializers import VARIANT_NAMES, PagingSerializer, Serializer, numbers, words
from games.api.typed import serializer_of
from games.common.identities import Identity
from games.models import MadeBy, Pool
from games.replays.archive import RESULTS, SORTS
from games.tables.wire.types import Ended, Move, SeatOutcome


class GameFiltersSerializer(Serializer):
    variant = serializers.ChoiceField(VARIANT_NAMES, required=False)
    result = serializers.ChoiceField(
        RESULTS, required=False, help_text="The player's; with no player, how the game came out."
    )
    rated = serializers.BooleanField(required=False)
    since = serializers.DateField(required=False, help_text="The first day, in UTC.")
    until = serializers.DateField(required=False, help_text="The last day, in UTC.")


class GameQuerySerializer(PagingSerializer, GameFiltersSerializer):
    player = serializers.CharField(required=False, help_text="A username, in any letter case.")
    sort = serializers.ChoiceField(
        SORTS, required=False, help_text="The default is `newest`, which also orders equals."
    )


class GamePlayer(Identity, SeatOutcome):
    seat: int


class GameSerializer(serializer_of(Ended)):  # type: ignore[misc]
    id = serializers.CharField(help_text="The same as its table's.")
    variant = serializers.ChoiceField(VARIANT_NAMES)
    options = serializers.DictField()
    players = serializer_of(GamePlayer)(many=True)
    started_at = serializers.DateTimeField(allow_null=True)
    finished_at = serializers.DateTimeField()
    moves = serializers.IntegerField()
    rated = serializers.BooleanField()
    pool = serializers.ChoiceField(Pool.values)
    private = serializers.BooleanField()
    assisted = serializers.BooleanField(help_text="Coached, or begun from a replay.")
    recorded = serializers.BooleanField(help_text="Imported, and not played on the site.")
    leavers = numbers("The seats of those who left.")


class ListedGameSerializer(GameSerializer):
    average_rating = serializers.IntegerField(
        allow_null=True, help_text="Of its seats before the game, if it was rated."
    )
    leads = serializers.ListField(
        child=serializers.IntegerField(),
        help_text="The winner's lead over the best rival, from 0, after each move that scored. "
        "Empty until an old game has been measured.",
    )


class PlayedMoveSerializer(serializer_of(Move)):  # type: ignore[misc]
    seat = serializers.IntegerField()
    by = serializers.ChoiceField(MadeBy.values)
    at = serializers.DateTimeField()


class FinalScoreSerializer(Serializer):
    scores = numbers("By seat.")
    winners = numbers("By the cards alone, and empty if they were not played out. See `verdict`.")


class ReplaySerializer(GameSerializer):
    format = serializers.IntegerField()
    rules_version = serializers.IntegerField()
    first = serializers.IntegerField(help_text="The seat that moved first.")
    hands = serializers.ListField(child=words("A hand."), help_text="The deal, by seat.")
    pond = words("In drawing order.")
    actions = PlayedMoveSerializer(many=True)
    result = FinalScoreSerializer()
