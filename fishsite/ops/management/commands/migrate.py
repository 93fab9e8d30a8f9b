import sqlite3
from typing import Any

from django.core.management import CommandError, CommandParser
from django.core.management.commands import migrate
from django.db import DatabaseError
from django.db.models.signals import pre_migrate

from fishsite.ops import backups, copies


class Command(migrate.Command):
    help = "Save a copy of the database if it needs migrating, and then migrate it."

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        parser.add_argument(
            "--no-backup", action="store_false", dest="backup", help="Take no copy first."
        )

    def handle(self, *args: Any, **options: Any) -> None:
        if options["backup"]:
            pre_migrate.connect(self.save_copy)
        try:
            super().handle(*args, **options)
        finally:
            pre_migrate.disconnect(self.save_copy)

    def save_copy(self, plan: list[object], **_: object) -> None:
        pre_migrate.disconnect(self.save_copy)  # It is sent for each app.
        if not (plan and backups.has_site()):
            return
        try:
            saved = copies.save_before_migration()
        except (backups.BackupError, DatabaseError, sqlite3.Error, OSError) as error:
            raise CommandError(
                f"Nothing was migrated, as no copy could be saved first. {error} "
                "If you have a backup of your own, run `migrate --no-backup`."
            ) from error
        self.stdout.write(f"The database as it was before migrating is in {saved}.")
