"""The hard bot: it weighs what each ask may bring against what it gives away."""

from collections.abc import Sequence
from operator import mul
from random import Random

from games.deduction.quartets import QuartetKnowledge
from games.engine import Ask, Event, View, legal_asks

from . import styles
from .appraisal import Appraisal
from .habits import read_habits
from .hearsay import Hearsay

# After this many asks with no book and no draw, waiting for a better moment is not working.
_PATIENCE = 60


def choose_ask(view: View, events: Sequence[Event], random: Random) -> Ask:
    hearsay = Hearsay(view.rules, events)
    scores = score_asks(view, style_of(view, hearsay), appraise(view, events, hearsay))
    asks = list(scores)
    random.shuffle(asks)
    return max(asks, key=scores.__getitem__)


def score_asks(view: View, style: str, appraisal: Appraisal) -> dict[Ask, float]:
    weights, asks = styles.style(style), legal_asks(view)
    return {ask: round(sum(map(mul, weights, appraisal.traits(ask))), 6) for ask in asks}


def appraise(view: View, events: Sequence[Event], hearsay: Hearsay) -> Appraisal:
    return Appraisal(view, hearsay, read_habits(QuartetKnowledge(view, events), hearsay))


def style_of(view: View, hearsay: Hearsay) -> str:
    rules, heads_up = view.rules, view.rules.seats == 2
    if view.idle_asks >= _PATIENCE:
        return "direct"  # Whatever is likeliest, with little thought for what the table learns.
    if not rules.hand_size:
        return "no-pond"
    if rules.book == 2:
        return "pairs"
    if rules.ask == "card":
        return "cards-for-two" if heads_up else "cards"
    if not rules.extra_turn:
        return "one-ask-for-two" if heads_up else "one-ask"
    if heads_up:
        return "ranks-for-two"
    return "ranks" if _others_listen(view, hearsay) else "direct"


def _others_listen(view: View, hearsay: Hearsay) -> bool:
    """Whether they take the cards that they know of. If they do not, caution buys nothing."""
    others = [seat for seat in range(view.rules.seats) if seat != view.seat]
    made = sum(hearsay.sure_asks_made[seat] for seat in others)
    return made > sum(hearsay.sure_asks_missed[seat] for seat in others)
