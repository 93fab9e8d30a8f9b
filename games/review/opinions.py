"""Remarks that judge a choice: why another move was better, or why this one was good."""

from games.engine import Ask, Claim

from .advice import (
    CLEARLY_LIKELIER,
    LEAST_GAP,
    Advice,
    Danger,
    accounts_for,
    danger_from,
    keenest,
    partner_with,
    regret,
)
from .appraisal import Appraisal
from .choices import Cell, group_of
from .perspective import Sight
from .remarks import Remark, prospect
from .wording import Sentence, proved, say

# A read is worth a remark if it gives a hit this chance, and adds this much to it.
_GOOD_READ, _LEAST_READ = 0.4, 0.15


def cell_of(ask: Ask) -> Cell:
    return Cell(ask.wanted, ask.target)


def asks_of(sight: Sight, subject: str, seat: int | None, code: str = "asked") -> list[Sentence]:
    """How often a seat has asked in this group, if it has."""
    asks = () if seat is None else sight.reading.asks_by(subject, seat)
    if not asks:
        return []
    group, last = group_of(sight.view.rules, subject), sight.move_numbers[asks[-1]]
    return [say(code, player=seat, group=group, count=len(asks), move=last)]


def warning(sight: Sight, danger: Danger, knower: str, collector: str) -> Sentence:
    """One of two sentences, by whether the opponent knows of any card to take."""
    seats = {"mover": sight.view.seat, "player": danger.seat}
    if danger.cards:
        return say(knower, **seats, other=danger.holder, cards=list(danger.cards))
    return say(collector, **seats, group=[*sight.view.rules.deck.groups][danger.group])


def avoided(appraisal: Appraisal, ask: Ask) -> Danger | None:
    """The opponent whom it would have been clearly worse to ask for the same thing."""
    if danger_from(appraisal, ask.target):
        return None
    for other in sorted(appraisal.asks, key=lambda other: appraisal.concern(other, "danger")):
        if (
            other.wanted == ask.wanted
            and appraisal.likely(other) >= max(appraisal.likely(ask) - 0.1, 0.1)
            and accounts_for(appraisal, other, ask, "danger")
        ):
            return danger_from(appraisal, other.target)
    return None


def on_advice(move: int, appraisal: Appraisal, played: Ask | Claim, advice: Advice) -> Remark:
    better = advice.better
    if isinstance(played, Claim):
        says, cell = _against_claim(appraisal, played, better)
    elif isinstance(better, Claim):
        says, cell = _for_claim(appraisal, played, better)
    else:
        says, cell = _against_ask(appraisal, played, better, advice.kind)
    return Remark(move, advice.kind, "lapse", advice.cost, says, cell)


def _against_ask(
    appraisal: Appraisal, played: Ask, better: Ask, kind: str
) -> tuple[list[Sentence], Cell]:
    sight, at = appraisal.sight, appraisal.position
    asked, instead = cell_of(played), cell_of(better)
    group, other_group = (group_of(at.rules, ask.wanted) for ask in (played, better))
    held = int(at.held[at.heard.numbers[group]])
    chance = appraisal.likely(played)
    gamble = [say("gambled", chance=chance)] * (0 < chance < appraisal.likely(better) - 0.05)
    likelier = prospect(sight, instead, "better_ask")
    finish = [say("would_finish", group=other_group)] * appraisal.finishes(better)

    if kind == "dangerous_turn" and (danger := danger_from(appraisal, played.target)):
        wanted = [*at.rules.deck.groups.values()][danger.group]
        says = [
            warning(sight, danger, "turn_to_knower", "turn_to_collector"),
            *asks_of(sight, wanted.id, danger.seat),
            prospect(sight, instead, "better_safer"),
        ]
        likeliest = wanted.cards[at.cards[danger.group, :, danger.seat].argmax()]
        return says, Cell(likeliest, danger.seat)
    if kind in ("set_given_away", "rank_given_away"):
        rival = asks_of(sight, group, keenest(appraisal, group, partner=False))
        in_pond = [say("pond_may_bring")] * bool(at.in_pond[at.heard.numbers[group]] > 0.5)
        gave = say("gave_away", mover=at.seat, group=group, count=held)
        return [gave, *(rival or in_pond), prospect(sight, instead, "better_quieter")], asked
    if kind == "partner_ignored":
        if (partner := partner_with(appraisal, played)) is not None:
            there = Cell(played.wanted, partner)
            says = asks_of(sight, group, partner, "partner_asked")
            likely = sight.reading.likely(*there)
            says.append(say("with_partner", holding=there.subject, chance=likely))
            return [*says, likelier], there
        partner = keenest(appraisal, other_group, partner=True)
        says = asks_of(sight, other_group, partner, "partner_asked")
        return [*says, likelier, *(finish or gamble)], instead
    if kind == "sure_card_left":
        sure = proved("sure", *instead, sight.proof(*instead))
        keeps_turn = [say("take_it_first")] if at.rules.extra_turn else gamble
        return [*sure, *(finish or keeps_turn)], instead
    says = [*asks_of(sight, other_group, better.target), likelier, *gamble]
    return says, instead


