"""Two fixed players to measure the levels against. Both claim only when certain or forced."""

from collections.abc import Sequence
from random import Random

from games.deduction.teams import Odds
from games.engine import Action, Event, Pass, View

from .turn import Turn


def choose_action(name: str, view: View, events: Sequence[Event], random: Random) -> Action | None:
    turn = Turn(view, events)
    if view.turn != turn.seat:
        return turn.claim_out_of_turn()
    if turn.moves.pass_targets:
        return Pass(turn.seat, random.choice(turn.moves.pass_targets))
    odds = Odds(view, turn.clues)
    if claim := turn.certain_claim(odds):
        return claim
    if not turn.moves.wanted:
        return turn.forced_claim(odds)
    if name == "random":
        return turn.best_ask(1, turn.legal_asks, random)
    # A sure card needs no counting.
    sure = turn.legal_asks & odds.possible & (odds.possible.sum(axis=2, keepdims=True) == 1)
    return turn.best_ask(sure if sure.any() else odds.chances, turn.legal_asks, random)
