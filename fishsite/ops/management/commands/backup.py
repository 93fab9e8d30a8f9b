import os
import signal
import sqlite3
import threading
from argparse import SUPPRESS, ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError
from django.db import DatabaseError

from fishsite.ops.backups import BackupError, back_up


class Command(BaseCommand):
    help = "Write the whole site to one new file. The site can keep running."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument("--while-input-is-open", action="store_true", help=SUPPRESS)

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        if options["while_input_is_open"]:
            signal.signal(signal.SIGINT, signal.default_int_handler)
            threading.Thread(target=_interrupt_when_input_ends, daemon=True).start()
        if not file.parent.is_dir():
            raise CommandError(f"There is no folder {file.parent}.")
        try:
            back_up(file)
        except (BackupError, DatabaseError, sqlite3.Error, OSError) as error:
            raise CommandError(f"No backup was made. {error}") from error
        self.stdout.write(f"Backed up to {file}.")


def _interrupt_when_input_ends() -> None:
    """The site that asked for this backup has ended. An interrupt deletes the draft."""
    os.read(0, 1)
    signal.raise_signal(signal.SIGINT)
