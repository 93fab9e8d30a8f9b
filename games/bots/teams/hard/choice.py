"""Choosing `hard`'s move."""

from collections.abc import Sequence
from random import Random

import numpy as np

from games.deduction.teams import Odds
from games.engine import Action, Event, Pass, View

from ..turn import Mask, Turn
from .features import NEARLY_SURE, describe_asks, describe_claims, describe_sets, describe_table
from .habits import read_habits
from .network import networks
from .outlook import Outlook
from .record import Record

_PATIENCE = 50
_POOREST_GUESS = 0.5
_LIKELY_BLUFF = 0.3


def choose_action(view: View, events: Sequence[Event], random: Random) -> Action | None:
    turn = Turn(view, events)
    if view.turn != turn.seat:
        return turn.claim_out_of_turn()
    record = Record(view.rules, events)
    odds = turn.odds(read_habits(view, record))
    if turn.moves.pass_targets:
        return _pass(turn, Outlook(turn, record, odds))
    if claim := turn.certain_claim(odds):
        return claim
    if not turn.honest_asks.any():
        return turn.forced_claim(odds)
    return turn.claim_if_stuck(odds, _PATIENCE) or _best_move(turn, record, odds, random)


def _best_move(turn: Turn, record: Record, odds: Odds, random: Random) -> Action:
    judges, outlook = networks(turn.view.rules.must_hold), Outlook(turn, record, odds)
    table, by_set = describe_table(turn, outlook), describe_sets(turn, record, outlook)

    allowed = _sensible_asks(turn, outlook)
    sets, cards, targets = np.nonzero(allowed)
    features = {name: values[sets] for name, values in by_set.items()}
    asks = {**table, **features, **describe_asks(turn, outlook, sets, cards, targets)}
    worth = np.zeros(allowed.shape)
    worth[allowed] = judges.ask(asks, sets.shape)[:, 0]

    guesses = [
        guess
        for guess in turn.guesses(odds, _POOREST_GUESS)
        if turn.has_a_secret_in(guess.number) or guess.chance > NEARLY_SURE
    ]
    if guesses:
        numbers, chances = [guess.number for guess in guesses], [guess.chance for guess in guesses]
        features = {name: values[numbers] for name, values in by_set.items()}
        described = {**table, **features, **describe_claims(np.array(chances))}
        claim_worth = judges.claim(described, (len(guesses),))[:, 0]
        if claim_worth.max() > worth[allowed].max():
            return guesses[int(claim_worth.argmax())].claim
    return turn.best_ask(worth, allowed, random)


def _sensible_asks(turn: Turn, outlook: Outlook) -> Mask:
    """Asks that may hit, and sure misses that tell the partners of a card that this seat lacks."""
    worth_telling = turn.in_hand.any(axis=1) & ((outlook.owned > 0.5) | (not outlook.can_hit))
    news = worth_telling[:, None] & ~turn.shown & ~outlook.asked_for[:, :, turn.seat]
    # Asking someone back for the card that they wanted gives nothing away, but is only stalling.
    may_hit = outlook.chances > np.where(outlook.asked_for, _LIKELY_BLUFF, 0)
    sensible = turn.honest_asks & (may_hit | news[:, :, None])
    return sensible if sensible.any() else turn.honest_asks


def _pass(turn: Turn, outlook: Outlook) -> Pass:
    threat = (outlook.finish + 0.1 * outlook.loot).sum(axis=0) + 0.01 * np.array(turn.view.counts)
    return turn.pass_by(threat.tolist())
