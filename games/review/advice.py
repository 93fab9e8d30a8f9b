"""Whether some other move was clearly better, and for what reason.

A difference counts only if it is large, and one of the reasons here accounts for it. Like the
verdicts of `choices`, all of this is settled before the move's outcome is looked at.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from math import exp
from statistics import median
from typing import NamedTuple, TypeAlias

from games.deduction.habits import kind_of_table
from games.engine import Ask, Card, Claim

from .appraisal import Appraisal, Concern
from .choices import USEFUL_CHANCE
from .prospects import cost_in_win_chance

# Less than this, in books or in points of win chance, is noise.
LEAST_GAP, LEAST_COST = 0.12, 1.5
# Where play-outs put that line elsewhere: by kind of remark, and then of table. Whom to ask and
# what to let on are finer choices, and in some games a likely card is worth less than it seems.
_LEAST_GAPS = {
    "dangerous_turn": {"must-hold": 0.06},
    "set_given_away": {"must-hold": 0.08, "ask-anything": 0.08},
    "rank_given_away": {"ranks": 0.08, "ranks-for-two": 0.06, "no-pond": 0.15},
    "partner_ignored": {"must-hold": 0.08, "ask-anything": 0.2},
    "likely_card_missed": {"ranks": 0.2},
    "sure_card_left": {"ranks": 0.2},
}
_LEAST_FINE_COST, _LEAST_TOLD = 0.5, 0.02
# Smaller again, for handing the turn to someone who plainly wants two known cards.
_LEAST_PLAIN_GAP = 0.04
# An ask below this chance is a risk to a waiting set, and a claim below it is a gamble.
_RISKY = 0.75
CLEARLY_LIKELIER = 0.2
# A reason must account for this share of a difference.
_LEAST_SHARE = 0.35
# In books: enough to make a choice a real one, or an opponent a danger.
_LEAST_PART = 0.05
# The kinds that a player would not see unaided are told in place of a slightly larger difference.
_PREFERENCE = {
    "hopeless_ask": 10,
    "late_claim": 2,
    "dangerous_turn": 1.6,
    "set_given_away": 1.4,
    "rank_given_away": 1.4,
    "partner_ignored": 1.3,
    "sure_card_left": 1.2,
}
# A choice that gives up this many books scores 37 of 100 towards the accuracy.
_ACCURACY_SCALE = 0.25

_Fault: TypeAlias = tuple[str, Ask | Claim, float]  # a kind, a better move, and its gain in books


@dataclass(frozen=True)
class Advice:
    kind: str
    better: Ask | Claim
    cost: float  # in points of win chance


class Danger(NamedTuple):
    """What an opponent would go for, given the turn: a group, and one ally's known cards of it."""

    seat: int
    group: int
    holder: int
    cards: tuple[Card, ...]


def advise(appraisal: Appraisal, played: Ask | Claim) -> Advice | None:
    faults = (
        _faults_of_ask(appraisal, played)
        if isinstance(played, Ask)
        else _faults_of_claim(appraisal, played)
    )
    clear = [fault for fault in faults if fault[2] >= _least_gap(appraisal, played, fault[0])]
    if not clear:
        return None
    kind, better, gap = max(clear, key=lambda fault: fault[2] * _PREFERENCE.get(fault[0], 1))
    at = appraisal.position
    cost = round(100 * cost_in_win_chance(appraisal.sight.view, at.expected, at.heard, gap), 1)
    least = _LEAST_FINE_COST if _least_gap(appraisal, played, kind) < LEAST_GAP else LEAST_COST
    return Advice(kind, better, cost) if cost >= least else None


def regret(appraisal: Appraisal, played: Ask | Claim) -> float:
    """The books given up against the best move. Without asks, only the naming is a choice."""
    if isinstance(played, Claim) and (appraisal.likely(played) == 1 or not appraisal.asks):
        return max((gap for _, _, gap in _faults_of_claim(appraisal, played)), default=0)
    return max(appraisal.ranking[0][1] - appraisal.worth(played), 0)