def _for_claim(appraisal: Appraisal, played: Ask, claim: Claim) -> tuple[list[Sentence], Cell]:
    sight, chance = appraisal.sight, appraisal.likely(claim)
    group = group_of(sight.view.rules, claim.holders[0][0])
    code = "could_claim" if chance == 1 else "could_guess"
    says = [say(code, mover=claim.seat, group=group, chance=chance)]
    if not sight.view.rules.must_hold or chance < 1:
        says.append(say("set_at_risk", player=played.target))
    return says, _weakest(sight, claim)


def _against_claim(
    appraisal: Appraisal, played: Claim, better: Ask | Claim
) -> tuple[list[Sentence], Cell]:
    sight = appraisal.sight
    weakest = _weakest(sight, played)
    chance = sight.reading.likely(*weakest)
    doubt = say("long_shot", player=weakest.seat, holding=weakest.subject, chance=chance)
    says = [say("claim_chance", chance=appraisal.likely(played))]
    if chance - appraisal.likely(played) < 0.005:
        says = [say("claim_hung_on", player=weakest.seat, holding=weakest.subject, chance=chance)]
    elif isinstance(better, Ask):
        says.append(doubt)
    if not appraisal.likely(played):  # The remark on a hopeless claim says why.
        says = []
    if isinstance(better, Ask):
        return [*says, prospect(sight, cell_of(better), "better_wait")], weakest
    changed = [holder for holder in better.holders if holder not in played.holders]
    seats, chance = {seat for _, seat in changed}, appraisal.likely(better)
    if len(seats) > 1:
        return [*says, say("better_renamed", chance=chance)], weakest
    cards = [card for card, _ in changed]
    return [*says, say("better_named", player=seats.pop(), cards=cards, chance=chance)], weakest


def _weakest(sight: Sight, claim: Claim) -> Cell:
    cells = [Cell(*holder) for holder in claim.holders]
    return min(cells, key=lambda cell: (sight.reading.likely(*cell), cell.seat == claim.seat))


def on_good_choice(move: int, appraisal: Appraisal, played: Ask | Claim) -> Remark | None:
    """For a move with no clearly better one. It is as good whether or not it comes off."""
    sight, likely = appraisal.sight, appraisal.likely(played)
    if isinstance(played, Claim):
        before = sight.knowledge.claim_chance(played.holders)
        if likely < 0.7 or likely - before < CLEARLY_LIKELIER:
            return None
        says = [say("read_claim", before=before, chance=likely)]
        return Remark(move, "good_read", "good", 4 + likely - before, says, _weakest(sight, played))

    asked = cell_of(played)
    before = sight.knowledge.chance(*asked)
    if likely >= _GOOD_READ and likely - before >= _LEAST_READ:
        if says := asks_of(sight, *asked):
            says.append(say("read", holding=asked.subject, before=before, chance=likely))
        else:
            held = {"player": asked.seat, "holding": asked.subject}
            says = [say("read_others", **held, before=before, chance=likely)]
        return Remark(move, "good_read", "good", 2 + 6 * (likely - before), says, asked)
    is_sound_gamble = 0 < likely < 0.6 and regret(appraisal, played) < LEAST_GAP
    if is_sound_gamble and (danger := avoided(appraisal, played)):
        says = [warning(sight, danger, "avoided_knower", "avoided_collector")]
        return Remark(move, "safe_ask", "good", 5, says, asked)
    return None
