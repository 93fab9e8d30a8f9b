from typing import Any

from rest_framework import serializers

from games.engine import VARIANTS

VARIANT_NAMES = list(VARIANTS)


class Shape(serializers.Serializer[Any]):
    pass


class Error(Shape):
    code = serializers.CharField(help_text="For programs. It never changes its meaning.")
    detail = serializers.CharField(help_text="A sentence to show to a person.")


def numbers(help_text: str, **options: Any) -> serializers.ListField:
    return serializers.ListField(child=serializers.IntegerField(), help_text=help_text, **options)


def words(help_text: str, **options: Any) -> serializers.ListField:
    return serializers.ListField(child=serializers.CharField(), help_text=help_text, **options)


def page_of(item: type[Shape]) -> type[Shape]:
    fields = {
        "results": item(many=True),
        "next": serializers.URLField(allow_null=True, help_text="The next page; null on the last."),
    }
    return type(f"{item.__name__}Page", (Shape,), fields)
