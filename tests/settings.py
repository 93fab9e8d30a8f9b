"""The real settings, but for slow password hashing and the developer's own data."""

import json
import os
import tempfile

if "FISH_TEST_SERVER" not in os.environ:
    _data_dir = tempfile.TemporaryDirectory(prefix="fish-tests-")
    os.environ["FISH_DATA_DIR"] = _data_dir.name

from fishsite.settings import *  # noqa: F403
from fishsite.settings import DATA_DIR, DATABASES

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]

if DATABASES["default"]["ENGINE"].endswith("sqlite3"):
    # A file, so that threads and servers can share it with the test.
    DATABASES["default"]["TEST"] = {"NAME": str(DATA_DIR / "test.sqlite3")}

globals().update(json.loads(os.environ.get("FISH_TEST_SERVER", "{}")))
