from typing import Any

from rest_framework import serializers

from games.engine import VARIANTS

VARIANT_NAMES = list(VARIANTS)


class Serializer(serializers.Serializer[Any]):
    pass


class ErrorSerializer(Serializer):
    code = serializers.CharField(help_text="For programs. It never changes its meaning.")
    detail = serializers.CharField(help_text="A sentence to show to a person.")


def numbers(help_text: str, **options: Any) -> serializers.ListField:
    return serializers.ListField(child=serializers.IntegerField(), help_text=help_text, **options)


def words(help_text: str, **options: Any) -> serializers.ListField:
    return serializers.ListField(child=serializers.CharField(), help_text=help_text, **options)


def page_of(item: type[Serializer]) -> type[Serializer]:
    fields = {
        "results": item(many=True),
        "next": serializers.URLField(allow_null=True, help_text="The next page; null on the last."),
    }
    return type(f"{item.__name__}Page", (Serializer,), fields)


class PagingSerializer(Serializer):
    cursor = serializers.CharField(required=False, help_text="Leave it to `next` to set this.")
    limit = serializers.IntegerField(default=50, min_value=1, max_value=100)
