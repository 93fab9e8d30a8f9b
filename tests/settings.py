"""The real settings, but for slow password hashing and the developer's own data."""

import json
import os
import sys
import tempfile

from tests.harness.waiting import free_port

# Not in the servers and commands that tests start: those are told what to use.
if "pytest" in sys.modules:
    _data_dir = tempfile.TemporaryDirectory(prefix="fish-tests-")
    os.environ.update(FISH_DATA_DIR=_data_dir.name, DATABASE_URL="", REDIS_URL="", EMAIL_URL="")
    if os.environ.get("FISH_TEST_CLUSTER"):
        # conftest.py starts both. Each xdist worker has its own pair, so tests may restart them.
        os.environ["DATABASE_URL"] = f"postgres://fish@127.0.0.1:{free_port()}/postgres"
        os.environ["REDIS_URL"] = f"redis://127.0.0.1:{free_port()}"

from fishsite.settings import *  # noqa: F403
from fishsite.settings import COLLECT_STATIC, DATA_DIR, DATABASES

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]

if not COLLECT_STATIC:
    WHITENOISE_MAX_AGE = 3600  # Or each page of a browser test fetches every module again.

if DATABASES["default"]["ENGINE"].endswith("sqlite3"):
    # A file, so that threads and servers can share it with the test.
    DATABASES["default"]["TEST"] = {"NAME": str(DATA_DIR / "test.sqlite3")}

globals().update(json.loads(os.environ.get("FISH_TEST_SETTINGS", "{}")))
