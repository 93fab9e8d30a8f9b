"""Kinds of column that Django lacks."""

import json
import zlib
from typing import Any

from django.db import models


class CompressedJSONField(models.Field):  # type: ignore[type-arg]
    """JSON under zlib, for a large value that is only ever read whole."""

    def get_internal_type(self) -> str:
        return "BinaryField"

    def get_prep_value(self, value: Any) -> bytes | None:
        if value is None:
            return None
        return zlib.compress(json.dumps(value, separators=(",", ":")).encode())

    def from_db_value(self, value: bytes | None, *_: object) -> Any:
        return None if value is None else json.loads(zlib.decompress(value))

    def value_to_string(self, obj: models.Model) -> Any:
        """`dumpdata` writes the JSON itself, as it does for a `JSONField`."""
        return self.value_from_object(obj)
