"""Fits one set of the `hard` bots' weights, or plays a quick match. See training/README.md."""

import argparse
import json
import sys
from pathlib import Path
from subprocess import CalledProcessError

from tqdm import tqdm

from games.bots.quartets import styles
from games.bots.quartets.appraisal import Traits
from games.bots.teams.hard.network import weights_folder
from games.engine import VARIANTS, InvalidSetup, rules_for

from . import quartets, twin

TEAM_WEIGHTS = {"must-hold": "literature", "ask-freely": "russian-fish"}


def positive(text: str) -> int:
    if not 0 < int(text) < 2**31:
        raise ValueError
    return int(text)


def fit_teams(given: argparse.Namespace) -> None:
    rules = rules_for(TEAM_WEIGHTS[given.command], 6)
    folder = given.to or weights_folder(rules.must_hold)
    for line in twin.run("train", given.seed, rules, given.games, folder, given.rival or folder):
        print(line, end="", flush=True)


def compare_teams(given: argparse.Namespace) -> None:
    rules = rules_for(given.variant, given.players)
    lines = twin.match(rules, given.seats.split(","), given.games, given.seed)
    print(twin.Results(tqdm(lines, total=given.games, unit="game", disable=None)).report())


def fit_quartets(given: argparse.Namespace) -> None:
    name, course = given.command, quartets.COURSES[given.command]
    path = (given.to or styles.FOLDER) / f"{name}.json"
    held = {trait: getattr(styles.style(name), trait) for trait in course.held}
    start = styles.read(path) if path.exists() else Traits(**held)
    path.parent.mkdir(parents=True, exist_ok=True)
    batches = quartets.fit(course, start, given.games, given.seed)
    for weights in tqdm(batches, total=-(-given.games // quartets.BATCH), unit="batch"):
        used = {trait: weight for trait, weight in weights._asdict().items() if weight}
        path.write_text(json.dumps(used, indent=2) + "\n")


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m training", description=__doc__)
    commands = parser.add_subparsers(dest="command", required=True)
    for name in [*TEAM_WEIGHTS, *quartets.COURSES]:
        is_team = name in TEAM_WEIGHTS
        command = commands.add_parser(name)
        command.set_defaults(run=fit_teams if is_team else fit_quartets)
        command.add_argument("--games", type=positive, default=100_000 if is_team else 10_000)
        command.add_argument("--seed", type=positive, default=1)
        command.add_argument(
            "--to",
            type=Path,
            metavar="FOLDER",
            help="carry on from the weights there, or start afresh; default: the bot's own",
        )
        if is_team:
            command.add_argument(
                "--rival",
                type=twin.weights,
                metavar="FOLDER",
                help="the weights to be played most often; default: those that it begins with",
            )
    match = commands.add_parser("match", help="play a team game in the twin")
    match.set_defaults(run=compare_teams)
    match.add_argument("variant", choices=[n for n, v in VARIANTS.items() if v.family == "teams"])
    match.add_argument("seats", help="levels or folders of weights, repeated round the table")
    match.add_argument("--players", type=positive, default=6)
    match.add_argument("--games", type=positive, default=10_000)
    match.add_argument("--seed", type=positive, default=1)
    given = parser.parse_args()
    try:
        given.run(given)
    except (ValueError, InvalidSetup) as error:
        parser.error(str(error))
    except (OSError, CalledProcessError) as error:
        sys.exit(f"That failed: {error}\nThe team games need g++ 12 or later.")


if __name__ == "__main__":
    main()
