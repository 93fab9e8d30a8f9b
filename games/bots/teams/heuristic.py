"""`easy` and `medium`: they play by rules of thumb, and follow only some of the sets.

People are narrow rather than forgetful, and so are these. Bots that forget old asks in every set
never learn enough to claim one.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import dropwhile
from random import Random

import numpy as np

from games.deduction.teams import SET_SIZE, Floats, Leanings, Odds
from games.engine import Action, Ask, Asked, Claimed, Event, View

from .hard import Conduct, read_habits
from .manners import polite_asks
from .turn import Mask, Turn

# The last few asks are remembered whatever their set.
FRESH_ASKS = 3
# So many cards of a set changing hands with no claim is a tug of war.
_TUG_OF_WAR = 8


@dataclass(frozen=True)
class Style:
    sets_followed: int
    is_attentive: bool  # it reads everyone's asks, not only its partners', and takes cards back
    whim: float  # how much chance enters the choice between two sensible asks
    nerve: float  # the chance of being right at which it claims on a guess
    patience: int  # asks with no claim before it settles for less
    bluffs: float = 0  # the share of its asks that are for a card of its own, where that is legal
    haste: float = 0.2  # how far its nerve falls where a set can be stolen


STYLES = {
    "easy": Style(sets_followed=2, is_attentive=False, whim=0.6, nerve=0.7, patience=20),
    "medium": Style(4, is_attentive=True, whim=0.05, nerve=0.9, patience=10, haste=0.4),
    # A yardstick, with the habits of people.
    "stranger": Style(2, is_attentive=False, whim=0.1, nerve=0.9, patience=30, bluffs=0.04),
}


def choose_action(
    style: Style, view: View, events: Sequence[Event], random: Random
) -> Action | None:
    followed = followed_sets(view, events, style.sets_followed)
    group_of, asks = view.rules.deck.group_of, [e for e in events if isinstance(e, Asked)]
    heard = [ask for ask in asks[:-FRESH_ASKS] if group_of[ask.wanted] in followed]
    heard += asks[-FRESH_ASKS:]
    turn = Turn(view, heard)
    if view.turn != turn.seat:
        return turn.claim_out_of_turn()
    if turn.moves.pass_targets:
        return turn.pass_by(view.counts)
    in_mind = np.array([group in followed for group in view.rules.deck.groups])
    odds = turn.odds(_leanings(style, turn, events, heard, in_mind))
    if claim := turn.certain_claim(odds):
        return claim
    if not turn.honest_asks.any():
        return turn.forced_claim(odds)
    # Where anyone may ask in any set, a set that is left unclaimed can be stolen.
    nerve = style.nerve if view.rules.must_hold else style.nerve - style.haste
    for number, claim, _ in turn.guesses(odds, nerve):
        if turn.has_a_secret_in(number):
            return claim
    if claim := turn.claim_if_stuck(odds, style.patience):
        return claim
    if style.is_attentive and (ask := _take_back(turn, asks, followed)):
        return ask
    bluffs = turn.legal_asks & ~turn.honest_asks
    if style.bluffs and bluffs.any() and random.random() < style.bluffs:
        return turn.best_ask(in_mind[:, None, None], bluffs, random)
    whims = np.array([style.whim * random.random() for _ in range(in_mind.size * SET_SIZE)])
    leaning = whims.reshape(-1, SET_SIZE, 1) + 0.7 * in_mind[:, None, None]
    if style.is_attentive and not view.rules.must_hold:
        leaning += _near_the_finish(odds)
    return _ask(turn, odds, events, leaning, random)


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


def followed_sets(view: View, events: Sequence[Event], count: int) -> set[str]:
    """The sets that it holds most of, or has held, and those in which cards keep moving.

    To those it adds the set that a partner has just asked in.
    """
    group_of = view.rules.deck.group_of
    interest: Counter[str] = Counter(4 * [group_of[card] for card in view.hand])
    moved = [event for event in events if isinstance(event, Asked) and event.cards]
    lost = {ask.wanted for ask in moved if ask.target == view.seat}.difference(view.hand)
    if not view.rules.must_hold:
        interest.update(3 * [group_of[card] for card in lost])
        interest.update(group_of[card] for card in dict.fromkeys(ask.wanted for ask in moved))
    claimed = {book.group for book in view.books}
    in_play = [group for group in view.rules.deck.groups if group not in claimed]
    partners = set(view.rules.allies(view.seat or 0)) - {view.seat}
    news = [group_of[e.wanted] for e in events if isinstance(e, Asked) and e.seat in partners]
    return {*sorted(in_play, key=lambda group: -interest[group])[:count], *news[-1:]} - claimed


def _leanings(
    style: Style, turn: Turn, events: Sequence[Event], heard: Sequence[Asked], in_mind: Mask
) -> Leanings:
    view = turn.view
    plain = _plain_habits(view, heard)
    if not style.is_attentive:
        plain.cards[:, :, turn.theirs] = plain.counts[:, turn.theirs] = 1
    elif not view.rules.must_hold:
        # Here an ask proves nothing, and it takes `hard`'s experience to know what one is worth.
        learnt = read_habits(view, Conduct(view.rules, events))
        plain.cards[in_mind], plain.counts[in_mind] = learnt.cards[in_mind], learnt.counts[in_mind]
    return plain


def _take_back(turn: Turn, asks: Sequence[Asked], followed: set[str]) -> Ask | None:
    """A card that it saw move just before this turn, or that was taken from it since its last."""
    view, waited = turn.view, True
    earlier = dropwhile(lambda ask: ask.seat == turn.seat and ask.cards, reversed(asks))
    for age, ask in enumerate(earlier):
        waited &= ask.seat != turn.seat or bool(ask.cards)
        is_fresh = age < FRESH_ASKS or (waited and ask.target == turn.seat)
        if not (ask.cards and is_fresh and view.rules.deck.group_of[ask.wanted] in followed):
            continue
        holder, _ = turn.clues.shown[ask.wanted]
        if holder in turn.moves.ask_targets and ask.wanted in turn.moves.wanted:
            return Ask(turn.seat, holder, card=ask.wanted)
    return None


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


def _near_the_finish(odds: Odds) -> Floats:
    """A set that is left half found will be finished by someone else.

    So it likes a set that it could sweep, and there the card that would leave least to find.
    """
    surest = odds.chances.max(axis=2, keepdims=True)
    sweep = surest.prod(axis=1, keepdims=True)
    return np.asarray(2 * np.sqrt(sweep) + 3 * sweep / np.maximum(surest, 1e-9))


def _ask(turn: Turn, odds: Odds, events: Sequence[Event], leaning: Floats, random: Random) -> Ask:
    """A likely card, in a set that the team has much of."""
    chances = odds.chances
    share = chances[:, :, turn.ours].sum(axis=2).mean(axis=1) + 0.3 * turn.in_hand.mean(axis=1)
    if (hopeful := turn.honest_asks & odds.possible).any():
        worth = chances + share[:, None, None] + leaning - _not_worth_taking(turn, odds, events)
        return turn.best_ask(worth, polite_asks(turn, events, chances, hopeful), random)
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
    # Without `must_hold`, anyone can take any known card back at any time.
    is_futile = (moves > _TUG_OF_WAR) | (not turn.view.rules.must_hold)
    can_finish = odds.chances.max(axis=2).prod(axis=1) > 0.9
    return np.where(turn.shown & (is_futile & ~can_finish)[:, None], 2.0, 0.0)[:, :, None]
