"""A secret key for sites that were not given one."""

import os
import secrets
import tempfile
from contextlib import suppress
from pathlib import Path


def stored_secret_key(path: Path) -> str:
    """Return the key kept at `path`, making it on first use, readable by its owner alone."""
    if not path.exists():
        with tempfile.NamedTemporaryFile("w", dir=path.parent) as draft:
            draft.write(secrets.token_urlsafe(50))
            draft.flush()
            os.fsync(draft.fileno())
            # A link appears whole and never overwrites, so processes that start together agree.
            with suppress(FileExistsError):
                os.link(draft.name, path)
    return path.read_text().strip()
