"""Rows as lines of JSON, for downloads."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from django.core.serializers.json import DjangoJSONEncoder
from django.db.models import QuerySet

_ROWS_AT_ONCE = 500
# ASCII only, so that no character of a name can pass for the end of a line.
_ENCODER = DjangoJSONEncoder(separators=(",", ":"), check_circular=False)


def ndjson(rows: Iterable[object]) -> Iterator[str]:
    return (_ENCODER.encode(row) + "\n" for row in rows)


def in_batches(rows: QuerySet[Any, Any]) -> Iterator[dict[str, Any]]:
    """Unlike `iterator()`, this keeps no cursor open while a slow reader catches up."""
    last_id = 0
    while batch := list(rows.filter(id__gt=last_id).order_by("id")[:_ROWS_AT_ONCE]):
        for row in batch:
            last_id = row.pop("id")
            yield row


def ndjson_files(named: Mapping[str, QuerySet[Any, Any]]) -> dict[str, Iterable[str]]:
    """For "download everything": a file for each `values("id", …)`, which leaves the ids out."""
    return {f"{name}.ndjson": ndjson(in_batches(rows)) for name, rows in named.items()}
