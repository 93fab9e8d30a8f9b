"""Compresses each review, and gives those of versions 1 and 2 every field of version 3.

Each batch is a transaction of its own, so a run that is cut off carries on where it stopped.
"""

from contextlib import suppress
from typing import Any

from django.db import OperationalError, migrations, transaction

BATCH = 100


def with_every_field(stored: dict[str, Any]) -> dict[str, Any]:
    """Version 1 read no habits, judged no choices, had no chart, and kept its remarks as text."""
    seats = [player["seat"] for player in stored["players"]]

    def move(old: dict[str, Any]) -> dict[str, Any]:
        unjudged = {"likely": old["chance"], "better": None, "cost": 0, "win_chance": None}
        remarks = [
            {"says": [{"code": "quoted", "text": remark["text"]}], "reveals": seats} | remark
            for remark in old["remarks"]
        ]
        return unjudged | old | {"remarks": remarks}

    players = [
        {"accuracy": None, "likely_hits": old["expected_hits"]} | old for old in stored["players"]
    ]
    moves = [move(old) for old in stored["moves"]]
    return {"win_chance": None, **stored, "moves": moves, "players": players}


def move_column(apps: Any, connection: Any, source: str, destination: str) -> None:
    reviews = apps.get_model("games", "Review").objects.using(connection.alias)
    due = reviews.filter(**{f"{source}__isnull": False}).order_by("pk")
    last = ""
    while batch := list(due.filter(pk__gt=last)[:BATCH]):
        with transaction.atomic(connection.alias):
            for review in batch:
                stored = getattr(review, source)
                whole = with_every_field(stored) if review.version < 3 else stored
                setattr(review, destination, whole)
                setattr(review, source, None)
                review.save(update_fields=[source, destination])
        last = batch[-1].pk


def compress(apps: Any, schema_editor: Any) -> None:
    connection = schema_editor.connection
    move_column(apps, connection, "plain", "data")
    if connection.vendor == "sqlite":
        # Backups copy free pages too. With no room for this, new games fill those pages instead.
        with suppress(OperationalError), connection.cursor() as cursor:
            cursor.execute("VACUUM")


def expand(apps: Any, schema_editor: Any) -> None:
    move_column(apps, schema_editor.connection, "data", "plain")


class Migration(migrations.Migration):
    atomic = False
    dependencies = (("games", "0019_reviews_column"),)

    operations = (migrations.RunPython(compress, expand),)
