"""What a seat's asks suggest about its hand, beyond what they prove."""

from functools import cache

import numpy as np
from numpy.typing import ArrayLike

from games.deduction.teams import SET_SIZE, Floats, Indexes, Leanings
from games.engine import View

from ..turn import Mask
from .conduct import Conduct
from .network import Features, networks

# However a seat behaves, no number of cards counts as less likely than this against another.
_LEAST_LOG_WEIGHT = -6.0
_MOST_CARD_LOG_WEIGHT = 3.0


def capped(count: ArrayLike, most: float) -> Floats:
    """A count on a scale from 0 to 1."""
    return np.asarray(np.minimum(count, most) / most)


def read_habits(view: View, conduct: Conduct) -> Leanings:
    """The networks see how each seat's earlier asks turned out, so trust each accordingly."""
    judges = networks(view.rules.must_hold)
    scores = judges.habits(describe_habits(view, conduct), (len(conduct.hidden), view.rules.seats))
    # Holding more than this would take a bluff, and no habit is allowed to suggest one.
    most = conduct.open_seats.sum(axis=1)
    scores = np.take_along_axis(scores, np.minimum(np.arange(SET_SIZE + 1), most[..., None]), 2)
    counts = np.exp(np.maximum(scores - scores.max(axis=2, keepdims=True), _LEAST_LOG_WEIGHT))

    # Few ask for a card that they hold, but whoever has been caught doing so may do it again.
    cards = np.where(conduct.wanted, np.minimum(0.03 + 0.4 * np.array(conduct.bluffs), 1), 1.0)
    # Only a card that others have asked for says more of a seat than the rest of its set.
    telling = np.nonzero(conduct.open_seats & conduct.wanted.any(axis=2, keepdims=True))
    if telling[0].size:
        scores = judges.cards(describe_cards(view, conduct, *telling), telling[0].shape)[:, 0]
        cards[telling] = np.exp(np.clip(scores, -_MOST_CARD_LOG_WEIGHT, _MOST_CARD_LOG_WEIGHT))
    return Leanings(cards, counts)


def describe_habits(view: View, conduct: Conduct) -> Features:
    """[set, seat]: what bears on how many of the set's hidden cards the seat holds."""
    sets, turns = len(conduct.hidden), np.array(conduct.turns)
    shown, takes = np.array(conduct.shown), np.array(conduct.takes)
    asking, lain = np.array(conduct.priority) > 0, turns - conduct.turns_at_change
    return {
        # This seat in this set.
        "opened": conduct.opened,
        "priority": conduct.priority,
        "has_guessed_blind": capped(conduct.blind_guesses, 1),
        "blind_guesses": capped(conduct.blind_guesses, 3),
        "guesses": capped(conduct.guesses, 4),
        "takes": capped(takes, 4),
        "cards_asked_for": capped(conduct.wanted.sum(axis=1), 3),
        "skipped": capped(conduct.skipped, 3),
        "passed_up": capped(conduct.passed_up, 2),
        "given": capped(conduct.given, 3),
        "shown": capped(shown, 4),
        "is_latest_set": np.arange(sets)[:, None] == conduct.latest_set,
        "set_hidden": np.array(conduct.hidden)[:, None] / 6,
        "finds": capped(conduct.finds, 3),
        "sure_misses": capped(conduct.sure_misses, 2),
        "left_on_hit": capped(conduct.left_on_hit, 2),
        "left_on_miss": capped(conduct.left_on_miss, 2),
        "turns_since_ask": capped(turns - conduct.turns_at_ask, 5),
        "sets_since_ask": capped(np.subtract(conduct.sets_asked, conduct.sets_at_ask), 3),
        "turns_since_change": capped(lain, 4),
        "has_let_it_lie": lain > 0,
        "open_cards": conduct.open_seats.sum(axis=1) / 6,
        "best_promise": conduct.promise.max(axis=1),
        # The others in this set.
        "partners_asking": _partners(asking) / 2,
        "opponents_asking": _opponents(asking) / 2,
        "partners_shown": _partners(shown) / 3,
        "opponents_shown": _opponents(shown) / 3,
        # This seat in the whole game.
        "hand_size": np.array(view.counts) / 8,
        "sets_left": (sets - len(view.books)) / 8,
        "turns": capped(turns, 6),
        "sets_asked": capped(conduct.sets_asked, 6),
        "hand_hidden": (view.counts - shown.sum(axis=0)) / 8,
        "guessed_with_none": capped(conduct.guessed_with_none, 2),
        "guessed_with_some": capped(conduct.guessed_with_some, 3),
        "guessed_strength": capped(np.maximum(conduct.guessed_strength, -3), 3),
        "declined": capped(conduct.declined, 4),
        "idle_asks": capped(conduct.idle_asks, 3),
        "all_takes": capped(takes.sum(axis=0), 8),
        "may_bluff": view.rules.bluff,
    }


def describe_cards(
    view: View, conduct: Conduct, sets: Indexes, cards: Indexes, seats: Indexes
) -> Features:
    """Whoever asks in a set, but not for the card that another was just seeking, often has it."""
    cell, pair, positions = (sets, cards, seats), (sets, seats), sets * SET_SIZE + cards
    shown, guesses = np.array(conduct.shown), np.array(conduct.guesses)[pair]
    rows = list(zip(positions.tolist(), seats.tolist(), strict=True))
    guesses_since = guesses - [conduct.guesses_then[card][seat] for card, seat in rows]
    turns_since = np.array([conduct.turns[s] - conduct.turns_then[card][s] for card, s in rows])
    return {
        "partner_asked": _partners(conduct.wanted)[cell] > 0,
        "opponent_asked": _opponents(conduct.wanted)[cell] > 0,
        "partner_asked_last": np.array(conduct.last_asker)[positions] % 2 == seats % 2,
        "times_asked": capped(conduct.times_asked, 4)[positions],
        "partners_open": _partners(conduct.open_seats)[cell] / 2,
        "opponents_open": _opponents(conduct.open_seats)[cell] / 2,
        "promise": conduct.promise[cell],
        "passed_over": capped([conduct.passed_over[card][seat] for card, seat in rows], 0.5),
        "guesses_since": capped(guesses_since, 3),
        "has_guessed_since": guesses_since > 0,
        "turns_since": capped(turns_since, 4),
        "has_had_a_turn": turns_since > 0,
        "has_asked": np.array(conduct.priority)[pair] > 0,
        "guesses": capped(guesses, 4),
        "shown": capped(shown[pair], 4),
        "opponents_shown": _opponents(shown)[pair] / 3,
        "set_hidden": np.array(conduct.hidden)[sets] / 6,
        "hand_hidden": (view.counts - shown.sum(axis=0))[seats] / 8,
        "declined": capped(conduct.declined, 4)[seats],
        "passed_over_held": capped(conduct.passed_over_held, 1)[seats],
        "passed_over_lacked": capped(conduct.passed_over_lacked, 1)[seats],
    }


@cache
def _ties(seats: int) -> tuple[Indexes, Indexes]:
    """[seat, seat]: 1 between partners; and 1 between opponents."""
    opposed = np.add.outer(np.arange(seats), np.arange(seats)) % 2
    return 1 - opposed - np.eye(seats, dtype=int), opposed


def _partners(by_seat: Indexes | Mask) -> Indexes:
    """For each seat, the sum over its partners."""
    return np.asarray(by_seat @ _ties(by_seat.shape[-1])[0])


def _opponents(by_seat: Indexes | Mask) -> Indexes:
    return np.asarray(by_seat @ _ties(by_seat.shape[-1])[1])
