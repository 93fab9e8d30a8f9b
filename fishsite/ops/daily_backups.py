"""One checked backup a day, of which the newest few are kept."""

import logging
import shutil
import subprocess
import sys
from pathlib import Path

from django.conf import settings
from django.core.files import locks
from django.utils import timezone

from games.common.metrics import BACKED_UP_AT

logger = logging.getLogger(__name__)

CHECK_SECONDS = 3600
_NAMES = "daily-????-??-??.sqlite3"


def back_up_if_due() -> None:
    """Safe in several processes. An old backup goes only once a newer one has been checked."""
    if settings.DAILY_BACKUPS < 1:
        return
    folder: Path = settings.DATA_DIR / "backups"
    folder.mkdir(mode=0o700, exist_ok=True)
    todays = folder / f"daily-{timezone.now():%Y-%m-%d}.sqlite3"
    with (folder / ".lock").open("w") as lock:
        locks.lock(lock, locks.LOCK_EX)
        for draft in folder.glob("tmp*/draft.sqlite3"):  # Left by a process that was killed.
            shutil.rmtree(draft.parent)
        if todays.exists() or _back_up(todays):
            earlier = sorted(set(folder.glob(_NAMES)) - {todays}, reverse=True)
            for old in earlier[settings.DAILY_BACKUPS - 1 :]:
                old.unlink()
        BACKED_UP_AT.set(max((file.stat().st_mtime for file in folder.glob(_NAMES)), default=0))


def _back_up(file: Path) -> bool:
    """In another process: copying PostgreSQL's rows here would slow every move."""
    done = subprocess.run(
        [sys.executable, "-m", "fishsite", "backup", str(file)],
        cwd=Path(__file__).parents[2],
        capture_output=True,
        text=True,
    )
    if done.returncode:
        logger.error("The daily backup failed, and is due again in an hour: %s", done.stderr)
    return not done.returncode
