"""What a seat's asks suggest about its hand, beyond what they prove."""

import numpy as np

from games.deduction.quartets import QuartetKnowledge
from games.deduction.quartets.odds import Odds

from .hearsay import Hearsay

# What each free ask for something else leaves of the odds that a player holds a group.
_SILENCE, _SILENCE_WITH_NO_POND = 0.8, 0.7
_LEAST_LEANING = 0.02  # a player may have reasons to keep quiet


def read_habits(knowledge: QuartetKnowledge, hearsay: Hearsay) -> Odds:
    """People ask for what they hold, so a card is less likely the longer its group goes unasked.

    Each free ask since a batch was dealt or drawn counts against the groups not named.
    """
    groups, batches = hearsay.rules.deck.groups, knowledge.evidence.batches
    silences = np.zeros((len(groups), len(batches)))
    seats = np.array([batch.seat for batch in batches])
    arrivals = np.array([batch.event for batch in batches])
    for seat, asks in enumerate(hearsay.free_asks):
        if not asks or not knowledge.evidence.held[seat]:
            continue
        unnamed = [
            [g not in named and at > hearsay.admissions.get((seat, g), 0) for at, named in asks]
            for g in groups
        ]
        since = (np.array([at for at, _ in asks])[:, None] > arrivals) & (seats == seat)
        silences += np.array(unnamed, float) @ since
    silence = _SILENCE if hearsay.rules.hand_size else _SILENCE_WITH_NO_POND
    return knowledge.odds(np.maximum(silence**silences, _LEAST_LEANING))
