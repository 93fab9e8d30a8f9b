from rest_framework import serializers

from games.api.shapes.common import VARIANT_NAMES, Paging, Shape
from games.api.shapes.games import Skill
from games.models import Pool


class BoardQuery(Paging):
    pool = serializers.ChoiceField(
        Pool.values, default=Pool.PEOPLE.value, help_text="`bots` has the games with any bot in."
    )


class Tally(Shape):
    games = serializers.IntegerField()
    wins = serializers.IntegerField()
    ties = serializers.IntegerField()
    losses = serializers.IntegerField()


class Named(Shape):
    username = serializers.CharField(source="user.username")
    bot = serializers.BooleanField(source="user.is_bot", help_text="A program plays this account.")


class Ranking(Tally):
    rank = serializers.IntegerField(allow_null=True, help_text="Null if provisional or inactive.")
    rating = serializers.IntegerField()
    change = serializers.IntegerField(help_text="Over the last 30 days.")
    provisional = serializers.BooleanField()
    inactive = serializers.BooleanField()
    played_at = serializers.DateTimeField()


class Standing(Named, Ranking):
    pass


class RatingPoint(Shape):
    game = serializers.CharField(source="game_id", allow_null=True, help_text="Null if private.")
    played_at = serializers.DateTimeField()
    rating = serializers.IntegerField()


class Rating(Ranking):
    variant = serializers.ChoiceField(VARIANT_NAMES)
    pool = serializers.ChoiceField(Pool.values)
    history = RatingPoint(many=True, help_text="Oldest first; thinned evenly to 200 points.")


class Totals(Skill):
    games = serializers.IntegerField()
    asks = serializers.IntegerField()


class Period(Totals):
    start = serializers.DateField()


class Figures(Totals):
    unit = serializers.ChoiceField(["day", "week", "month"], help_text="The length of a period.")
    periods = Period(many=True)


class Record(Named, Tally):
    pass


class Player(Named):
    joined_at = serializers.DateTimeField(source="user.date_joined")
    ratings = Rating(many=True)
    figures = Figures(help_text="Luck and memory, from the reviews of unassisted games.")
    rivals = Record(many=True, help_text="Head to head, in public games.")
    partners = Record(many=True, help_text="Best first, in public games.")
