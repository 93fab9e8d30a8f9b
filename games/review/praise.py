"""Remarks on a move that was good, whether or not it came off."""

from games.engine import Ask, Claim

from .choices import Cell, cell_of
from .facts import CLEARLY_LIKELIER, Danger
from .faults import asks_of
from .judge import CLEAR_GAP, Judge
from .remarks import Remark
from .wording import MOST_MOVES_NAMED, proved, say

# A read is worth a remark if it gives a hit this chance, and adds this much to it.
_GOOD_READ, _LEAST_READ = 0.4, 0.15
# An ask is a deduction, not plain memory, if its proof needs this many moves.
_FINE_PROOF = 2
# Plain memory earns a remark once the move remembered is this old.
_LONG_AGO = 10


def praise(move: int, judge: Judge, played: Ask | Claim) -> Remark | None:
    """For a move that is no lapse."""
    if isinstance(played, Claim):
        is_certain = judge.likely(played) == 1
        return (_deduced_claim if is_certain else _read_claim)(move, judge, played)
    chances = judge.facts.chances
    if chances[played] == 1:
        # There is nothing to admire where an ask made blindly would as often have hit.
        is_found = 2 * sum(chance == 1 for chance in chances.values()) <= len(chances)
        return _sure_ask(move, judge, played) if is_found else None
    if judge.gap(played) >= CLEAR_GAP:
        return None
    return _read_ask(move, judge, played) or _safe_ask(move, judge, played)


def _sure_ask(move: int, judge: Judge, ask: Ask) -> Remark | None:
    sight, asked = judge.sight, cell_of(ask)
    proof, held = sight.proof(*asked), {"player": asked.seat, "holding": asked.subject}
    if len(proof) >= _FINE_PROOF and asked.subject not in sight.shown:
        says = [say("deduced", moves=list(proof), **held)]
        if len(proof) > MOST_MOVES_NAMED:
            says = proved("sure", *asked, proof)
        return Remark(move, "deduction", "good", 3 + min(len(proof), 6) / 2, says, asked, proof[-1])
    reminders = (sight.move_numbers[each] for each in sight.reading.asks_by(*asked))
    if len(proof) == 1 and move - max([*proof, *reminders]) >= _LONG_AGO:
        says = [say("remembered", mover=ask.seat, move=proof[0], **held)]
        weight = 1 + min(move - proof[0], 40) / 20
        return Remark(move, "good_memory", "good", weight, says, asked, proof[0])
    return None


def _read_ask(move: int, judge: Judge, ask: Ask) -> Remark | None:
    asked, likely = cell_of(ask), judge.likely(ask)
    before = judge.sight.knowledge.chance(*asked)
    if likely < _GOOD_READ or likely - before < _LEAST_READ or len(judge.facts.chances) == 1:
        return None
    if says := asks_of(judge.sight, *asked):
        says.append(say("read", holding=asked.subject, before=before, chance=likely))
    else:
        held = {"player": asked.seat, "holding": asked.subject}
        says = [say("read_others", **held, before=before, chance=likely)]
    return Remark(move, "good_read", "good", 2 + 6 * (likely - before), says, asked)


def _safe_ask(move: int, judge: Judge, ask: Ask) -> Remark | None:
    if not (0 < judge.likely(ask) < 0.6 and (danger := avoided(judge, ask))):
        return None
    seats = {"mover": ask.seat, "player": danger.seat, "other": danger.holder}
    says = [say("avoided_knower", **seats, cards=list(danger.cards))]
    return Remark(move, "safe_ask", "good", 5, says, Cell(danger.cards[0], danger.holder))


def avoided(judge: Judge, ask: Ask) -> Danger | None:
    """The opponent who was as likely to have the card, and whom it was a lapse to ask for it."""
    facts, least = judge.facts, max(judge.likely(ask) - 0.1, 0.1)
    for other, chance in facts.chances.items():
        if other.wanted == ask.wanted and chance >= least and not facts.dangers(ask):
            fault = facts.worse_danger(other, ask) and judge.fault(other)
            if fault and fault.kind == "dangerous_turn":
                return facts.worse_danger(other, ask)
    return None


def _read_claim(move: int, judge: Judge, claim: Claim) -> Remark | None:
    likely, before = judge.likely(claim), judge.sight.knowledge.claim_chance(claim.holders)
    if likely < 0.7 or likely - before < CLEARLY_LIKELIER:
        return None
    says = [say("read_claim", before=before, chance=likely)]
    return Remark(move, "good_read", "good", 4 + likely - before, says, judge.facts.weakest(claim))


def _deduced_claim(move: int, judge: Judge, claim: Claim) -> Remark | None:
    sight = judge.sight
    named = (Cell(*holder) for holder in claim.holders)
    unseen = [cell for cell in named if cell.seat != claim.seat and cell.subject not in sight.shown]
    other_hands = sum(bool(n) for seat, n in enumerate(sight.view.counts) if seat != claim.seat)
    if not unseen or other_hands < 2:
        return None
    cards = [cell.subject for cell in unseen]
    says = [say("placed_unseen", count=len(cards), cards=cards, mover=claim.seat)]
    return Remark(move, "deduction", "good", 4 + len(unseen), says, unseen[0])
