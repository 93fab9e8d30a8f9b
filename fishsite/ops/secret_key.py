"""A secret key for sites that were not given one.

It travels in their backups: under another key no session opens, and a guest has nothing else.
"""

import os
import secrets
import sqlite3
from functools import partial
from pathlib import Path

from django.core.files import locks


def stored_secret_key(path: Path) -> str:
    """Return the key kept at `path`, making it on first use, readable by its owner alone."""
    if not path.exists() or not path.stat().st_size:
        with open(path, "a", opener=partial(os.open, mode=0o600)) as file:
            locks.lock(file, locks.LOCK_EX)  # So processes that start together agree.
            if not path.stat().st_size:
                file.write(secrets.token_urlsafe(50))
                file.flush()
                os.fsync(file.fileno())
    return path.read_text().strip()


def is_stored(path: Path, key: str) -> bool:
    """False if the key in use is one that the operator gave."""
    return path.exists() and path.read_text().strip() == key


def replace(path: Path, key: str) -> None:
    draft = path.with_suffix(".new")
    with open(draft, "w", opener=partial(os.open, mode=0o600)) as file:
        file.write(key)
        file.flush()
        os.fsync(file.fileno())
    draft.replace(path)


def pack(backup: sqlite3.Connection, path: Path, key: str) -> None:
    """A key that the operator gave stays wherever they chose to keep it."""
    unpack(backup)  # The site may run on a file that was once a backup.
    if is_stored(path, key):
        with backup:
            backup.execute("CREATE TABLE secret_key AS SELECT ? AS value", [key])


def unpack(backup: sqlite3.Connection) -> str:
    """Takes the key out of a backup. Blank if it holds none."""
    if not backup.execute("SELECT 1 FROM sqlite_master WHERE name = 'secret_key'").fetchall():
        return ""
    [(key,)] = backup.execute("SELECT value FROM secret_key").fetchall()
    backup.execute("DROP TABLE secret_key")
    return str(key)
