"""A review, for the API's schema."""

from rest_framework import serializers

from games.api.serializers import Serializer, numbers
from games.api.typed import serializer_of
from games.models import MadeBy
from games.review.themes import THEMES
from games.tables.wire.types import Verdict


def _chances(help_text: str) -> serializers.ListField:
    help_text += " Null only in a review of `version` 1."
    return serializers.ListField(
        child=serializers.FloatField(), allow_null=True, help_text=help_text
    )


class CellSerializer(Serializer):
    subject = serializers.CharField(help_text="A rank or a card.")
    seat = serializers.IntegerField()


class RemarkSerializer(Serializer):
    kind = serializers.CharField()
    tone = serializers.ChoiceField(["good", "note", "lapse"])
    theme = serializers.ChoiceField(list(THEMES), allow_null=True)
    text = serializers.CharField()
    since = serializers.IntegerField(allow_null=True, help_text="The move it was knowable from.")
    cell = CellSerializer(allow_null=True, help_text="Whose holding of what the remark is about.")
    reveals = numbers("The seats whose hidden cards it draws on.")
    says = serializers.ListField(
        child=serializers.DictField(), help_text="Each sentence as a `code` and its parameters."
    )


class ReviewedMoveSerializer(Serializer):
    move = serializers.IntegerField(help_text="Counts from 1.")
    seat = serializers.IntegerField()
    type = serializers.ChoiceField(["ask", "claim", "pass"])
    by = serializers.ChoiceField(MadeBy.values)
    chance = serializers.FloatField(allow_null=True, help_text="Of success, as the mover knew it.")
    likely = serializers.FloatField(
        allow_null=True, help_text="Of success, once the others' asks are read as habits."
    )
    better = serializers.DictField(
        allow_null=True, help_text="An action that the mover could have known to be clearly better."
    )
    cost = serializers.FloatField(help_text="By how much, in percentage points of win chance.")
    win_chance = _chances("By side, after the move, with all cards seen. A tie counts half.")
    success = serializers.BooleanField(allow_null=True)
    scores = numbers("By seat, after the move.")
    remarks = RemarkSerializer(many=True)


class SkillSerializer(Serializer):
    hits = serializers.IntegerField()
    expected_hits = serializers.FloatField()
    likely_hits = serializers.FloatField(help_text="The sum of the asks' `likely`.")
    luck = serializers.FloatField(allow_null=True, help_text="Hits beyond those expected.")
    sure_offered = serializers.IntegerField(help_text="Cards that were there for certain.")
    sure_taken = serializers.IntegerField()
    memory = serializers.FloatField(allow_null=True, help_text="The share of those taken.")


class WorkOnSerializer(Serializer):
    theme = serializers.ChoiceField(list(THEMES))
    move = serializers.IntegerField(help_text="The costliest of its lapses.")
    count = serializers.IntegerField(help_text="How many there were.")


class ReviewedPlayerSerializer(SkillSerializer):
    seat = serializers.IntegerField()
    name = serializers.CharField()
    asks = serializers.IntegerField()
    accuracy = serializers.IntegerField(
        allow_null=True, help_text="From 0 to 100. Null with too few choices."
    )
    moments = numbers("The moves most worth a look.")
    lapses = serializers.DictField(
        child=serializers.IntegerField(),
        allow_null=True,
        help_text="How many, by theme. Null only in a review below `version` 4.",
    )
    work_on = WorkOnSerializer(allow_null=True, help_text="The theme whose lapses cost most.")


class TurningPointSerializer(Serializer):
    move = serializers.IntegerField(help_text="The last of a few moves by one seat.")
    first = serializers.IntegerField(help_text="The first of them.")
    side = serializers.IntegerField(help_text="The team, or else the seat, that gained.")
    before = serializers.FloatField(help_text="Its `win_chance` before them.")
    after = serializers.FloatField()


class ReviewSerializer(Serializer):
    id = serializers.CharField()
    variant = serializers.CharField()
    version = serializers.IntegerField()
    verdict = serializer_of(Verdict)()
    win_chance = _chances("By side, at the deal.")
    moves = ReviewedMoveSerializer(many=True)
    players = ReviewedPlayerSerializer(many=True)
    turning_points = TurningPointSerializer(
        many=True, help_text="One to three, in order. None if there is no move or no `win_chance`."
    )
