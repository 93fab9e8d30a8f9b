"""The hard bot: it weighs what each ask may bring against what it gives away."""

from collections.abc import Sequence
from operator import mul
from random import Random

from games.engine import Ask, Event, View, legal_asks

from . import styles
from .appraisal import Appraisal, Traits
from .hearsay import Hearsay

# After this many asks with no book and no draw, waiting for a better moment is not working.
_PATIENCE = 60


def choose_ask(view: View, events: Sequence[Event], random: Random) -> Ask:
    hearsay = Hearsay(view.rules, events)
    weights = _style(view, hearsay)
    silence = styles.SILENCE if view.rules.hand_size else styles.SILENCE_WITH_NO_POND
    appraisal = Appraisal(view, events, hearsay, silence)
    asks = legal_asks(view)
    random.shuffle(asks)
    return max(asks, key=lambda ask: round(sum(map(mul, weights, appraisal.traits(ask))), 6))


def _style(view: View, hearsay: Hearsay) -> Traits:
    rules, heads_up = view.rules, view.rules.seats == 2
    if view.idle_asks >= _PATIENCE:
        return styles.DIRECT
    if not rules.hand_size:
        return styles.NO_POND
    if rules.book == 2:
        return styles.PAIRS
    if rules.ask == "card":
        return styles.CARDS_FOR_TWO if heads_up else styles.CARDS
    if not rules.extra_turn:
        return styles.ONE_ASK_FOR_TWO if heads_up else styles.ONE_ASK
    if heads_up:
        return styles.RANKS_FOR_TWO
    return styles.RANKS if _others_listen(view, hearsay) else styles.DIRECT


def _others_listen(view: View, hearsay: Hearsay) -> bool:
    """Whether they take the cards that they know of. If they do not, caution buys nothing."""
    others = [seat for seat in range(view.rules.seats) if seat != view.seat]
    made = sum(hearsay.sure_asks_made[seat] for seat in others)
    return made > sum(hearsay.sure_asks_missed[seat] for seat in others)
