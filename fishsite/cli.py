"""The entry point of `fishsite` and `manage.py`."""

import os


def main() -> None:
    # Imported late: the processes in which bots think import this module again, without Django.
    from django.core.management import execute_from_command_line

    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "fishsite.settings")
    execute_from_command_line()
