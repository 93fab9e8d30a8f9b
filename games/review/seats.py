"""The review of one seat: the judge's verdicts, what came of them, and the seat's figures."""

from collections import Counter, defaultdict
from collections.abc import Container, Iterator
from dataclasses import dataclass
from statistics import fmean
from typing import NamedTuple

from games.engine import Ask, Asked, Claim, Claimed, legal_moves, make_ask

from . import remarks
from .choices import cell_of
from .hindsight import claimable_since, fate_of_card, fate_of_set
from .judge import Judge, Lapse
from .moments import choose_moments, without_faint_praise, without_repeats
from .perspective import Perspective
from .praise import praise
from .remarks import Remark
from .themes import THEME_OF

# With fewer real choices than this, a player has no accuracy.
LEAST_CHOICES = 4
# An ask is only called lucky or unlucky if its outcome had at most this chance.
_SURPRISING = 0.35


class WorkOn(NamedTuple):
    """The theme whose lapses cost most, how many there were, and the costliest of them."""

    theme: str
    move: int
    lapses: int


@dataclass(frozen=True)
class SeatReview:
    chances: dict[int, float]  # by move
    likely: dict[int, float]
    lapses: dict[int, Lapse]
    remarks: list[Remark]
    moments: list[int]
    accuracy: int | None
    asks: int
    hits: int
    expected_hits: float
    likely_hits: float
    sure_offered: int
    sure_taken: int

    @property
    def lapses_by_theme(self) -> Counter[str]:
        return Counter(THEME_OF[lapse.kind] for lapse in self.lapses.values())

    @property
    def work_on(self) -> WorkOn | None:
        costs: defaultdict[str, dict[int, float]] = defaultdict(dict)
        for move, lapse in self.lapses.items():
            costs[THEME_OF[lapse.kind]][move] = lapse.cost
        if not costs:
            return None
        theme, own = max(costs.items(), key=lambda each: sum(each[1].values()))
        return WorkOn(theme, max(own, key=own.__getitem__), len(own))


class _Ask(NamedTuple):
    move: int
    ask: Ask
    likely: float
    hit: bool
    left: Ask | None  # the sure card that it was a lapse to leave
    unclaimed: tuple[str, ...]  # the certain claims with which the turn ended


def review_seat(perspective: Perspective, made_for_them: Container[int] = ()) -> SeatReview:
    """Moves that a clock, a stand-in or a replay made for the seat get chances and no more."""
    chances, likely, lapses, asks, qualities = {}, {}, {}, [], []
    found: list[Remark] = []
    for move, event, sight in perspective.before_own_moves():
        if isinstance(event, Asked):
            played: Ask | Claim = make_ask(sight.view, event.target, event.wanted)
            chances[move] = sight.knowledge.chance(event.wanted, event.target)
        elif isinstance(event, Claimed):
            played = Claim(event.seat, event.named)
            chances[move] = sight.knowledge.claim_chance(event.named)
        else:
            continue
        judge = Judge(sight)
        likely[move] = judge.likely(played)
        if move in made_for_them:
            continue
        if lapse := judge.lapse(played):
            lapses[move] = lapse
        if (quality := judge.quality(played)) is not None:
            qualities.append(quality)
        found += _said_of(move, judge, played, event, lapse)
        if isinstance(event, Asked) and isinstance(played, Ask):
            ends_turn = perspective.views[move].turn != event.seat
            left, unclaimed = _sure_card_of(judge, lapse), _certain_sets(judge) * ends_turn
            asks.append(_Ask(move, played, likely[move], bool(event.cards), left, unclaimed))

    found += _lost_cards(perspective, asks)
    found += _unclaimed_sets(perspective, asks, lapses)
    found = without_repeats(perspective.rules, without_faint_praise(found))
    if not any(remark.weight for remark in found):
        found += _stroke_of_luck(asks, found)
    taken = sum(ask.likely == 1 for ask in asks)
    return SeatReview(
        chances=chances,
        likely=likely,
        lapses=lapses,
        remarks=found,
        moments=choose_moments(perspective.rules, found),
        accuracy=round(100 * fmean(qualities)) if len(qualities) >= LEAST_CHOICES else None,
        asks=len(asks),
        hits=sum(ask.hit for ask in asks),
        expected_hits=sum(chances[ask.move] for ask in asks),
        likely_hits=sum(ask.likely for ask in asks),
        sure_offered=taken + sum(ask.left is not None for ask in asks),
        sure_taken=taken,
    )


def _said_of(
    move: int, judge: Judge, played: Ask | Claim, event: Asked | Claimed, lapse: Lapse | None
) -> Iterator[Remark]:
    opinion = remarks.on_lapse(move, judge, lapse) if lapse else praise(move, judge, played)
    if opinion:
        yield opinion
    if isinstance(event, Claimed) and 0 < judge.likely(played) < 1:
        yield remarks.on_guess(move, judge, event, told=opinion is not None)
    elif isinstance(played, Ask) and not (lapse or judge.likely(played)):
        yield remarks.on_sure_miss(move, judge.sight, played)


def _sure_card_of(judge: Judge, lapse: Lapse | None) -> Ask | None:
    better = lapse.better if lapse else None
    return better if isinstance(better, Ask) and judge.likely(better) == 1 else None


def _certain_sets(judge: Judge) -> tuple[str, ...]:
    groups = legal_moves(judge.sight.view).claim_groups
    return tuple(filter(judge.sight.knowledge.certain_claim, groups))


def _lost_cards(perspective: Perspective, asks: list[_Ask]) -> list[Remark]:
    """Each sure card that was left and then lost, once, at its last offer."""
    lost = {}
    for ask in asks:
        if ask.left:
            sure = cell_of(ask.left)
            if (fate := fate_of_card(perspective, sure, ask.move)).kind == "lost":
                lost[fate] = remarks.on_lost_card(ask.move, perspective.rules, sure, fate)
    return list(lost.values())


def _unclaimed_sets(
    perspective: Perspective, asks: list[_Ask], lapses: dict[int, Lapse]
) -> Iterator[Remark]:
    """One remark a set, on the last turn that ended with it unclaimed."""
    for group, move in {group: ask.move for ask in asks for group in ask.unclaimed}.items():
        judge = Judge(perspective.at(move - 1))
        claim = Claim(judge.facts.seat, judge.sight.knowledge.certain_claim(group) or ())
        since = claimable_since(perspective, group, move - 1)
        urged = move in lapses and lapses[move].better == claim
        fate = fate_of_set(perspective, group, move)
        yield remarks.on_unclaimed_set(move, judge, claim, since, fate, urged=urged)


def _stroke_of_luck(asks: list[_Ask], found: list[Remark]) -> list[Remark]:
    """The biggest surprise, for a player who has nothing else to look at."""
    remarked = {remark.move for remark in found}
    surprises = [
        remarks.on_luck(ask.move, cell_of(ask.ask), ask.likely, ask.hit)
        for ask in asks
        if ask.move not in remarked and abs(ask.hit - ask.likely) >= 1 - _SURPRISING
    ]
    return sorted(surprises, key=lambda remark: -remark.weight)[:1]
