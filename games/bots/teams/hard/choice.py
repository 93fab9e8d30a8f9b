"""Choosing `hard`'s move."""

from collections.abc import Sequence
from random import Random
from typing import NamedTuple

import numpy as np

from games.deduction.teams import Indexes, Odds
from games.engine import Action, Event, Pass, View

from ..manners import polite_asks
from ..turn import Guess, Mask, Turn
from .conduct import Conduct
from .features import NEARLY_SURE, describe_asks, describe_claims, describe_sets, describe_table
from .habits import read_habits
from .network import Features, networks
from .outlook import Outlook

_PATIENCE = 50
_POOREST_GUESS = 0.5
_LIKELY_BLUFF = 0.3


def choose_action(view: View, events: Sequence[Event], random: Random) -> Action | None:
    turn = Turn(view, events)
    if view.turn != turn.seat:
        return turn.claim_out_of_turn()
    conduct = Conduct(view.rules, events)
    odds = turn.odds(read_habits(view, conduct))
    if turn.moves.pass_targets:
        return _pass(turn, Outlook(turn, conduct, odds))
    if claim := turn.certain_claim(odds):
        return claim
    if not turn.honest_asks.any():
        return turn.forced_claim(odds)
    if claim := turn.claim_if_stuck(odds, _PATIENCE):
        return claim
    return _best_move(turn, list_options(turn, events, conduct, odds), random)


class Options(NamedTuple):
    """The sensible moves, as the networks see them."""

    asks: Mask
    ask_features: Features
    guesses: list[Guess]
    guess_features: Features


def list_options(turn: Turn, events: Sequence[Event], conduct: Conduct, odds: Odds) -> Options:
    outlook = Outlook(turn, conduct, odds)
    table, by_set = describe_table(turn, outlook), describe_sets(turn, conduct, outlook)

    def in_sets(numbers: Indexes | list[int]) -> Features:
        return {**table, **{name: values[numbers] for name, values in by_set.items()}}

    asks = polite_asks(turn, events, odds.chances, _sensible_asks(turn, outlook))
    sets, cards, targets = np.nonzero(asks)
    ask_features = {**in_sets(sets), **describe_asks(turn, outlook, sets, cards, targets)}
    guesses = [
        guess
        for guess in turn.guesses(odds, _POOREST_GUESS)
        if turn.has_a_secret_in(guess.number) or guess.chance > NEARLY_SURE
    ]
    if not guesses:
        return Options(asks, ask_features, [], {})
    numbers, chances = [guess.number for guess in guesses], [guess.chance for guess in guesses]
    guess_features = {**in_sets(numbers), **describe_claims(np.array(chances))}
    return Options(asks, ask_features, guesses, guess_features)


def _best_move(turn: Turn, options: Options, random: Random) -> Action:
    judges, asks = networks(turn.view.rules.must_hold), options.asks
    worth = np.zeros(asks.shape)
    worth[asks] = judges.ask(options.ask_features, (int(asks.sum()),))[:, 0]
    if options.guesses:
        claim_worth = judges.claim(options.guess_features, (len(options.guesses),))[:, 0]
        if claim_worth.max() > worth[asks].max():
            return options.guesses[int(claim_worth.argmax())].claim
    return turn.best_ask(worth, asks, random)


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
