"""From what `--seats` says to the players themselves."""

import shlex
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path

from games.bots import LEVELS, YARDSTICKS
from games.engine import InvalidSetup, Rules

from .outside import FishLabBot, LineBot, Program, open_package
from .player import Coach, Player, SiteBot

OWN_SEATS = (*LEVELS, *YARDSTICKS, "coach")
SEATS_HELP = f"{', '.join(OWN_SEATS)}, cmd:COMMAND or fishlab:PACKAGE"


def is_outside(name: str) -> bool:
    return name not in OWN_SEATS


def check_seat(name: str, rules: Rules) -> None:
    kind, _, rest = name.partition(":")
    if kind == "cmd" and rest.strip():
        try:
            shlex.split(rest)
        except ValueError as error:
            raise InvalidSetup(f"Cannot read the command {rest!r}: {error}.") from None
    elif kind == "fishlab" and rest:
        usual = rules.must_hold and not rules.bluff and rules.misplaced == "opponents"
        if rules.variant.name != "canadian-fish" or not usual:
            raise InvalidSetup(
                "FishLab's bots play canadian-fish, with the usual must_hold, bluff and misplaced."
            )
    elif is_outside(name):
        raise InvalidSetup(f"There is no bot {name!r}. Choose from {SEATS_HELP}.")


@contextmanager
def seated(
    names: Sequence[str], seed: int, timeout: float, *, off_turn: bool
) -> Iterator[list[Player]]:
    """Each outside seat has a process of its own, for as long as the block lasts."""
    with ExitStack() as stack:
        packages = {
            name: stack.enter_context(open_package(Path(name.partition(":")[2]).expanduser()))
            for name in dict.fromkeys(names)
            if name.startswith("fishlab:")
        }
        players: list[Player] = []
        for seat, name in enumerate(names):
            label = f"{name} in seat {seat}"
            if package := packages.get(name):
                seconds = package.timeout_ms / 1000
                program = Program(label, package.run, seconds, package.folder, package.env)
                players.append(FishLabBot(stack.enter_context(program), package))
            elif is_outside(name):
                program = Program(label, shlex.split(name.removeprefix("cmd:")), timeout)
                players.append(LineBot(stack.enter_context(program), off_turn=off_turn))
            else:
                players.append((Coach if name == "coach" else SiteBot)(name, seed))
        for team in (players[::2], players[1::2]):
            bots = [player for player in team if isinstance(player, FishLabBot)]
            for bot in bots:
                bot.partners = [other for other in bots if other is not bot]
        yield players