def quality(appraisal: Appraisal, played: Ask | Claim) -> float | None:
    """From 0 to 1; None if the move was as good as most, and so was the best."""
    lost, worths = regret(appraisal, played), [worth for _, worth in appraisal.ranking]
    rules = appraisal.position.rules
    if rules.teams and rules.must_hold and appraisal.likely(played) == 1:
        lost = 0  # Where a card is the right to ask in its set, taking one is sound enough.
    edge = worths[0] - median(worths) if appraisal.asks else 0
    return exp(-lost / _ACCURACY_SCALE) if max(lost, edge) >= _LEAST_PART else None


def soundest_ask(appraisal: Appraisal) -> Ask:
    """The best ask, where a small difference in worth gives way to a better chance of a hit."""
    asks = [(move, worth) for move, worth in appraisal.ranking if isinstance(move, Ask)]
    close = [(ask, worth) for ask, worth in asks if worth > asks[0][1] - LEAST_GAP]
    chances = {ask: appraisal.likely(ask) for ask, _ in close}
    return max(close, key=lambda a: a[1] + _LEAST_PART * (chances[a[0]] + (chances[a[0]] > 0.1)))[0]


def danger_from(appraisal: Appraisal, seat: int) -> Danger | None:
    """None unless the table has seen this opponent after something that the mover's side has."""
    at = appraisal.position
    keen = (at.known[:, seat] > 0) & (at.held + at.known[:, at.allies].sum(axis=1) > 0)
    stakes = (at.threats[:, seat] + at.loot[:, seat] / at.size / 4) * keen
    group = int(stakes.argmax())
    if at.rules.hand_size or stakes[group] < _LEAST_PART:
        return None
    holder = int((at.heard.shown_counts[group] * at.allies).argmax())
    shown = [card for card, where in at.heard.shown.items() if where == holder]
    cards = [card for card in shown if at.allies[holder] and at.heard.numbers[card] == group]
    return Danger(seat, group, holder, at.rules.deck.sorted(cards))


def keenest(appraisal: Appraisal, subject: str, *, partner: bool) -> int | None:
    """The partner, or else the opponent, whose asks most suggest cards of this group."""
    at = appraisal.position
    group = at.heard.numbers[subject]
    seats = [
        seat
        for seat in range(at.rules.seats)
        if seat != at.seat and at.allies[seat] == partner
        if (group, seat) in at.heard.asks and at.holds[group, seat] > 0.6
    ]
    return max(seats, key=lambda seat: at.expected[group, seat], default=None)


def accounts_for(appraisal: Appraisal, worse: Ask, better: Ask, *concerns: Concern) -> bool:
    part = appraisal.concern(better, *concerns) - appraisal.concern(worse, *concerns)
    gap = appraisal.worth(better) - appraisal.worth(worse)
    return part >= max(_LEAST_TOLD, _LEAST_SHARE * gap)


def _faults_of_ask(appraisal: Appraisal, played: Ask) -> Iterator[_Fault]:
    """For each kind that applies, the best move that shows it."""
    worth, delay = appraisal.worth(played), appraisal.concern(played, "delay")
    _, best_ask = appraisal.best_ask or (played, worth)
    found: set[str] = set()
    least = min(_least_gap(appraisal, played, kind) for kind in _LEAST_GAPS)
    for better, its_worth in appraisal.ranking:
        gap = its_worth - worth
        if gap < least:
            return
        if isinstance(better, Ask):
            # A set left waiting is a reason to claim it, and no reason for another ask.
            gap -= max(appraisal.concern(better, "delay") - delay, 0)
            reasons = set(_reasons(appraisal, played, better)) - found
            kinds = {kind for kind in reasons if gap >= _least_gap(appraisal, played, kind)}
            found |= kinds
            yield from ((kind, better, gap) for kind in sorted(kinds))
        elif appraisal.likely(played) < _RISKY <= appraisal.claims[better]:
            # Only what the claim itself gains, and not a better ask that might follow it.
            gain = -delay if appraisal.claims[better] == 1 else its_worth - best_ask
            yield "late_claim", better, min(gap, gain)


