"""For the schema alone: `games.sheets` and the engine read what is sent."""

from rest_framework import serializers

from games.api.serializers import VARIANT_NAMES, ErrorSerializer, Serializer, numbers, words


class SheetPlayerSerializer(Serializer):
    name = serializers.CharField(required=False)
    member = serializers.IntegerField(required=False, help_text="Their id in `club`.")


class ScoreSheetSerializer(Serializer):
    variant = serializers.ChoiceField(VARIANT_NAMES)
    options = serializers.DictField(required=False)
    seats = serializers.IntegerField()
    first = serializers.IntegerField(required=False)
    players = SheetPlayerSerializer(many=True, required=False)
    actions = serializers.ListField(
        child=serializers.DictField(),
        help_text="Each ask has `hit`, and a wrong claim has `actual`. Passes may be left out.",
    )
    hands_at_end = serializers.ListField(
        child=words("A hand."), required=False, help_text="The cards still in play, by seat."
    )


class ImportSerializer(ScoreSheetSerializer):
    """A score sheet, or with `hands` in place of `seats`, any game in the replay format."""

    seats = serializers.IntegerField(required=False)
    hands = serializers.ListField(child=words("A hand."), required=False, help_text="The deal.")
    pond = words("In drawing order.", required=False)
    club = serializers.CharField(
        required=False, help_text="Enters it at this club. Each player then needs a `member`."
    )


class EnteredSerializer(Serializer):
    id = serializers.IntegerField()
    status = serializers.CharField(help_text="`pending` until it is confirmed.")


class ImportedSerializer(Serializer):
    id = serializers.CharField(help_text="For `games/{id}/`.")
    url = serializers.URLField(help_text="Its replay's page.")
    club_game = EnteredSerializer(allow_null=True)


class ClaimedSetSerializer(Serializer):
    group = serializers.CharField()
    owner = serializers.IntegerField(allow_null=True)


class CheckedSheetSerializer(Serializer):
    finished = serializers.BooleanField()
    on_turn = numbers("Who may move next. Several, if a pass was left out.")
    counts = numbers("Cards in hand, by seat.")
    books = ClaimedSetSerializer(many=True)
    scores = numbers("By seat.")
    winners = numbers("Empty until the game is over.")
    placed = serializers.DictField(
        child=serializers.IntegerField(), help_text="Who must hold these cards now."
    )
    unplaced = words("Cards in play that `hands_at_end` has yet to place.")


class RefusedGameSerializer(ErrorSerializer):
    action = serializers.IntegerField(
        required=False, allow_null=True, help_text="The index of the last action at fault."
    )
    other = serializers.IntegerField(
        required=False, allow_null=True, help_text="The earlier one that it contradicts."
    )
    entries = numbers("All the actions that cannot be true together.", required=False)
    at_end = serializers.BooleanField(required=False, help_text="`hands_at_end` is among them.")
    unplaced = words("Cards that `hands_at_end` must place.", required=False)
    seat = serializers.IntegerField(required=False, help_text="Whose name was refused.")
