from django.urls import path
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from games.api.base import ApiView
from games.api.schema import route
from games.api.serializers import VARIANT_NAMES, Serializer, numbers, page_of, words
from games.common.wording import translated
from games.engine import VARIANTS


class WordsField(serializers.CharField):
    def to_representation(self, value: object) -> str:
        return translated(value)


class OptionChoiceSerializer(Serializer):
    value = serializers.JSONField()
    label = WordsField()  # type: ignore[assignment]
    explanation = WordsField()


class OptionSerializer(Serializer):
    name = serializers.CharField()
    label = WordsField()  # type: ignore[assignment]
    default = serializers.JSONField()
    choices = OptionChoiceSerializer(many=True)


class VariantSerializer(Serializer):
    id = serializers.ChoiceField(VARIANT_NAMES, source="name", help_text="A table's `variant`.")
    name = serializers.CharField(help_text="The same as `id`.")
    title = WordsField()
    summary = WordsField()
    family = serializers.ChoiceField(["quartets", "teams"])
    seats = numbers("The seat counts that a table may have.", source="seat_counts")
    house_seats = numbers("Those of `seats` that are a house rule, and so are never rated.")
    usual_seats = serializers.IntegerField()
    cards = words("The deck, in order.", source="deck.cards")
    options = OptionSerializer(many=True)


class VariantList(ApiView):
    @route(
        "variants_list",
        "The games, with their seats and options",
        {200: page_of(VariantSerializer)},
    )
    def get(self, request: Request) -> Response:
        results = VariantSerializer(list(VARIANTS.values()), many=True).data
        return Response(
            {"results": results, "next": None}, headers={"Cache-Control": "max-age=300"}
        )


urlpatterns = [
    path("variants/", VariantList.as_view(), name="api-variants"),
]
