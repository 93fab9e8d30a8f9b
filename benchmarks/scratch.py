"""The site on a throwaway SQLite database, for benchmarks that fetch pages."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from tempfile import TemporaryDirectory

import django
from django.core.management import call_command


@contextmanager
def scratch_site() -> Iterator[None]:
    """Import models only inside this block: Django is set up on the way in."""
    with TemporaryDirectory() as folder:
        os.environ.update(FISH_DATA_DIR=folder, DATABASE_URL="", REDIS_URL="")
        os.environ["DJANGO_SETTINGS_MODULE"] = "fishsite.settings"
        django.setup()
        call_command("migrate", verbosity=0)
        yield
