"""Keeps a copy of the daily backups at FISH_BACKUP_TO, with rsync."""

import logging
import secrets
import subprocess
from pathlib import Path

from django.conf import settings
from django.utils import timezone

from fishsite.ops import copies

logger = logging.getLogger(__name__)
last_failure = copies.LastFailure("offsite-failure.txt")

# Old backups go there as they do here, but only once the new one has arrived.
_RSYNC = ("rsync", "--dirs", "--times", "--perms", "--delete-after", "--timeout=600")


def copy_backups() -> None:
    if not (settings.BACKUP_TO and copies.DAILY.files()):
        return
    only_daily = (f"--include={Path(copies.DAILY.pattern).name}", "--exclude=*")
    try:
        done = subprocess.run(
            [*_RSYNC, *only_daily, "--", f"{copies.folder()}/", _destination()],
            stdin=subprocess.DEVNULL,
            capture_output=True,
            errors="replace",
            start_new_session=True,  # With no terminal, ssh fails rather than asks.
        )
        if done.returncode:
            raise OSError(done.stderr.strip() or f"rsync stopped with status {done.returncode}.")
    except OSError as error:
        logger.error("The backups could not be copied to FISH_BACKUP_TO: %s", error)
        last_failure.write(error)
    else:
        last_failure.clear()


def _destination() -> str:
    """A folder of this machine's own, or its replacement would start by deleting the backups."""
    note = copies.folder() / "offsite-folder.txt"
    if not (note.exists() and note.stat().st_size):
        note.write_text(f"since-{timezone.now():%Y-%m-%d}-{secrets.token_hex(3)}")
    parent = settings.BACKUP_TO
    return f"{parent}{'' if parent.endswith((':', '/')) else '/'}{note.read_text()}/"
