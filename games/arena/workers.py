"""Playing a match in one process or several."""

import atexit
import signal
import sys
from collections.abc import Generator
from contextlib import ExitStack
from multiprocessing import get_context

from .match import Match, Outcome
from .player import Player

_players: list[Player] = []  # A worker's, from its first game on.


def play_match(match: Match, jobs: int = 1) -> Generator[Outcome, None, None]:
    """The games in order, the same for any number of processes."""
    jobs = min(jobs, match.games)
    if jobs == 1:
        with match.seated() as players:
            yield from (match.play(number, players) for number in range(match.games))
        return
    with get_context("spawn").Pool(jobs, _set_up_worker) as pool:
        yield from pool.imap(_play, ((match, number) for number in range(match.games)))
        pool.close()
        pool.join()


def _set_up_worker() -> None:
    # Ctrl-C is the parent's to handle: it ends the workers, and they their programs.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, lambda *_: sys.exit())


def _play(game: tuple[Match, int]) -> Outcome:
    match, number = game
    if not _players:
        stack = ExitStack()
        atexit.register(_send_home, stack)
        _players.extend(stack.enter_context(match.seated()))
    return match.play(number, _players)


def _send_home(stack: ExitStack) -> None:
    signal.signal(signal.SIGTERM, signal.SIG_IGN)
    stack.close()
