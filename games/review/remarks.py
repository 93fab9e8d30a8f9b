"""Remarks that state a fact about a move: what was proved, and what came of it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Literal

from games.engine import Claimed, Rules

from .choices import AskKind, AskVerdict, Cell, ClaimVerdict, group_of
from .hindsight import Fate
from .perspective import Sight
from .wording import MOST_MOVES_NAMED, Sentence, in_words, proved, say

# An ask is a deduction, not plain memory, if its proof needs this many moves.
FINE_PROOF = 2
# Plain memory earns a remark once the move remembered is this old.
LONG_AGO = 10
# The weight of a plain error that cost little: it is a moment only for want of others.
_SLIGHT = 0.5

Tone = Literal["good", "note", "lapse"]


@dataclass(frozen=True)
class Remark:
    """`cell` is the square of the grid that shows the point, and `weight` ranks a player's moments:
    a lapse weighs what it cost, and a remark that weighs nothing is no moment."""

    move: int
    kind: str
    tone: Tone
    weight: float
    says: Sequence[Sentence]
    cell: Cell | None = None
    since: int | None = None

    def to_json(self, mover: int) -> dict[str, Any]:
        holders = {each["player"] for each in self.says if "player" in each and _places(each)}
        return {
            "kind": self.kind,
            "tone": self.tone,
            "text": in_words(self.says),
            "says": list(self.says),
            "since": self.since,
            "cell": self.cell._asdict() if self.cell else None,
            # Whatever the mover could know was known with the help of the mover's own hand.
            "reveals": sorted({mover, *holders}),
        }


def _places(sentence: Sentence) -> bool:
    """Whether it says where some card is, or may be."""
    return not sentence.keys().isdisjoint(("holding", "wanted", "cards"))


def on_ask(move: int, sight: Sight, verdict: AskVerdict) -> Remark | None:
    asked, mover = verdict.asked, sight.view.seat
    match verdict.kind:
        case AskKind.BLUFF | AskKind.SIGNAL:
            kind = verdict.kind.name.lower()
            says = [say(kind, mover=mover, holding=asked.subject)]
            return Remark(move, kind, "note", 0, says, asked)
        case AskKind.FORCED:
            return Remark(move, "forced_miss", "note", 0, [say("forced_miss")], asked)
        case AskKind.HOPELESS:
            return on_hopeless_ask(move, sight, verdict, verdict.likeliest)
        case AskKind.SURE:
            return _sure_ask(move, sight, asked)
    return None


def on_hopeless_ask(
    move: int, sight: Sight, verdict: AskVerdict, better: Cell | None, cost: float = 0
) -> Remark:
    """It names no `better` ask where another remark names a different one."""
    asked = verdict.asked
    proof = sight.proof(*asked)
    says = proved("ruled_out", *asked, proof)
    if better:
        says.append(prospect(sight, better, "better_ask" if cost else "better_likely"))
    since = max(proof, default=None)
    if verdict.quiet and better and not cost:
        return Remark(move, "hopeless_ask", "note", 0, [*says, say("quiet_draw")], asked, since)
    return Remark(move, "hopeless_ask", "lapse", cost or _SLIGHT, says, asked, since)


def prospect(sight: Sight, ask: Cell, code: str = "better_likely") -> Sentence:
    """An ask that could have been made, and its chance."""
    chance = sight.reading.likely(*ask)
    if chance == 1:
        return say("better_sure", player=ask.seat, wanted=ask.subject)
    if chance == 0 and sight.view.rules.hand_size:
        return say("better_draw", wanted=ask.subject)
    if chance == 0:
        return say("better_miss", player=ask.seat)
    return say(code, player=ask.seat, wanted=ask.subject, chance=chance)


def _sure_ask(move: int, sight: Sight, asked: Cell) -> Remark | None:
    proof, held = sight.proof(*asked), {"player": asked.seat, "holding": asked.subject}
    if len(proof) >= FINE_PROOF and asked.subject not in sight.shown:
        says = [say("deduced", moves=list(proof), **held)]
        if len(proof) > MOST_MOVES_NAMED:
            says = proved("sure", *asked, proof)
        return Remark(move, "deduction", "good", 3 + min(len(proof), 6) / 2, says, asked, proof[-1])
    if len(proof) == 1 and move - proof[0] >= LONG_AGO:
        says = [say("remembered", mover=sight.view.seat, move=proof[0], **held)]
        weight = 1 + min(move - proof[0], 40) / 20
        return Remark(move, "good_memory", "good", weight, says, asked, proof[0])
    return None


def on_claim(
    move: int, sight: Sight, verdict: ClaimVerdict, claim: Claimed, *, told: bool
) -> Remark | None:
    """Another remark may have `told` its chance."""
    if verdict.certain:
        return _deduced_claim(move, sight, verdict)
    if verdict.impossible:
        return _hopeless_claim(move, verdict)
    right = claim.outcome == "right"
    says = [say("guess_right" if right else "guess_wrong", chance=verdict.chance)]
    if told:
        says = [say("came_off" if right else "went_wrong")]
    if verdict.forced:
        says.append(say("claim_forced"))
    doubtful = (Cell(*holder) for holder in claim.named if not sight.knowledge.is_certain(*holder))
    return Remark(move, "guessed_claim", "note", 0, says, next(doubtful))


def _deduced_claim(move: int, sight: Sight, verdict: ClaimVerdict) -> Remark | None:
    view, unseen = sight.view, verdict.unseen
    other_hands = sum(bool(count) for seat, count in enumerate(view.counts) if seat != view.seat)
    if not unseen or other_hands < 2:
        return None
    cards = [cell.subject for cell in unseen]
    says = [say("placed_unseen", count=len(cards), cards=cards, mover=view.seat)]
    return Remark(move, "deduction", "good", 4 + len(unseen), says, unseen[0])


def _hopeless_claim(move: int, verdict: ClaimVerdict) -> Remark:
    says = [say("claim_impossible")]
    if cell := verdict.ruled_out:
        says = [say("claim_ruled_out", player=cell.seat, holding=cell.subject)]
    if verdict.could_be_certain:
        says.append(say("claim_was_certain"))
    return Remark(move, "hopeless_claim", "lapse", _SLIGHT, says, cell)


def on_lost_cards(
    move: int, rules: Rules, lost: Sequence[tuple[Cell, Fate]], told: Cell | None
) -> Remark:
    """Names the cards of one group, and counts the rest. Another remark may have `told` of one."""
    first, fate = min(lost, key=lambda loss: (loss[0] != told, loss[1].move))
    group = group_of(rules, first.subject)
    cells = [cell for cell, _ in lost if group_of(rules, cell.subject) == group]
    cells.sort(key=lambda cell: rules.deck.position.get(cell.subject, 0))
    loss = {"group": group, "move": fate.move} | ({} if rules.teams else {"player": fate.seat})
    if first == told:
        says = [say("set_lost" if rules.teams else "book_lost", **loss)]
    else:
        says = [
            say("sure_cards", player=seat, cards=[c.subject for c in cells if c.seat == seat])
            for seat in dict.fromkeys(cell.seat for cell in cells)
        ]
        says.append(say("passed_over_set" if rules.teams else "passed_over_book", **loss))
    if more := len(lost) - len(cells):
        says.append(say("more_lost", count=more))
    return Remark(move, "sure_card_lost", "lapse", 0, says, first)


def on_unclaimed_set(
    move: int, sight: Sight, group: str, since: int, fate: Fate, *, told: bool
) -> Remark:
    """Holding a set back is a tactic, so it is a lapse only where it cost the set."""
    says = [
        *([] if told else [say("could_claim", mover=sight.view.seat, group=group)]),
        say("certain_since", move=since) if since else say("certain_since_deal"),
        say(f"set_{fate.kind}", group=group, move=fate.move),
    ]
    cards = sight.view.rules.deck.groups[group].cards
    hardest = min(cards, key=lambda card: (card in sight.view.hand, card in sight.shown))
    cell = Cell(hardest, sight.knowledge.holder(hardest) or 0)
    tone: Tone = "lapse" if fate.kind in ("lost", "cancelled") else "note"
    return Remark(move, "unclaimed_set", tone, 0, says, cell, since)


def on_luck(move: int, asked: Cell, likely: float, hit: bool) -> Remark:
    code, kind = ("lucky", "lucky_hit") if hit else ("unlucky", "unlucky_miss")
    says = [say(code, player=asked.seat, wanted=asked.subject, chance=likely)]
    return Remark(move, kind, "note", abs(hit - likely), says, asked)
