"""`manage.py arena`: bots play each other. It needs no database."""

import csv
import json
import os
import signal
import sys
from contextlib import ExitStack, closing
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser
from tqdm import tqdm

from games.arena import SEATS_HELP, USUAL_TIMEOUT, Match, ProgramFailed, Results, play_match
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
            help=f"a bot for each seat, separated by commas: {SEATS_HELP}",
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
        parser.add_argument(
            "--timeout",
            type=float,
            default=USUAL_TIMEOUT,
            metavar="SECONDS",
            help=f"how long a cmd: seat may take to answer; default: {USUAL_TIMEOUT}",
        )
        parser.add_argument(
            "--off-turn",
            action="store_true",
            help="offer cmd: seats their claims out of turn, which they must then answer",
        )

    def handle(self, *args: Any, **given: Any) -> None:
        try:
            levels = _seats(given["seats"])
            rules = rules_for(given["variant"], len(levels), dict(map(_option, given["option"])))
            match = Match(
                rules, levels, given["games"], given["seed"], given["timeout"], given["off_turn"]
            )
        except InvalidSetup as error:
            raise CommandError(str(error)) from None
        if not 1 <= given["jobs"] <= MOST_JOBS:
            raise CommandError(f"The number of jobs must be from 1 to {MOST_JOBS}.")

        results = Results(match)
        try:
            _play(results, given["jobs"], given["out"])
        except ProgramFailed as failure:
            raise CommandError(str(failure)) from None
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
        # However the run ends, the programs in its seats are ended too.
        usual = signal.signal(signal.SIGTERM, signal.default_int_handler)
        stack.callback(signal.signal, signal.SIGTERM, usual)
        outcomes = stack.enter_context(closing(play_match(match, jobs)))
        games = tqdm(outcomes, total=match.games, unit="game", mininterval=pause)
        for outcome in stack.enter_context(games):
            results.add(outcome)
            if out:
                game = replay_to_json(outcome.replay) | {"bots": match.levels}
                out.write(json.dumps(game) + "\n")


def _seats(text: str) -> tuple[str, ...]:
    """A seat with a comma in it goes in double quotes."""
    try:
        [names] = csv.reader([text], skipinitialspace=True)
    except csv.Error as error:
        raise InvalidSetup(f"Cannot read the seats: {error}") from None
    parts = (name.strip().partition(":") for name in names)
    return tuple(kind.lower() + colon + rest for kind, colon, rest in parts)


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
