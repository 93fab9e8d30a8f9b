"""`manage.py arena`: bots play each other. It needs no database."""

import json
import os
import sys
from contextlib import ExitStack
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser
from tqdm import tqdm

from games.bots import LEVELS, YARDSTICKS
from games.bots.arena import Match, Results, play_match
from games.engine import VARIANTS, InvalidSetup, replay_to_json, rules_for

MOST_JOBS = 256


class Command(BaseCommand):
    help = "Play bots against each other, and print the results with 95% intervals."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("variant", help=", ".join(VARIANTS))
        parser.add_argument(
            "--seats",
            required=True,
            help=f"a bot for each seat, separated by commas: {', '.join(LEVELS + YARDSTICKS)}",
        )
        parser.add_argument("--games", type=int, default=100, help="default: 100")
        parser.add_argument("--seed", type=int, default=0, help="default: 0")
        parser.add_argument(
            "--option",
            action="append",
            default=[],
            metavar="NAME=VALUE",
            help="a house rule, such as book=2; may be repeated",
        )
        parser.add_argument("--out", type=Path, metavar="FILE", help="write the games as NDJSON")
        parser.add_argument("--jobs", type=int, default=_cores(), help="default: every core")

    def handle(self, *args: Any, **given: Any) -> None:
        levels = tuple(level.strip().lower() for level in given["seats"].split(","))
        try:
            rules = rules_for(given["variant"], len(levels), dict(map(_option, given["option"])))
            match = Match(rules, levels, given["games"], given["seed"])
        except InvalidSetup as error:
            raise CommandError(str(error)) from None
        if not 1 <= given["jobs"] <= MOST_JOBS:
            raise CommandError(f"The number of jobs must be from 1 to {MOST_JOBS}.")

        results = Results(match)
        try:
            _play(results, given["jobs"], given["out"])
        except OSError as error:
            raise CommandError(f"Cannot write the games: {error}") from None
        except KeyboardInterrupt:
            if results.actions:
                self.stdout.write(results.report())
            raise CommandError(f"Stopped after {len(results.actions)} games.") from None
        self.stdout.write(results.report())


def _play(results: Results, jobs: int, path: Path | None) -> None:
    match = results.match
    with ExitStack() as stack:
        out = stack.enter_context(Path(path).open("w", encoding="utf-8")) if path else None
        # In a log, where the bar cannot be redrawn, it is written seldom.
        pause = 0.1 if sys.stderr.isatty() else 30
        games = tqdm(play_match(match, jobs), total=match.games, unit="game", mininterval=pause)
        for outcome in stack.enter_context(games):
            results.add(outcome)
            if out:
                game = replay_to_json(outcome.replay) | {"bots": match.levels}
                out.write(json.dumps(game) + "\n")


def _option(text: str) -> tuple[str, object]:
    name, equals, value = (part.strip() for part in text.partition("="))
    if not equals:
        raise InvalidSetup(f"An option is written NAME=VALUE, such as book=2, not {text!r}.")
    try:
        return name, json.loads(value.lower())
    except (ValueError, RecursionError):
        return name, value


def _cores() -> int:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(cores or 1, MOST_JOBS)
