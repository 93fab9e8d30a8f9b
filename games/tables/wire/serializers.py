"""What can be sent to the tables' routes."""

from typing import Any

from rest_framework import serializers

from games.api.serializers import VARIANT_NAMES, PagingSerializer, Serializer
from games.api.typed import serializer_of
from games.bots import LEVELS
from games.models import OPEN_STATUSES
from games.tables.setup import table_settings
from games.tables.wire.fields import Settings
from games.tables.wire.types import Move


class TableQuerySerializer(PagingSerializer):
    variant = serializers.ChoiceField(VARIANT_NAMES, required=False)
    status = serializers.ChoiceField([status.value for status in OPEN_STATUSES], required=False)
    mine = serializers.BooleanField(
        default=False, help_text="Only the tables where you sit, private ones too."
    )


class NewTableSerializer(Settings):  # type: ignore[valid-type, misc]
    """Left out, `pace` is your preference, and any other setting its default."""

    bots = serializers.ListField(
        child=serializers.ChoiceField(LEVELS),
        required=False,
        help_text="Their levels. They take the seats after yours.",
    )

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        table_settings.refuse_unknown(self.initial_data, self.fields)
        return attrs


class PlaySerializer(Serializer):
    seq = serializers.IntegerField(help_text="That of the view which this move answers.")
    action = serializer_of(Move)()
