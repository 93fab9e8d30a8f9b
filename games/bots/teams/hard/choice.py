"""Choosing `hard`'s move."""

from collections.abc import Sequence
from random import Random
from typing import NamedTuple

import numpy as np

from games.deduction.teams import Floats, Indexes, Odds
from games.engine import Action, Ask, Claim, Event, Pass, View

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
    if move := plain_move(turn, conduct, odds):
        return move
    return _best_move(turn, list_options(turn, events, conduct, odds), random)


def plain_move(turn: Turn, conduct: Conduct, odds: Odds) -> Pass | Claim | None:
    """The move of the seat on turn, where there is nothing to weigh."""
    if turn.moves.pass_targets:
        return _pass(turn, Outlook(turn, conduct, odds))
    if claim := turn.certain_claim(odds):
        return claim
    if not turn.honest_asks.any():
        return turn.forced_claim(odds)
    return turn.claim_if_stuck(odds, _PATIENCE)


def score_moves(turn: Turn, conduct: Conduct, odds: Odds) -> dict[Ask | Claim, float]:
    """The sensible moves on their merits: with no past moves, manners rule none of them out."""
    if not turn.honest_asks.any():
        return {}
    options, cards = list_options(turn, (), conduct, odds), turn.view.rules.deck.cards
    squares = (divmod(at, turn.view.rules.seats) for at in np.flatnonzero(options.asks).tolist())
    moves: list[Ask | Claim] = [Ask(turn.seat, seat, card=cards[card]) for card, seat in squares]
    moves += [guess.claim for guess in options.guesses]
    return dict(zip(moves, np.concatenate(_scores(turn, options)).tolist(), strict=True))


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


def _scores(turn: Turn, options: Options) -> tuple[Floats, Floats]:
    """Of the asks, and of the guesses."""
    judges, guesses = networks(turn.view.rules.must_hold), len(options.guesses)
    asks = judges.ask(options.ask_features, (int(options.asks.sum()),))[:, 0]
    return asks, judges.claim(options.guess_features, (guesses,))[:, 0] if guesses else np.zeros(0)


def _best_move(turn: Turn, options: Options, random: Random) -> Action:
    asks, guesses = _scores(turn, options)
    if options.guesses and guesses.max() > asks.max():
        return options.guesses[int(guesses.argmax())].claim
    worth = np.zeros(options.asks.shape)
    worth[options.asks] = asks
    return turn.best_ask(worth, options.asks, random)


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
