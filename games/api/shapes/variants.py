from rest_framework import serializers

from games.api.shapes.common import VARIANT_NAMES, Shape, numbers, words


class OptionChoice(Shape):
    value = serializers.JSONField()
    label = serializers.CharField()  # type: ignore[assignment]
    explanation = serializers.CharField()


class Option(Shape):
    name = serializers.CharField()
    label = serializers.CharField()  # type: ignore[assignment]
    default = serializers.JSONField()
    choices = OptionChoice(many=True)


class Variant(Shape):
    id = serializers.ChoiceField(VARIANT_NAMES, source="name", help_text="A table's `variant`.")
    name = serializers.CharField(help_text="The same as `id`.")
    title = serializers.CharField()
    summary = serializers.CharField()
    family = serializers.ChoiceField(["quartets", "teams"])
    seats = numbers("The seat counts that a table may have.", source="seat_counts")
    usual_seats = serializers.IntegerField()
    cards = words("The deck, in order.", source="deck.cards")
    options = Option(many=True)
