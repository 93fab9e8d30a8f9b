"""Fits one set of the `hard` bots' weights, or compares two. See training/README.md."""

import argparse
import json
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from tqdm import tqdm

from games.bots.quartets import styles
from games.bots.quartets.appraisal import Traits
from games.bots.teams.hard.network import weights_folder
from games.engine import VARIANTS, Rules, rules_for

from . import quartets, twin

TEAM_WEIGHTS = {"must-hold": "literature", "ask-freely": "russian-fish"}


def positive(text: str) -> int:
    if not 0 < int(text) < 2**31:
        raise ValueError
    return int(text)


def fit_teams(given: argparse.Namespace) -> None:
    rules = rules_for(TEAM_WEIGHTS[given.command], 6)
    run_twin("train", given.seed, rules, given.games, given.to or weights_folder(rules.must_hold))


def compare_teams(given: argparse.Namespace) -> None:
    rules = rules_for(given.variant, 6)
    folders = given.ours or weights_folder(rules.must_hold), given.rival
    for folder in folders:
        if not (folder / "ask.txt").is_file():
            sys.exit(f"There are no weights in {folder}.")
    run_twin("match", given.seed, rules, given.games, int(given.strangers), *folders)


def run_twin(name: str, seed: int, rules: Rules, *rest: object) -> None:
    with TemporaryDirectory() as folder:
        try:
            subprocess.run(
                twin.command(twin.build(Path(folder)), name, seed, rules, *rest), check=True
            )
        except (OSError, subprocess.CalledProcessError) as error:
            sys.exit(f"The twin, which needs g++ 12 or later, failed: {error}")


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
    match = commands.add_parser("match", help="compare two sets of team weights in the twin")
    match.set_defaults(run=compare_teams)
    match.add_argument("variant", choices=[n for n, v in VARIANTS.items() if v.family == "teams"])
    match.add_argument("rival", type=Path, help="a folder of weights")
    match.add_argument("--ours", type=Path, metavar="FOLDER", help="default: the bot's own")
    match.add_argument("--strangers", action="store_true", help="seat one on each side")
    match.add_argument("--games", type=positive, default=10_000)
    match.add_argument("--seed", type=positive, default=1)
    given = parser.parse_args()
    given.run(given)


if __name__ == "__main__":
    main()
