"""What can be held against a move beside a better one, and how that is told."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from games.engine import Ask, Claim

from .choices import Cell, cell_of
from .facts import CLEARLY_LIKELIER, Facts
from .perspective import Sight
from .wording import Sentence, proved, say

# Below this chance, an ask is not held up as the one that should have been made.
_USEFUL = 0.1
# A partner is taken to have a card from this chance on.
_WITH_PARTNER = 0.45


class Fault(NamedTuple):
    kind: str
    better: Ask | Claim | None
    size: float  # what its cost is in proportion to: mostly the chance that was given up
    cell: Cell
    says: Callable[[], list[Sentence]]  # Proofs take time, and few faults are told.


def faults_of_ask(facts: Facts, played: Ask, better: Ask) -> Iterator[Fault]:
    sight, advantages = facts.sight, facts.advantages(better, played)
    chance, its_chance = facts.likely(played), facts.likely(better)
    asked, instead, lost = cell_of(played), cell_of(better), its_chance - chance
    finish = [say("would_finish", group=facts.group(better))] * ("finishes" in advantages)
    gamble = [say("gambled", chance=chance)] if chance else [say("could_not_hit")]
    likelier = prospect(facts, better, "better_ask")

    if chance == 0 and its_chance >= _USEFUL:
        yield Fault(
            *("hopeless_ask", better, lost, asked),
            lambda: [*proved("ruled_out", *asked, sight.proof(*asked)), likelier],
        )
    if its_chance == 1:
        first = [say("take_it_first")] if facts.rules.extra_turn else gamble
        yield Fault(
            *("sure_card_left", better, lost, instead),
            lambda: [*proved("sure", *instead, sight.proof(*instead)), *(finish or first)],
        )
        return
    if "safer" in advantages and -CLEARLY_LIKELIER / 4 < lost < 2 * CLEARLY_LIKELIER:
        yield _dangerous_turn(facts, played, better)
    if "quieter" in advantages and lost < CLEARLY_LIKELIER and (its_chance or sight.view.pond):
        yield from _given_away(facts, played, better)
    if lost < CLEARLY_LIKELIER:
        return
    partner = facts.partner_in(played)
    if partner is not None and _has_it(facts, played, partner) > _has_it(facts, better, partner):
        there = say("with_partner", holding=played.wanted, chance=_has_it(facts, played, partner))
        says = [*asks_of(sight, played.wanted, partner, "partner_asked"), there, likelier]
        yield Fault("partner_ignored", better, lost, Cell(played.wanted, partner), says.copy)
    elif "partner" in advantages:
        asks = asks_of(sight, better.wanted, facts.partner_in(better), "partner_asked")
        says = [*asks, likelier, *(finish or gamble)]
        yield Fault("partner_ignored", better, lost, instead, says.copy)
    asks = [] if sight.reading.asks_by(*asked) else asks_of(sight, *instead)
    yield Fault("likely_card_missed", better, lost, instead, [*asks, likelier, *gamble].copy)


def _has_it(facts: Facts, ask: Ask, partner: int) -> float:
    chance = facts.sight.reading.likely(ask.wanted, partner)
    return chance if _WITH_PARTNER <= chance < 1 else 0


def _dangerous_turn(facts: Facts, played: Ask, better: Ask) -> Fault:
    danger = facts.worse_danger(played, better)
    assert danger
    seats = {"player": danger.seat, "other": danger.holder}
    says = [
        say("turn_to_knower", **seats, cards=list(danger.cards)),
        *asks_of(facts.sight, danger.group, danger.seat),
        prospect(facts, better, "better_safer"),
    ]
    size = (1 - facts.likely(played)) * len(danger.cards)
    return Fault("dangerous_turn", better, size, Cell(danger.cards[0], danger.holder), says.copy)


def _given_away(facts: Facts, played: Ask, better: Ask) -> Iterator[Fault]:
    """It takes someone to use what was told: a rival for the group, or whoever draws one."""
    group, held = facts.group(played), facts.held(played)
    users = asks_of(facts.sight, group, facts.rival_in(played))
    if not users and facts.sight.view.pond and facts.in_pond(played) > 0.5:
        users = [say("pond_may_bring")]
    if users or not (facts.rules.teams or facts.rules.hand_size):
        gave = say("gave_away", mover=played.seat, group=group, count=held)
        says = [gave, *users, prospect(facts, better, "better_quieter")]
        kind = "set_given_away" if facts.rules.teams else "rank_given_away"
        yield Fault(kind, better, held, cell_of(played), says.copy)


def late_claim(facts: Facts, played: Ask, claim: Claim) -> Fault:
    chance = facts.likely(claim)
    code = "could_claim" if chance == 1 else "could_guess"
    says = [
        say(code, mover=claim.seat, group=facts.group(claim), chance=chance),
        say("set_at_risk", player=played.target),
    ]
    size = chance * (1 - facts.likely(played))
    return Fault("late_claim", claim, size, facts.weakest(claim), says.copy)


def faults_of_claim(
    facts: Facts, played: Claim, instead: Ask | Claim | None, least: float
) -> Iterator[Fault]:
    """A claim of this set is too early below the `least` chance, and `instead` is then better."""
    renamed = Claim(played.seat, facts.sight.reading.best_claim(facts.group(played)))
    chance, its_chance = facts.likely(played), facts.likely(renamed)
    weakest = facts.weakest(played)
    doubt = _doubt(facts, played, weakest)
    if its_chance < least and instead != renamed:
        says = [*doubt, _rather(facts, instead)]
        kind = "early_claim" if chance else "hopeless_claim"
        yield Fault(kind, instead, 1 - chance, weakest, says.copy)
    elif its_chance - chance >= CLEARLY_LIKELIER or chance == 0 < its_chance:
        says = [*doubt, _renaming(facts, played, renamed)]
        kind = "misnamed_claim" if chance else "hopeless_claim"
        yield Fault(kind, renamed, its_chance - chance, weakest, says.copy)


def _doubt(facts: Facts, claim: Claim, weakest: Cell) -> list[Sentence]:
    chance, own = facts.likely(claim), facts.sight.reading.likely(*weakest)
    named = {"player": weakest.seat, "holding": weakest.subject}
    if chance == 0:
        return [say("claim_impossible") if own else say("claim_ruled_out", **named)]
    if own - chance < 0.005:
        return [say("claim_hung_on", **named, chance=own)]
    return [say("claim_chance", chance=chance), say("long_shot", **named, chance=own)]


def _rather(facts: Facts, move: Ask | Claim | None) -> Sentence:
    if move is None:
        return say("better_hold")
    if isinstance(move, Claim):
        return say("better_other_set", group=facts.group(move), chance=facts.likely(move))
    if not facts.likely(move):
        return say("better_hold")
    return prospect(facts, move, "better_wait")


def _renaming(facts: Facts, played: Claim, renamed: Claim) -> Sentence:
    changed = [holder for holder in renamed.holders if holder not in played.holders]
    seats, chance = {seat for _, seat in changed}, facts.likely(renamed)
    if len(seats) > 1:
        return say("claim_was_certain") if chance == 1 else say("better_renamed", chance=chance)
    cards = [card for card, _ in changed]
    return say("better_named", player=seats.pop(), cards=cards, chance=chance)


def prospect(facts: Facts, ask: Ask, code: str) -> Sentence:
    """An ask that could have been made, and its chance."""
    chance = facts.likely(ask)
    if chance == 1:
        return say("better_sure", player=ask.target, wanted=ask.wanted)
    if chance == 0 and facts.rules.hand_size:
        return say("better_draw", wanted=ask.wanted)
    if chance == 0:
        return say("better_miss", player=ask.target)
    return say(code, player=ask.target, wanted=ask.wanted, chance=chance)


def asks_of(sight: Sight, subject: str, seat: int | None, code: str = "asked") -> list[Sentence]:
    """How often a seat has asked in this group, if it has."""
    asks = () if seat is None else sight.reading.asks_by(subject, seat)
    if not asks:
        return []
    group, last = sight.view.rules.deck.group_of.get(subject, subject), sight.move_numbers[asks[-1]]
    return [say(code, player=seat, group=group, count=len(asks), move=last)]
