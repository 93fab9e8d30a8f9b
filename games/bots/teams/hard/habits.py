"""What a seat's asks suggest about its hand, beyond what they prove."""

import numpy as np
from numpy.typing import ArrayLike

from games.deduction.teams import SET_SIZE, Floats, Leanings
from games.engine import View

from .network import networks
from .record import Record

# However a seat behaves, no number of cards counts as less likely than this against another.
_LEAST_LOG_WEIGHT = -6.0


def capped(count: ArrayLike, most: float) -> Floats:
    """A count on a scale from 0 to 1."""
    return np.asarray(np.minimum(count, most) / most)


def read_habits(view: View, record: Record) -> Leanings:
    """The network sees how each seat's earlier asks turned out, so it trusts each accordingly."""
    sets, seats = len(record.hidden), view.rules.seats
    asked_for = np.array(record.asked_for).reshape(sets, SET_SIZE, seats)
    shown, takes = np.array(record.shown), np.array(record.takes)
    features = {
        # This seat in this set.
        "opened": record.opened,
        "priority": record.priority,
        "has_guessed_blind": capped(record.blind_guesses, 1),
        "blind_guesses": capped(record.blind_guesses, 3),
        "guesses": capped(record.guesses, 4),
        "takes": capped(takes, 4),
        "cards_asked_for": capped(asked_for.sum(axis=1), 3),
        "skipped": capped(record.skipped, 3),
        "passed_up": capped(record.passed_up, 2),
        "given": capped(record.given, 3),
        "shown": capped(shown, 4),
        "is_latest_set": np.arange(sets)[:, None] == record.latest_set,
        "set_hidden": np.array(record.hidden)[:, None] / 6,
        # This seat in the whole game.
        "turns": capped(record.turns, 6),
        "sets_asked": capped(record.sets_asked, 6),
        "hand_hidden": (view.counts - shown.sum(axis=0)) / 8,
        "guessed_with_none": capped(record.guessed_with_none, 2),
        "guessed_with_some": capped(record.guessed_with_some, 3),
        "guessed_strength": capped(np.maximum(record.guessed_strength, -3), 3),
        "declined": capped(record.declined, 4),
        "idle_asks": capped(record.idle_asks, 3),
        "all_takes": capped(takes.sum(axis=0), 8),
        "may_bluff": view.rules.bluff,
    }
    scores = networks(view.rules.must_hold).habits(features, (sets, seats))
    # Holding more than this would take a bluff, and no habit is allowed to suggest one.
    most = (record.unmoved()[:, :, None] & ~record.cleared()).sum(axis=1)
    scores = np.take_along_axis(scores, np.minimum(np.arange(SET_SIZE + 1), most[..., None]), 2)
    counts = np.exp(np.maximum(scores - scores.max(axis=2, keepdims=True), _LEAST_LOG_WEIGHT))
    # Few ask for a card that they hold, but whoever has been caught doing so may do it again.
    bluffing = np.minimum(0.03 + 0.4 * np.array(record.bluffs), 1)
    return Leanings(np.where(asked_for, bluffing, 1.0), counts)
