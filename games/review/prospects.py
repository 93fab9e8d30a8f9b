"""Each side's chance of winning: who should get each set or book, and what that lead is worth."""

from typing import NamedTuple

import numpy as np

from games.deduction.teams import Floats
from games.engine import Rules, State, View

from .heard import Heard
from .weights import group_points, weights_of

LEAD_MEASURES = ("scored", "expected", "steady")


class Standing(NamedTuple):
    """In books or sets of average value."""

    scored: Floats  # by side
    shares: Floats  # [group, side]: the chance of getting each book of the group
    books: Floats  # by group: how many are still to be had
    points: Floats  # by group: what each is worth

    def lead_measures(self) -> Floats:
        """[side, measure]: points are worth more, the less is left in doubt."""
        doubt = (self.shares * (1 - self.shares)).mean(axis=1) * self.books @ self.points**2
        expected = self.books * self.points @ self.shares
        spread = np.sqrt(doubt + 0.1)
        return np.stack([self.scored / spread, expected / spread, self.scored + expected], axis=1)

    def win_chances(self, rules: Rules) -> Floats:
        in_reach = self.scored + self.books @ self.points >= self.scored.max() - 1e-9
        scores = self.lead_measures() @ weights_of(rules, "lead", LEAD_MEASURES)
        return softmax(np.where(in_reach, scores, -np.inf))


def softmax(scores: Floats) -> Floats:
    weights = np.exp(scores - scores.max(axis=-1, keepdims=True))
    return np.asarray(weights / weights.sum(axis=-1, keepdims=True))


def win_chances(state: State, heard: Heard) -> list[float]:
    """By side, with all cards seen. Those who tie share the win."""
    rules = state.rules
    if state.finished:
        winners = {rules.side(seat) for seat in state.winners}
        return [(side in winners) / len(winners) for side in range(_sides(rules))]
    return list(open_standing(state, heard).win_chances(rules).tolist())


def open_standing(state: State, heard: Heard) -> Standing:
    return standing_of(state, group_measures(state, held_counts(state, heard), heard))


def held_counts(state: State, heard: Heard) -> Floats:
    """[group, seat]"""
    held = np.zeros(heard.shown_counts.shape)
    for seat, hand in enumerate(state.hands):
        for card in hand:
            held[heard.numbers[card], seat] += 1
    return held


def cost_in_win_chance(view: View, held: Floats, heard: Heard, books: float) -> float:
    """What giving up so many books would cost the viewer, who expects these held[group, seat]."""
    rules = view.rules
    standing = standing_of(view, group_measures(view, held, heard))
    side = rules.side(view.seat or 0)
    if standing.win_chances(rules)[side] in (0, 1):
        return 0
    sides = _sides(rules)
    loss = np.where(np.arange(sides) == side, -books, books / (sides - 1))
    chances = (
        standing._replace(scored=standing.scored + sign * loss / 2).win_chances(rules)[side]
        for sign in (-1, 1)
    )
    return float(next(chances) - next(chances))


def group_measures(table: State | View, held: Floats, heard: Heard) -> dict[str, Floats]:
    """Each is [group, side]. `held` may be the truth, or what one viewer expects."""
    rules = table.rules
    sides, size = _sides(rules), len(rules.deck.cards) / len(held)

    def by_side(values: Floats) -> Floats:
        return values.reshape(len(values), -1, sides)

    ours, most = by_side(held).sum(axis=1) / size, by_side(held).max(axis=1) / size
    shown = by_side(heard.shown_counts / size).sum(axis=1)
    known = by_side(np.maximum(heard.shown_counts, heard.hinted) / size).sum(axis=1)
    mover = held[:, table.turn or 0, None] / size
    on_turn = np.arange(sides) == rules.side(table.turn or 0)
    # What the mover holds, and what all know of the other hands, is theirs for the asking.
    within_reach = ours + known.sum(axis=1, keepdims=True) - known
    may_ask = on_turn * (np.minimum(mover * size, 1) if rules.must_hold else 1)
    return {
        "any": np.minimum(ours * size, 1),
        "share": ours,
        "share_squared": ours**2,
        "all": np.clip((ours - 1) * size + 1, 0, 1),
        "in_one_hand": most,
        "in_one_hand_squared": most**2,
        "shown": shown,
        "known": np.minimum(known * size, 1),
        "share_in_pond": ours * (1 - ours.sum(axis=1, keepdims=True)),
        "on_turn": on_turn * np.ones_like(ours),
        "on_turn_holding": on_turn * mover,
        "on_turn_within_reach": may_ask * within_reach**4,
        "other_cards": ours.sum(axis=0) / np.maximum(ours.sum(), 1) * np.ones_like(ours),
    }


def standing_of(table: State | View, measures: dict[str, Floats]) -> Standing:
    rules = table.rules
    shares = softmax(np.stack([*measures.values()], -1) @ weights_of(rules, "groups", measures))
    points, groups = group_points(rules), list(rules.deck.groups)
    books = np.full(len(groups), 2.0 if rules.book == 2 else 1.0)
    scored = np.zeros(_sides(rules))
    for book in table.books:
        books[number := groups.index(book.group)] -= 1
        if book.owner is not None:
            scored[book.owner] += points[number]
    return Standing(scored, shares, books, points)


def _sides(rules: Rules) -> int:
    return 2 if rules.teams else rules.seats
