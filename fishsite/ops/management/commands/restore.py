import sqlite3
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError
from django.db import DatabaseError, OperationalError, connection

from fishsite.ops import backups, copies, secret_key


class Command(BaseCommand):
    help = "Replace the whole site with a backup, after saving what it holds now."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        if not file.is_file():
            raise CommandError(f"There is no file {file}.")
        try:
            with backups.checked_copy(file) as copy:
                self.save_what_is_there()
                key = backups.replace_site_with(copy)
        except (backups.BackupError, DatabaseError, sqlite3.Error, OSError) as error:
            raise CommandError(f"Nothing was restored. {error}") from error
        self.stdout.write(f"Restored {file}.")
        if key and key != settings.SECRET_KEY:
            self.restore_key(key)
        copies.delete_old()

    def restore_key(self, key: str) -> None:
        in_use = secret_key.is_stored(settings.SECRET_KEY_FILE, settings.SECRET_KEY)
        secret_key.replace(settings.SECRET_KEY_FILE, key)
        step = "Restart the site" if in_use else "Unset SECRET_KEY and restart the site"
        self.stdout.write(f"The backup has another secret key. {step}, or everyone is logged out.")

    def save_what_is_there(self) -> None:
        saved = copies.name_before_restore()
        try:
            if not backups.has_site():
                return
        except DatabaseError as error:
            if connection.vendor != "sqlite" or isinstance(error, OperationalError):
                raise
            backups.set_aside_damaged_file(saved)
            self.stdout.write("The database was damaged. Restart the site if it is running.")
        else:
            copies.check_room(saved.parent)
            backups.back_up(saved, even_if_damaged=True)
        self.stdout.write(f"What the site held until now is in {saved}.")
