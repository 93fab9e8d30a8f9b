"""What each seat probably has, and what it could do with the turn."""

import numpy as np

from games.deduction.teams import SET_SIZE, Indexes, Odds

from ..turn import SURE, Turn
from .conduct import Conduct

_COUNTS = np.arange(SET_SIZE + 1)


class Outlook:
    """Arrays are indexed [set, card, seat], leaving out what does not apply."""

    def __init__(self, turn: Turn, conduct: Conduct, odds: Odds) -> None:
        view, sets = turn.view, len(odds.groups)
        self.chances = odds.chances
        self.in_play = np.bincount(odds.in_play, minlength=sets) > 0
        self.shown = np.array(conduct.shown)
        self.hand_hidden = view.counts - self.shown.sum(axis=0)
        self.has_asked = np.array(conduct.priority) > 0
        self.asked_for = conduct.wanted
        self.promise = conduct.promise[:, :, turn.seat]
        # How many seats everyone at the table would still suspect of holding each hidden card.
        self.suspects = np.maximum((conduct.open_seats & (self.hand_hidden > 0)).sum(axis=2), 1)
        self._count_unseen(turn, odds)
        self._weigh_threats(turn, np.array(conduct.hidden))
        self._weigh_own_prospects(turn)

    def _count_unseen(self, turn: Turn, odds: Odds) -> None:
        sets, seats = self.shown.shape
        numbers, counts, chances = odds.spreads()
        cells = ((numbers[:, None] * seats + np.arange(seats)) * len(_COUNTS) + counts).ravel()
        unseen = np.bincount(cells, chances.repeat(seats), sets * seats * len(_COUNTS))
        cells = numbers * len(_COUNTS) + counts[:, turn.theirs].sum(axis=1)
        theirs = np.bincount(cells, chances, sets * len(_COUNTS))
        # The chance that a seat, or the other team, has 0, 1, 2... of the set's unseen cards.
        self.unseen = unseen.reshape(sets, seats, -1).astype(float)
        self.unseen_theirs = theirs.reshape(sets, -1).astype(float)
        all_seen = self.unseen_theirs.sum(axis=1) == 0
        self.unseen[all_seen, :, 0] = self.unseen_theirs[all_seen, 0] = 1
        self.expected = np.einsum("gsn,n->gs", self.unseen, _COUNTS)
        self.holds_any = np.where(self.shown > 0, 1.0, 1 - self.unseen[:, :, 0])
        self.owned = self.unseen_theirs[:, 0] * ~self.shown[:, turn.theirs].any(axis=1)

    def _weigh_threats(self, turn: Turn, hidden: Indexes) -> None:
        may_ask = (
            self.unseen * (self.in_play[:, None] & (np.array(turn.view.counts) > 0))[..., None]
        )
        if turn.view.rules.must_hold:
            may_ask[:, :, 0] *= self.shown > 0
        ease = (~turn.shown / np.maximum(self.suspects - 1, 1)).sum(axis=1) / np.maximum(hidden, 1)
        to_find = np.maximum(hidden[:, None] - _COUNTS, 0)
        # The chance that the seat would find the whole set in one turn.
        self.finish = np.einsum("gsn,gn->gs", may_ask, ease[:, None] ** to_find)
        # How many shown cards it could take from the other team.
        by_team = self.shown.reshape(len(hidden), -1, 2).sum(axis=1)
        self.may_ask = may_ask.sum(axis=2)
        self.loot = self.may_ask * by_team[:, 1 - np.arange(self.shown.shape[1]) % 2]
        # This team's cards, each by how easily it could be found.
        self.theirs = self.chances[:, :, turn.theirs].sum(axis=2)
        exposed = 1 / np.maximum(self.suspects - 1, 1) ** 2
        self.at_stake = ((1 - self.theirs) * exposed).sum(axis=1) * self.in_play

    def _weigh_own_prospects(self, turn: Turn) -> None:
        askable = turn.in_hand.any(axis=1) if turn.view.rules.must_hold else self.in_play
        self.best_target = self.chances[:, :, turn.theirs].max(axis=2)
        self.best_partner = self.chances[:, :, turn.ours].max(axis=2)
        is_sure = self.best_target > SURE
        self.sure_cards = is_sure.sum(axis=1) * askable
        self.best_guess = (self.best_target * ~is_sure).max(axis=1) * askable
        # The chance of naming every card's place at the first try.
        self.sweep = self.chances.max(axis=2).prod(axis=1) * askable
        self.can_hit = bool(self.best_target[askable].any())
