"""The real settings, but for slow password hashing and the developer's own data."""

import os
import tempfile

if "FISH_TEST_SERVER" not in os.environ:
    _data_dir = tempfile.TemporaryDirectory(prefix="fish-tests-")
    os.environ["FISH_DATA_DIR"] = _data_dir.name

from fishsite.settings import *  # noqa: F403

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
