"""Plain SQL, for the few queries that every move or socket makes, and those of very many rows.

The ORM takes ten times as long over one of these as the database takes to answer it.
"""

from collections.abc import Sized
from datetime import datetime
from typing import Any

from django.db import connection
from django.db.models import QuerySet


def rows(query: str, *values: object) -> list[Any]:
    """SQLite gives times in UTC, without a zone."""
    with connection.cursor() as cursor:
        cursor.execute(query, _stored(values))
        return list(cursor.fetchall())


def unconverted(query: QuerySet[Any, Any]) -> list[Any]:
    """The rows of a `values_list`, as `rows` gives them. JSON stays text."""
    text, values = query.query.sql_with_params()
    return rows(text, *values)


def change(statement: str, *values: object) -> int:
    """Returns how many rows it changed."""
    with connection.cursor() as cursor:
        cursor.execute(statement, _stored(values))
        return int(cursor.rowcount)


def marks(values: Sized) -> str:
    """For an `IN (…)`, which may be empty."""
    return ", ".join(["%s"] * len(values)) or "NULL"


def _stored(values: tuple[object, ...]) -> list[Any]:
    adapt = connection.ops.adapt_datetimefield_value
    return [adapt(value) if isinstance(value, datetime) else value for value in values]
