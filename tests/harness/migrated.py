"""An empty SQLite database that is migrated once, and copied by every run until that changes."""

import inspect
import os
import subprocess
from hashlib import sha256
from tempfile import TemporaryDirectory

from django.core.files import locks
from django.db.migrations.loader import MigrationLoader

from tests.harness.server import MANAGE


def migrated_database(folder):
    migrations = sorted(MigrationLoader(None).disk_migrations.items())
    source = [(name, inspect.getsource(inspect.getmodule(each))) for name, each in migrations]
    file = folder / f"{sha256(repr(source).encode()).hexdigest()}.sqlite3"
    with (folder / "lock").open("w") as lock:
        locks.lock(lock, locks.LOCK_EX)
        if not file.exists():
            for outdated in folder.glob("*.sqlite3"):
                outdated.unlink()
            with TemporaryDirectory(dir=folder) as data:
                env = os.environ | {"FISH_DATA_DIR": data, "DATABASE_URL": "", "REDIS_URL": ""}
                subprocess.run([*MANAGE, "migrate", "--verbosity=0"], env=env, check=True)
                (folder / data / "fish.sqlite3").rename(file)
    return file
