"""Plain SQL, for the few queries that every move or socket makes, and those of very many rows.

The ORM takes ten times as long over one of these as the database takes to answer it.
"""

from collections.abc import Iterable, Sized
from datetime import datetime
from typing import Any

from django.db import connection
from django.db.models import QuerySet, TextField
from django.db.models.functions import Cast


def rows(query: str, *values: object) -> list[Any]:
    """SQLite gives times in UTC, without a zone."""
    with connection.cursor() as cursor:
        cursor.execute(query, stored(values))
        return list(cursor.fetchall())


def unconverted(query: QuerySet[Any, Any]) -> list[Any]:
    """The rows of a `values_list`, as `rows` gives them. JSON stays text."""
    text, values = query.query.sql_with_params()
    return rows(text, *values)


def as_text(field: str) -> Cast:
    """A time as "2030-12-31 23:59:59.5" in UTC, to spare parsing thousands. It sorts as the time.

    The fraction may be missing, and PostgreSQL adds "+00".
    """
    return Cast(field, TextField())


def change(statement: str, *values: object) -> int:
    """Returns how many rows it changed."""
    with connection.cursor() as cursor:
        cursor.execute(statement, stored(values))
        return int(cursor.rowcount)


def marks(values: Sized) -> str:
    """For an `IN (…)`, which may be empty."""
    return ", ".join(["%s"] * len(values)) or "NULL"


def stored(values: Iterable[object]) -> list[Any]:
    adapt = connection.ops.adapt_datetimefield_value
    return [adapt(value) if isinstance(value, datetime) else value for value in values]
