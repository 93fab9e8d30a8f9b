"""The entry point of `fishsite` and `manage.py`."""

import os
import sys

from fishsite import __version__


def main() -> None:
    if sys.argv[1:] in (["--version"], ["version"]):
        print(__version__)
        return
    # Imported late: the processes in which bots think import this module again, without Django.
    from django.core.management import execute_from_command_line

    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "fishsite.settings")
    if sys.argv[1:2] == ["serve"]:
        os.environ.setdefault("FISH_COLLECT_STATIC", "true")
    execute_from_command_line()
