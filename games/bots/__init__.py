"""Players that see only their own seat's view.

`events` is always everything that the seat has seen, from the deal on. The answer depends on the
arguments alone, so any process can be asked for any move.
"""

from collections.abc import Sequence
from random import Random

from games.engine import Action, Claim, Event, Pass, View, legal_asks, legal_moves

from . import quartets, teams
from .ratings import bot_rating

__all__ = ["LEVELS", "YARDSTICKS", "bot_rating", "choose_action", "fallback_action", "safe_action"]

LEVELS = ("easy", "medium", "hard")
# Fixed players to measure the levels against, in the arena only.
YARDSTICKS = ("random", "likeliest", "stranger")


def choose_action(level: str, view: View, events: Sequence[Event], random: Random) -> Action | None:
    """Always an action on turn. Out of turn, a claim where the rules allow one, or None."""
    if level not in LEVELS + YARDSTICKS:
        raise ValueError(f"There is no bot level {level!r}.")
    if view.finished or view.seat is None:
        return None
    if view.rules.teams:
        return teams.choose_action(level, view, events, random)
    return quartets.choose_action(level, view, events, random) if view.seat == view.turn else None


def safe_action(view: View, events: Sequence[Event], random: Random) -> Action:
    """What is played for someone whose time runs out. It claims only when certain or forced."""
    if view.rules.teams:
        return teams.safe_action(view, events, random)
    return quartets.safe_action(view, events, random)


def fallback_action(view: View, random: Random) -> Action:
    """A legal move for the seat on turn that needs no deduction, for when a bot fails."""
    seat, moves = view.seat, legal_moves(view)
    if seat is None or seat != view.turn:
        raise ValueError("Only the seat on turn has to move.")
    if moves.pass_targets:
        return Pass(seat, random.choice(moves.pass_targets))
    sets = [view.rules.deck.groups[group].cards for group in moves.claim_groups]
    fullest = max(sets, key=lambda cards: len(set(cards).intersection(view.hand)), default=())
    if moves.wanted and not (fullest and set(fullest).issubset(view.hand)):
        asks = legal_asks(view)
        return random.choice([ask for ask in asks if ask.wanted not in view.hand] or asks)
    partners = [other for other in moves.claim_seats if other != seat and view.counts[other]]
    guess = {c: seat if c in view.hand else random.choice(partners or [seat]) for c in fullest}
    return Claim.of(seat, guess)
