"""Serializers that describe `TypedDict`s, for the schema alone.

drf-spectacular reads type hints, but gives them neither descriptions nor named components.
"""

from collections.abc import Collection
from functools import cache, reduce
from operator import or_
from types import NoneType
from typing import (
    Annotated,
    Any,
    Literal,
    NotRequired,
    Required,
    get_args,
    get_origin,
    get_type_hints,
    is_typeddict,
)

from drf_spectacular.plumbing import resolve_type_hint
from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from games.api.serializers import Serializer


@cache
def serializer_of(typed: Any) -> type[Serializer]:
    """`Annotated` can give a field a description, and choices, a range or a serializer."""
    fields = {
        name: _field(hint, required=name in typed.__required_keys__)
        for name, hint in get_type_hints(typed, include_extras=True).items()
    }
    return type(f"{typed.__name__}Serializer", (Serializer,), {**fields, "__doc__": typed.__doc__})


def _field(hint: Any, schema: Any = None, **options: Any) -> Any:
    origin, args = get_origin(hint), get_args(hint)
    if origin in (Annotated, NotRequired, Required):
        for note in args[1:]:
            if isinstance(note, str):
                options["help_text"] = note
            else:
                schema = note
        return _field(args[0], schema, **options)
    if NoneType in args:
        others = reduce(or_, (arg for arg in args if arg is not NoneType))
        return _field(others, schema, allow_null=True, **options)
    if isinstance(schema, range):
        return serializers.IntegerField(min_value=schema[0], max_value=schema[-1], **options)
    if origin is Literal or isinstance(schema, Collection):
        return serializers.ChoiceField(list(schema or args), **options)
    if origin is list:
        return serializers.ListField(child=_field(args[0]), **options)
    if origin is dict and is_typeddict(args[1]):
        return serializers.DictField(child=_field(args[1]), **options)
    if is_typeddict(hint):
        schema = serializer_of(hint)
    schema = schema or resolve_type_hint(hint)  # type: ignore[no-untyped-call]
    return extend_schema_field(schema)(type("Described", (serializers.JSONField,), {}))(**options)
