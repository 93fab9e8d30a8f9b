from rest_framework import serializers

from games.api.serializers import VARIANT_NAMES, PagingSerializer, Serializer
from games.coaching.serializers import SkillSerializer
from games.models import Pool


class BoardQuerySerializer(PagingSerializer):
    pool = serializers.ChoiceField(
        Pool.values, default=Pool.PEOPLE.value, help_text="`bots` has the games with any bot in."
    )
    programs = serializers.BooleanField(
        default=False, help_text="Only accounts marked as bots, whose pool is always `bots`."
    )


class TallySerializer(Serializer):
    games = serializers.IntegerField()
    wins = serializers.IntegerField()
    ties = serializers.IntegerField()
    losses = serializers.IntegerField()


class NamedSerializer(Serializer):
    username = serializers.CharField(source="user.username")
    bot = serializers.BooleanField(source="user.is_bot", help_text="A program plays this account.")


class RankingSerializer(TallySerializer):
    rank = serializers.IntegerField(allow_null=True, help_text="Null if provisional or inactive.")
    rating = serializers.IntegerField()
    change = serializers.IntegerField(help_text="Over the last 30 days.")
    provisional = serializers.BooleanField()
    inactive = serializers.BooleanField()
    played_at = serializers.DateTimeField()


class StandingSerializer(NamedSerializer, RankingSerializer):
    pass


class RatingPointSerializer(Serializer):
    game = serializers.CharField(source="game_id", allow_null=True, help_text="Null if private.")
    played_at = serializers.DateTimeField()
    rating = serializers.IntegerField()


class RatingSerializer(RankingSerializer):
    variant = serializers.ChoiceField(VARIANT_NAMES)
    pool = serializers.ChoiceField(Pool.values)
    history = RatingPointSerializer(
        many=True, help_text="Oldest first; thinned evenly to 200 points."
    )


class TotalsSerializer(SkillSerializer):
    games = serializers.IntegerField()
    asks = serializers.IntegerField()
    accuracy = serializers.FloatField(
        allow_null=True, help_text="From 0 to 100: the mean over games of `accuracy_variant`."
    )


class PeriodSerializer(TotalsSerializer):
    start = serializers.DateField()


class FiguresSerializer(TotalsSerializer):
    accuracy_variant = serializers.CharField(
        allow_null=True, help_text="The player's most reviewed game. Accuracy differs by game."
    )
    unit = serializers.ChoiceField(["day", "week", "month"], help_text="The length of a period.")
    periods = PeriodSerializer(many=True)


class RecordSerializer(NamedSerializer, TallySerializer):
    pass


class PlayerSerializer(NamedSerializer):
    joined_at = serializers.DateTimeField(source="user.date_joined")
    ratings = RatingSerializer(many=True)
    figures = FiguresSerializer(help_text="From the reviews of unassisted games.")
    rivals = RecordSerializer(many=True, help_text="Head to head, in public games.")
    partners = RecordSerializer(many=True, help_text="Best first, in public games.")
