"""One checked backup a day, of which the newest few are kept."""

import logging
import os
import subprocess
import sys
from pathlib import Path

from django.conf import settings
from django.utils import timezone

from fishsite.ops import copies, offsite
from fishsite.ops.backups import BackupError
from games.common.metrics import BACKED_UP_AT

logger = logging.getLogger(__name__)
last_failure = copies.LastFailure("failure.txt")

CHECK_SECONDS = 3600


def back_up_if_due() -> None:
    """Safe in several processes. An old backup goes only once a newer one has been checked."""
    with copies.taking_turns():
        copies.delete_old()
        if settings.DAILY_BACKUPS < 1:
            return
        todays = copies.folder() / f"daily-{timezone.now():%Y-%m-%d}.sqlite3"
        try:
            if not todays.exists():
                _make_room()
                _back_up(todays)
        except BackupError as error:
            logger.error("The daily backup failed, and is due again in an hour: %s", error)
            last_failure.write(error)
        else:
            last_failure.clear()
            earlier = [file for file in reversed(copies.DAILY.files()) if file != todays]
            for old in earlier[settings.DAILY_BACKUPS - 1 :]:
                old.unlink()
        BACKED_UP_AT.set(max((file.stat().st_mtime for file in copies.DAILY.files()), default=0))
        offsite.copy_backups()


def _make_room() -> None:
    """Fewer backups are better than stale ones, so the oldest give way if that is enough."""
    spare, lacking = copies.DAILY.files()[:-1], copies.bytes_lacking(copies.folder())
    if lacking <= sum(file.stat().st_size for file in spare):
        while lacking > 0:
            lacking -= spare[0].stat().st_size
            spare.pop(0).unlink()
    copies.check_room(copies.folder())


def _back_up(file: Path) -> None:
    """In another process, which ends with this one: copying PostgreSQL's rows would slow pages."""
    reading, writing = os.pipe()
    with os.fdopen(reading) as lifeline, os.fdopen(writing, "w"):
        done = subprocess.run(
            [sys.executable, "-m", "fishsite", "backup", "--while-input-is-open", str(file)],
            cwd=Path(__file__).parents[2],
            env={k: v for k, v in os.environ.items() if k != "PROMETHEUS_MULTIPROC_DIR"},
            stdin=lifeline,
            capture_output=True,
            text=True,
        )
    if done.returncode:
        last_line = done.stderr.strip().rpartition("\n")[2].removeprefix("CommandError: ")
        raise BackupError(last_line or f"It stopped with the status {done.returncode}.")