def _least_gap(appraisal: Appraisal, played: Ask | Claim, kind: str) -> float:
    if kind == "dangerous_turn" and isinstance(played, Ask) and _is_plain(appraisal, played.target):
        return _LEAST_PLAIN_GAP
    return _LEAST_GAPS.get(kind, {}).get(kind_of_table(appraisal.position.rules), LEAST_GAP)


def _is_plain(appraisal: Appraisal, seat: int) -> bool:
    danger, asks = danger_from(appraisal, seat), appraisal.position.heard.asks
    return bool(danger and len(danger.cards) >= 2 and len(asks.get((danger.group, seat), ())) >= 3)


def _reasons(appraisal: Appraisal, played: Ask, better: Ask) -> Iterator[str]:
    at = appraisal.position
    chance, other_chance = appraisal.likely(played), appraisal.likely(better)
    group, other_group = (at.heard.numbers[ask.wanted] for ask in (played, better))
    # A miss is only ever held up as better for what it draws, or for whom it gives the turn to.
    could_hide = group != other_group and bool(other_chance or appraisal.sight.view.pond)
    gives_away = could_hide and accounts_for(appraisal, played, better, "secrecy", "exposure")
    if chance == 1:  # Waiting is sometimes worth a little more, but too little to show in wins.
        return
    if chance == 0 and other_chance >= USEFUL_CHANCE:
        yield "hopeless_ask"
    if other_chance == 1:
        yield "sure_card_left"
        return
    if other_chance - chance >= CLEARLY_LIKELIER:
        yield "likely_card_missed"
        if partner_with(appraisal, played) is not None or (
            keenest(appraisal, better.wanted, partner=True) is not None
            and keenest(appraisal, played.wanted, partner=True) is None
        ):
            yield "partner_ignored"
    if (
        played.target != better.target
        and -CLEARLY_LIKELIER / 4 < other_chance - chance < 2 * CLEARLY_LIKELIER
        and accounts_for(appraisal, played, better, "danger")
        and danger_from(appraisal, played.target)
        and not _is_plain(appraisal, better.target)
    ):
        yield "dangerous_turn"
    if could_hide and at.held[group] and not at.known[group, at.seat]:
        rival = keenest(appraisal, played.wanted, partner=False)
        told = appraisal.concern(better, "secrecy") - appraisal.concern(played, "secrecy")
        # With a pond, asking for the fourth card is worth what it tells.
        if gives_away and not at.rules.teams and not (at.rules.hand_size and at.held[group] == 3):
            yield "rank_given_away"
        elif at.rules.teams and told >= _LEAST_TOLD and rival is not None:
            yield "set_given_away"


def partner_with(appraisal: Appraisal, ask: Ask) -> int | None:
    """The partner whose asks suggest that the card asked for is in their own hand."""
    seat = keenest(appraisal, ask.wanted, partner=True)
    likely = 0 if seat is None else appraisal.sight.reading.likely(ask.wanted, seat)
    return seat if 0.45 <= likely < 1 else None


def _faults_of_claim(appraisal: Appraisal, played: Claim) -> Iterator[_Fault]:
    reading, rules = appraisal.sight.reading, appraisal.sight.view.rules
    chance = appraisal.likely(played)
    if chance == 1:
        return
    renamed = Claim(played.seat, reading.best_claim(rules.deck.group_of[played.holders[0][0]]))
    gain = appraisal.likely(renamed) - chance
    if gain >= CLEARLY_LIKELIER:
        yield "misnamed_claim", renamed, gain / (2 if rules.misplaced == "cancelled" else 1)
    if appraisal.best_ask and chance + max(gain, 0) < _RISKY:
        ask = soundest_ask(appraisal)
        yield "early_claim", ask, appraisal.worth(ask) - appraisal.worth(played)
