"""The review of one seat: its verdicts, what came of them, and its figures."""

from collections import defaultdict
from collections.abc import Container
from dataclasses import dataclass, replace
from statistics import fmean
from typing import NamedTuple

from games.engine import Ask, Asked, Claim, Claimed, Rules, make_ask

from . import opinions, remarks
from .advice import Advice, advise, quality
from .appraisal import Appraisal
from .choices import AskKind, AskVerdict, Cell, group_of, judge_ask, judge_claim
from .hindsight import Fate, claimable_since, fate_of_card, fate_of_set
from .moments import choose_moments, without_faint_praise, without_repeats
from .perspective import Perspective
from .remarks import Remark

# With fewer real choices than this, a player has no accuracy.
LEAST_CHOICES = 4
# An ask is only called lucky or unlucky if its outcome had at most this chance.
_SURPRISING = 0.35


@dataclass(frozen=True)
class SeatReview:
    chances: dict[int, float]  # by move
    likely: dict[int, float]
    advice: dict[int, Advice]
    remarks: list[Remark]
    moments: list[int]
    accuracy: int | None
    asks: int
    hits: int
    expected_hits: float
    likely_hits: float
    sure_offered: int
    sure_taken: int


class _Ask(NamedTuple):
    move: int
    verdict: AskVerdict
    likely: float
    hit: bool
    ends_turn: bool


def review_seat(perspective: Perspective, made_for_them: Container[int] = ()) -> SeatReview:
    """Moves that a clock, a stand-in or a replay made for the seat get chances and no more."""
    chances, likely, advice, asks = {}, {}, {}, []
    found: list[Remark] = []
    qualities: list[float | None] = []
    for move, event, sight in perspective.before_own_moves():
        if not isinstance(event, Asked | Claimed):
            continue
        appraisal, played = Appraisal(sight), _action(perspective, event)
        likely[move] = appraisal.likely(played)
        if isinstance(event, Asked):
            verdict = judge_ask(sight, Cell(event.wanted, event.target))
            chances[move] = verdict.chance
            if move in made_for_them:
                continue
            ends_turn = perspective.views[move].turn != event.seat
            asks.append(_Ask(move, verdict, likely[move], bool(event.cards), ends_turn))
            better = None if verdict.deliberate else advise(appraisal, played)
            fact = remarks.on_ask(move, sight, verdict)
            if better and better.kind == "hopeless_ask" and isinstance(better.better, Ask):
                cell = opinions.cell_of(better.better)
                fact = remarks.on_hopeless_ask(move, sight, verdict, cell, better.cost)
            elif better and verdict.kind is AskKind.HOPELESS:
                fact = remarks.on_hopeless_ask(move, sight, verdict, None)
        else:
            claim = judge_claim(sight, event.named)
            chances[move] = claim.chance
            if move in made_for_them:
                continue
            better = advise(appraisal, played)
            told = bool(better or opinions.on_good_choice(move, appraisal, played))
            fact = remarks.on_claim(move, sight, claim, event, told=told)
        qualities.append(quality(appraisal, played))
        found += _said_of(move, appraisal, played, better, fact)
        if better:
            advice[move] = better

    missed = _sure_cards_missed(perspective, asks)
    found += _lost_cards(perspective.rules, missed, advice)
    found += _unclaimed_sets(perspective, asks, advice)
    found = without_repeats(perspective.rules, without_faint_praise(found))
    if not any(remark.weight for remark in found):
        found += _stroke_of_luck(asks, found)
    taken = sum(ask.verdict.kind is AskKind.SURE for ask in asks)
    choices = [each for each in qualities if each is not None]
    return SeatReview(
        chances=chances,
        likely=likely,
        advice=advice,
        remarks=found,
        moments=choose_moments(perspective.rules, found),
        accuracy=round(100 * fmean(choices)) if len(choices) >= LEAST_CHOICES else None,
        asks=len(asks),
        hits=sum(ask.hit for ask in asks),
        expected_hits=sum(ask.verdict.chance for ask in asks),
        likely_hits=sum(ask.likely for ask in asks),
        sure_offered=taken + len(missed),
        sure_taken=taken,
    )


def _action(perspective: Perspective, event: Asked | Claimed) -> Ask | Claim:
    if isinstance(event, Claimed):
        return Claim(event.seat, event.named)
    return make_ask(perspective.views[0], event.target, event.wanted)


def _said_of(
    move: int, appraisal: Appraisal, played: Ask | Claim, advice: Advice | None, fact: Remark | None
) -> list[Remark]:
    """The opinion of a move, and the fact about it. A move is never both praised and faulted."""
    if advice is None:
        opinion = opinions.on_good_choice(move, appraisal, played)
    elif fact and fact.kind == advice.kind:
        opinion = None
    else:
        opinion = opinions.on_advice(move, appraisal, played, advice)
        fact = None if fact and fact.tone == "good" else fact
    return [remark for remark in (opinion, fact) if remark]


def _sure_cards_missed(perspective: Perspective, asks: list[_Ask]) -> list[tuple[int, Cell, Fate]]:
    """Each sure card that was given up for a gamble and never fetched, once, at its last offer."""
    missed = {}
    for move, verdict, _, _, ends_turn in asks:
        if ends_turn and verdict.kind is not AskKind.SURE and not verdict.deliberate:
            for cell in verdict.sure:
                fate = fate_of_card(perspective, cell, move)
                if fate.kind in ("lost", "left"):
                    missed[cell.subject, fate] = (move, cell, fate)
    return list(missed.values())


def _lost_cards(
    rules: Rules, missed: list[tuple[int, Cell, Fate]], advice: dict[int, Advice]
) -> list[Remark]:
    by_move = defaultdict(list)
    for move, cell, fate in missed:
        if fate.kind == "lost":
            by_move[move].append((cell, fate))
    told = {m: opinions.cell_of(a.better) for m, a in advice.items() if isinstance(a.better, Ask)}
    return [remarks.on_lost_cards(m, rules, lost, told.get(m)) for m, lost in by_move.items()]


def _unclaimed_sets(
    perspective: Perspective, asks: list[_Ask], advice: dict[int, Advice]
) -> list[Remark]:
    """One remark a set, on the last turn that ended with it unclaimed."""
    last = {group: ask for ask in asks if ask.ends_turn for group in ask.verdict.claimable}
    urged = {
        (move, group_of(perspective.rules, each.better.holders[0][0]))
        for move, each in advice.items()
        if isinstance(each.better, Claim)
    }
    found = []
    for group, (move, verdict, *_) in last.items():
        since = claimable_since(perspective, group, move - 1)
        sight, fate = perspective.at(move - 1), fate_of_set(perspective, group, move)
        told = (move, group) in urged
        remark = remarks.on_unclaimed_set(move, sight, group, since, fate, told=told)
        found.append(replace(remark, tone="note") if verdict.deliberate else remark)
    return found


def _stroke_of_luck(asks: list[_Ask], found: list[Remark]) -> list[Remark]:
    """The biggest surprise, for a player who has nothing else to look at."""
    remarked = {remark.move for remark in found}
    surprises = [
        remarks.on_luck(ask.move, ask.verdict.asked, ask.likely, ask.hit)
        for ask in asks
        if ask.move not in remarked and abs(ask.hit - ask.likely) >= 1 - _SURPRISING
    ]
    return sorted(surprises, key=lambda remark: -remark.weight)[:1]
