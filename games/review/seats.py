"""The review of one seat: its verdicts, what came of them, and its figures."""

from collections import defaultdict
from collections.abc import Container
from dataclasses import dataclass, replace
from typing import NamedTuple

from games.engine import Asked, Claimed

from . import remarks
from .choices import AskKind, AskVerdict, Cell, judge_ask, judge_claim
from .hindsight import Fate, claimable_since, fate_of_card, fate_of_set
from .perspective import Perspective
from .remarks import Remark

MOMENTS = 3
# A second moment of the same kind must outweigh a different one by this much.
_REPEAT_DISCOUNT = 0.6
# An ask is only called lucky or unlucky if its outcome had at most an even chance.
_LEAST_SURPRISE = 0.5


@dataclass(frozen=True)
class SeatReview:
    chances: dict[int, float]  # by move
    remarks: list[Remark]
    moments: list[int]
    asks: int
    hits: int
    expected_hits: float
    sure_offered: int
    sure_taken: int


class _Ask(NamedTuple):
    move: int
    verdict: AskVerdict
    hit: bool
    ends_turn: bool


def review_seat(perspective: Perspective, made_for_them: Container[int] = ()) -> SeatReview:
    """Moves that a clock, a stand-in or a replay made for the seat get a chance and no more."""
    chances, said, asks = {}, [], []
    for move, event in perspective.own_moves():
        perspective.forget()
        sight, own = perspective.at(move - 1), move not in made_for_them
        if isinstance(event, Asked):
            verdict = judge_ask(sight, Cell(event.wanted, event.target))
            chances[move] = verdict.chance
            if own:
                ends_turn = perspective.views[move].turn != event.seat
                asks.append(_Ask(move, verdict, bool(event.cards), ends_turn))
                said.append(remarks.on_ask(move, sight, verdict))
        elif isinstance(event, Claimed):
            claim = judge_claim(sight, event.named)
            chances[move] = claim.chance
            said.append(remarks.on_claim(move, sight, claim, event) if own else None)

    missed = _sure_cards_missed(perspective, asks)
    found = [
        *filter(None, said),
        *_lost_cards(perspective, missed),
        *_unclaimed_sets(perspective, asks),
    ]
    found += _strokes_of_luck(perspective, asks, found)
    taken = sum(ask.verdict.kind is AskKind.SURE for ask in asks)
    return SeatReview(
        chances=chances,
        remarks=found,
        moments=_moments(found),
        asks=len(asks),
        hits=sum(ask.hit for ask in asks),
        expected_hits=sum(ask.verdict.chance for ask in asks),
        sure_offered=taken + len(missed),
        sure_taken=taken,
    )


def _sure_cards_missed(perspective: Perspective, asks: list[_Ask]) -> list[tuple[int, Cell, Fate]]:
    """Each sure card that was given up for a gamble and never fetched, once, at its last offer."""
    missed = {}
    for move, verdict, _, ends_turn in asks:
        if ends_turn and verdict.kind is not AskKind.SURE and not verdict.deliberate:
            for cell in verdict.sure:
                fate = fate_of_card(perspective, cell, move)
                if fate.kind in ("lost", "left"):
                    missed[cell.subject, fate] = (move, cell, fate)
    return list(missed.values())


def _lost_cards(perspective: Perspective, missed: list[tuple[int, Cell, Fate]]) -> list[Remark]:
    by_move = defaultdict(list)
    for move, cell, fate in missed:
        if fate.kind == "lost":
            by_move[move].append((cell, fate))
    return [remarks.on_lost_cards(move, perspective.rules, lost) for move, lost in by_move.items()]


def _unclaimed_sets(perspective: Perspective, asks: list[_Ask]) -> list[Remark]:
    """One remark a set, on the last turn that ended with it unclaimed."""
    last = {group: ask for ask in asks if ask.ends_turn for group in ask.verdict.claimable}
    found = []
    for group, (move, verdict, _, _) in last.items():
        since = claimable_since(perspective, group, move - 1)
        fate = fate_of_set(perspective, group, move)
        remark = remarks.on_unclaimed_set(move, perspective.at(move - 1), group, since, fate)
        found.append(replace(remark, tone="note") if verdict.deliberate else remark)
    return found


def _strokes_of_luck(
    perspective: Perspective, asks: list[_Ask], found: list[Remark]
) -> list[Remark]:
    """The biggest surprises, where a player has too little else to look at."""
    remarked = {remark.move for remark in found if remark.weight}
    surprises = [
        remarks.on_luck(ask.move, perspective.rules, ask.verdict, ask.hit)
        for ask in asks
        if ask.move not in remarked and abs(ask.hit - ask.verdict.chance) >= _LEAST_SURPRISE
    ]
    surprises.sort(key=lambda remark: -remark.weight)
    return surprises[: max(0, MOMENTS - len(remarked))]


def _moments(found: list[Remark]) -> list[int]:
    chosen: list[Remark] = []
    left = [remark for remark in found if remark.weight]

    def worth(remark: Remark) -> float:
        return remark.weight * _REPEAT_DISCOUNT ** sum(r.kind == remark.kind for r in chosen)

    while left and len(chosen) < MOMENTS:
        chosen.append(max(left, key=worth))
        left = [remark for remark in left if remark.move != chosen[-1].move]
    return sorted(remark.move for remark in chosen)
