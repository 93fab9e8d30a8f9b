"""The entry point of `fishsite` and `manage.py`."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from tempfile import TemporaryDirectory

from fishsite import __version__


def main() -> None:
    if sys.argv[1:] in (["--version"], ["version"]):
        print(__version__)
        return
    # Imported late: the processes in which bots think import this module again, without Django.
    from django.core.management import execute_from_command_line

    with environment():
        execute_from_command_line()


@contextmanager
def environment() -> Iterator[None]:
    """What must be set before the settings, NumPy and the Prometheus client are imported."""
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "fishsite.settings")
    if sys.argv[1:2] != ["serve"]:
        yield
        return
    os.environ.setdefault("FISH_COLLECT_STATIC", "true")
    os.environ["OPENBLAS_NUM_THREADS"] = "1"
    with TemporaryDirectory(prefix="fish-") as folder:
        os.environ["FISH_RUN_DIR"] = os.environ["PROMETHEUS_MULTIPROC_DIR"] = folder
        yield
