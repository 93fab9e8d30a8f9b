"""A review, for the API's schema."""

from rest_framework import serializers

from games.api.serializers import Serializer, numbers
from games.api.typed import serializer_of
from games.models import MadeBy
from games.tables.wire.types import Verdict


class CellSerializer(Serializer):
    subject = serializers.CharField(help_text="A rank or a card.")
    seat = serializers.IntegerField()


class RemarkSerializer(Serializer):
    kind = serializers.CharField()
    tone = serializers.ChoiceField(["good", "note", "lapse"])
    text = serializers.CharField()
    since = serializers.IntegerField(allow_null=True, help_text="The move it was knowable from.")
    cell = CellSerializer(allow_null=True, help_text="Whose holding of what the remark is about.")


class ReviewedMoveSerializer(Serializer):
    move = serializers.IntegerField(help_text="Counts from 1.")
    seat = serializers.IntegerField()
    type = serializers.ChoiceField(["ask", "claim", "pass"])
    by = serializers.ChoiceField(MadeBy.values)
    chance = serializers.FloatField(allow_null=True, help_text="Of success, as the mover knew it.")
    success = serializers.BooleanField(allow_null=True)
    scores = numbers("By seat, after the move.")
    remarks = RemarkSerializer(many=True)


class SkillSerializer(Serializer):
    hits = serializers.IntegerField()
    expected_hits = serializers.FloatField()
    luck = serializers.FloatField(allow_null=True, help_text="Hits beyond those expected.")
    sure_offered = serializers.IntegerField(help_text="Cards that were there for certain.")
    sure_taken = serializers.IntegerField()
    memory = serializers.FloatField(allow_null=True, help_text="The share of those taken.")


class ReviewedPlayerSerializer(SkillSerializer):
    seat = serializers.IntegerField()
    name = serializers.CharField()
    asks = serializers.IntegerField()
    moments = numbers("The moves most worth a look.")


class ReviewSerializer(Serializer):
    id = serializers.CharField()
    version = serializers.IntegerField()
    verdict = serializer_of(Verdict)()
    moves = ReviewedMoveSerializer(many=True)
    players = ReviewedPlayerSerializer(many=True)
