"""Serializers made from the declarations of settings and commands."""

from collections.abc import Mapping
from typing import Any

from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from games.api.serializers import Serializer
from games.common.refusals import Refusal
from games.models.tables import DAY_CLOCKS
from games.tables import inputs
from games.tables.setup import table_settings

_SECONDS = {"minimum": inputs.MIN_TURN_SECONDS, "maximum": inputs.MAX_TURN_SECONDS}


@extend_schema_field(
    {
        "oneOf": [
            {"type": "integer", **_SECONDS},
            {"type": "integer", "enum": list(DAY_CLOCKS)},
            {"type": "string", "enum": [inputs.DEFAULT_CLOCK]},
        ]
    }
)
class ClockField(serializers.IntegerField):
    def run_validation(self, data: Any = serializers.empty) -> Any:
        clock = data if data == inputs.DEFAULT_CLOCK else super().run_validation(data)
        try:
            return inputs.Clock().check("turn_seconds", clock)
        except Refusal as refusal:
            raise serializers.ValidationError(refusal.detail) from None


def serializer_for(name: str, fields: Mapping[str, inputs.Field]) -> type[Serializer]:
    return type(name, (Serializer,), {key: _field_for(kind) for key, kind in fields.items()})


def _field_for(kind: inputs.Field) -> "serializers.Field[Any, Any, Any, Any]":
    common: dict[str, Any] = {"help_text": kind.help, "required": kind.required}
    seat: dict[str, Any] = {"min_value": 0, "max_value": inputs.MOST_SEATS - 1}
    match kind:
        case inputs.Choice():
            return serializers.ChoiceField(list(kind.choices), **common)
        case inputs.Flag():
            return serializers.BooleanField(**common)
        case inputs.Text():
            return serializers.CharField(allow_blank=True, **common)
        case inputs.Number():
            return serializers.IntegerField(**common)
        case inputs.SeatNumber():
            return serializers.IntegerField(allow_null=not kind.required, **seat, **common)
        case inputs.SeatNumbers():
            return serializers.ListField(child=serializers.IntegerField(**seat), **common)
        case inputs.Options():
            return serializers.DictField(**common)
        case inputs.Clock():
            return ClockField(allow_null=True, **common)
    raise NotImplementedError(kind)


Settings = serializer_for("Settings", table_settings.FIELDS)
