from itertools import product
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from games.engine import VARIANTS
from games.models import Pool
from games.ratings.recount import rebuild


class Command(BaseCommand):
    help = "Work every rating out again from the stored games. Safe while the site is running."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "--check", action="store_true", help="Change nothing; exit 1 if anything differs."
        )

    def handle(self, *args: Any, check: bool, **options: Any) -> None:
        differs = False
        for variant, pool in product(VARIANTS, Pool.values):
            tally = rebuild(variant, pool, write=not check)
            verdict = "all as stored"
            if tally.wrong_games or tally.wrong_ratings:
                differs = True
                verb = "differ" if check else "corrected"
                verdict = f"{verb}: games {tally.wrong_games}, ratings {tally.wrong_ratings}"
            self.stdout.write(
                f"{variant}, {pool}: games {tally.games}, ratings {tally.ratings}; {verdict}"
            )
        if check and differs:
            raise CommandError("The ratings differ from the games. Run this without --check.")
