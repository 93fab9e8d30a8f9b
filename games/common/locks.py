"""Locks that are wider than a row."""

from django.db import connection

_ADVISORY_LOCK = int.from_bytes(b"ratings")


def lock_ratings() -> None:
    """Be the only writer of ratings until this transaction ends.

    One lock for all, unlike row locks, covers ratings that have no row yet and cannot be taken in
    two orders. SQLite needs none: its transactions already take turns.
    """
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_advisory_xact_lock(%s)", [_ADVISORY_LOCK])
