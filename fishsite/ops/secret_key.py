"""A secret key for sites that were not given one."""

import os
import secrets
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
