"""Locks that are wider than a row."""

from django.db import connection


def lock_ratings() -> None:
    """Be the only writer of ratings until this transaction ends.

    One lock for all, unlike row locks, covers ratings that have no row yet and cannot be taken in
    two orders. SQLite needs none: its transactions already take turns.
    """
    _lock(b"ratings")


def lock_queue() -> None:
    """Be the only one to change the queue until this transaction ends. Take it before any table."""
    _lock(b"queue")


def lock_deals() -> None:
    """Be the only one to deal to people, so that two tables cannot both find one person free.

    Take it after any table's lock, and before that of the ratings.
    """
    _lock(b"deals")


def _lock(name: bytes) -> None:
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_advisory_xact_lock(%s)", [int.from_bytes(name)])
