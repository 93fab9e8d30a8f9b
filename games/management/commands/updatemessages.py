"""`make messages`: Django's two commands for catalogues, with output that only edits change."""

import re
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, call_command
from django.core.management.commands import makemessages
from django.utils.translation import to_locale

from games import art

NOT_SOURCE = ["benchmarks", "data", "deploy", "dist", "docs", "node_modules", "tests", "training"]
# Dates, and the blanks that xgettext leaves in a new catalogue's header.
NOISE = re.compile(
    r'\A# SOME DESCRIPTIVE TITLE(?s:.*?)#, fuzzy\n|^"(?:POT-Creation-Date|PO-Revision-Date'
    r"|Project-Id-Version|Report-Msgid-Bugs-To|Last-Translator|Language-Team):.*\n",
    re.MULTILINE,
)


class Extract(makemessages.Command):
    # A guess from a similar sentence is too easily taken for a translation.
    msgmerge_options = [*makemessages.Command.msgmerge_options, "--no-fuzzy-matching"]


class Command(BaseCommand):
    help = "Brings the .po files up to date with the source, and compiles them. Needs GNU gettext."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("languages", nargs="*", help="all of LANGUAGES, if none is named")

    def handle(self, *args: Any, languages: list[str], **options: Any) -> None:
        offered = [code for code, _ in settings.LANGUAGES if code != settings.LANGUAGE_CODE]
        locales = [to_locale(code) for code in languages or offered]
        common = {"locale": locales, "ignore_patterns": NOT_SOURCE, "verbosity": 0}
        for domain in ("django", "djangojs"):
            layout = {"add_location": "file", "no_wrap": True, "no_obsolete": True}
            call_command(Extract(), domain=domain, **layout, **common)
        for locale in locales:
            for path in Path(settings.LOCALE_PATHS[0], locale).rglob("*.po"):
                text = NOISE.sub("", path.read_text("utf-8"))
                path.write_text(text.replace('"Language: \\n', f'"Language: {locale}\\n'), "utf-8")
        call_command("compilemessages", **common | {"ignore_patterns": [".*", *NOT_SOURCE]})
        art.redraw()  # Some messages are printed on the cards.
