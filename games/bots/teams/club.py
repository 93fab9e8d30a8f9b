"""`easy` and `medium`: they play by rules of thumb, and follow only some of the sets.

People are narrow rather than forgetful, and so are these. Bots that forget old asks in every set
never learn enough to claim one.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from random import Random

import numpy as np

from games.deduction.teams import SET_SIZE, Floats, Leanings, Odds
from games.engine import Action, Ask, Asked, Claimed, Event, View

from .turn import Turn

# The last few asks are remembered whatever their set.
_FRESH_ASKS = 3
# So many cards of a set changing hands with no claim is a tug of war.
_TUG_OF_WAR = 8


@dataclass(frozen=True)
class Style:
    sets_followed: int
    reads_habits: bool
    whim: float  # how much chance enters the choice between two sensible asks
    nerve: float  # the chance of being right at which it claims on a guess
    patience: int  # asks with no claim before it settles for less


STYLES = {
    "easy": Style(sets_followed=2, reads_habits=False, whim=0.6, nerve=0.7, patience=20),
    "medium": Style(sets_followed=5, reads_habits=True, whim=0.1, nerve=0.9, patience=30),
}


def choose_action(
    style: Style, view: View, events: Sequence[Event], random: Random
) -> Action | None:
    followed = _followed_sets(view, events, style.sets_followed)
    group_of, asks = view.rules.deck.group_of, [e for e in events if isinstance(e, Asked)]
    heard = [ask for ask in asks[:-_FRESH_ASKS] if group_of[ask.wanted] in followed]
    heard += asks[-_FRESH_ASKS:]
    turn = Turn(view, heard)
    if view.turn != turn.seat:
        return turn.claim_out_of_turn()
    if turn.moves.pass_targets:
        return turn.pass_by(view.counts)
    odds = turn.odds(_plain_habits(view, heard) if style.reads_habits else None)
    if claim := turn.certain_claim(odds):
        return claim
    if not turn.honest_asks.any():
        return turn.forced_claim(odds)
    # Where anyone may ask in any set, a set that is left unclaimed can be stolen.
    nerve = style.nerve if view.rules.must_hold else style.nerve - 0.2
    for number, claim, _ in turn.guesses(odds, nerve):
        if turn.has_a_secret_in(number):
            return claim
    in_mind = np.array([group.id in followed for group in odds.groups])
    whims = np.array([style.whim * random.random() for _ in range(in_mind.size * SET_SIZE)])
    leaning = whims.reshape(-1, SET_SIZE, 1) + 0.7 * in_mind[:, None, None]
    return turn.claim_if_stuck(odds, style.patience) or _ask(turn, odds, events, leaning, random)


def safe_action(view: View, events: Sequence[Event], random: Random) -> Action:
    """`medium`'s rules of thumb, with every set followed and no guess that it can avoid."""
    turn = Turn(view, events)
    if turn.moves.pass_targets:
        return turn.pass_by(view.counts)
    odds = turn.odds(_plain_habits(view, [e for e in events if isinstance(e, Asked)]))
    if claim := turn.certain_claim(odds):
        return claim
    if not turn.honest_asks.any():
        return turn.forced_claim(odds)
    return _ask(turn, odds, events, np.zeros(1), random)


def _followed_sets(view: View, events: Sequence[Event], count: int) -> set[str]:
    """The sets that it holds most of, or has held, and those in which cards keep moving."""
    group_of = view.rules.deck.group_of
    interest: Counter[str] = Counter(4 * [group_of[card] for card in view.hand])
    moved = [event for event in events if isinstance(event, Asked) and event.cards]
    lost = {ask.wanted for ask in moved if ask.target == view.seat}.difference(view.hand)
    if not view.rules.must_hold:
        interest.update(3 * [group_of[card] for card in lost])
        interest.update(group_of[card] for card in dict.fromkeys(ask.wanted for ask in moved))
    claimed = {book.group for book in view.books}
    in_play = [group for group in view.rules.deck.groups if group not in claimed]
    return set(sorted(in_play, key=lambda group: -interest[group])[:count])


def _plain_habits(view: View, asks: Sequence[Asked]) -> Leanings:
    """People mostly ask in sets that they hold, and seldom for a card that they have."""
    deck, seats = view.rules.deck, view.rules.seats
    cards = np.ones((len(deck.cards), seats))
    counts = np.ones((len(deck.groups), seats, SET_SIZE + 1))
    moved: set[str] = set()
    involved: set[tuple[int, int]] = set()
    for ask in asks:
        position = deck.position[ask.wanted]
        number = position // SET_SIZE
        if ask.wanted not in moved:
            cards[position, ask.seat] = 0.05
            if (number, ask.seat) not in involved:
                counts[number, ask.seat, 0] = 0.3
        if ask.cards:
            moved.add(ask.wanted)
            involved.add((number, ask.target))
            counts[number, ask.target, 0] = 1
    return Leanings(cards.reshape(-1, SET_SIZE, seats), counts)


def _ask(turn: Turn, odds: Odds, events: Sequence[Event], leaning: Floats, random: Random) -> Ask:
    """A likely card, in a set that the team has much of."""
    chances = odds.chances
    share = chances[:, :, turn.ours].sum(axis=2).mean(axis=1) + 0.3 * turn.in_hand.mean(axis=1)
    if (hopeful := turn.honest_asks & odds.possible).any():
        worth = chances + share[:, None, None] + leaning - _not_worth_taking(turn, odds, events)
        return turn.best_ask(worth, hopeful, random)
    # Nothing can hit, so tell the partners something new: a card that is not in this hand.
    told = [e.wanted for e in events if isinstance(e, Asked) and e.seat == turn.seat]
    news = ~turn.shown & ~turn.mask(told) & turn.in_hand.any(axis=1, keepdims=True)
    return turn.best_ask(news[:, :, None], turn.honest_asks, random)


def _not_worth_taking(turn: Turn, odds: Odds, events: Sequence[Event]) -> Floats:
    """A penalty on known cards that would only be taken back, unless the set can be finished."""
    deck = turn.view.rules.deck
    moves = np.zeros(len(odds.groups))
    for event in reversed(events):
        if isinstance(event, Claimed):
            break
        if isinstance(event, Asked) and event.cards:
            moves[deck.position[event.wanted] // SET_SIZE] += 1
    is_futile = moves > _TUG_OF_WAR
    if not turn.view.rules.must_hold:
        # Here anyone can take any known card back at any time.
        is_futile |= turn.in_hand.sum(axis=1) < 2
    can_finish = odds.chances.max(axis=2).prod(axis=1) > 0.9
    return np.where(turn.shown & (is_futile & ~can_finish)[:, None], 2.0, 0.0)[:, :, None]
