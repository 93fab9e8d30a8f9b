"""Everything that a review can say. Each remark is a fact; none is a search's opinion."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Literal

from games.engine import Claimed, Rules

from . import wording as say
from .choices import AskKind, AskVerdict, Cell, ClaimVerdict, group_of
from .hindsight import Fate
from .perspective import Sight

# An ask is a deduction, not plain memory, if its proof needs this many moves.
FINE_PROOF = 2
# A claim is only said to have had a better form if that was likelier by this much.
CLEARLY_LIKELIER = 0.15

Tone = Literal["good", "note", "lapse"]


@dataclass(frozen=True)
class Remark:
    """`weight` ranks a player's moments. `cell` is the square of the grid that shows the point."""

    move: int
    kind: str
    tone: Tone
    weight: float
    text: str
    cell: Cell | None = None
    since: int | None = None

    def to_json(self) -> dict[str, Any]:
        cell = self.cell._asdict() if self.cell else None
        said = {"kind": self.kind, "tone": self.tone, "text": self.text}
        return said | {"since": self.since, "cell": cell}


def on_ask(move: int, sight: Sight, verdict: AskVerdict) -> Remark | None:
    rules, asked = sight.view.rules, verdict.asked
    mover, card = say.player(sight.view.seat or 0), say.holding(rules, asked.subject)
    match verdict.kind:
        case AskKind.BLUFF:
            text = f"A bluff: {mover} was holding {card} all along."
            return Remark(move, "bluff", "note", 1.5, text, asked)
        case AskKind.SIGNAL:
            text = (
                f"No opponent could have {card}, so this works as a signal: "
                f"it tells the team something about {mover}’s hand."
            )
            return Remark(move, "signal", "note", 1, text, asked)
        case AskKind.FORCED:
            text = "This ask could not succeed, but no other ask had much of a chance either."
            return Remark(move, "forced_miss", "note", 0, text, asked)
        case AskKind.HOPELESS:
            return _hopeless_ask(move, sight, verdict)
        case AskKind.SURE if asked.subject not in sight.shown:
            return _deduced_ask(move, sight, asked)
    return None


def _hopeless_ask(move: int, sight: Sight, verdict: AskVerdict) -> Remark:
    rules, asked, better = sight.view.rules, verdict.asked, verdict.likeliest
    proof = sight.proof(*asked)
    shown_by = f", as {say.moves(proof)} showed" if proof else ""
    prospect = "was sure to work"
    if not verdict.sure:
        prospect = f"had {say.odds(verdict.likeliest_chance, exact=verdict.exact)}"
    text = (
        f"{say.player(asked.seat)} could not have {say.holding(rules, asked.subject)}{shown_by}. "
        f"Asking {say.player(better.seat)} for {say.wanted(rules, better.subject)} {prospect}."
    )
    since = max(proof, default=None)
    if verdict.quiet:
        text += " But that would have given more away, and this ask still draws from the pond."
        return Remark(move, "hopeless_ask", "note", 2, text, asked, since)
    weight = 3 + 2 * verdict.likeliest_chance
    return Remark(move, "hopeless_ask", "lapse", weight, text, asked, since)


def _deduced_ask(move: int, sight: Sight, asked: Cell) -> Remark | None:
    proof = sight.proof(*asked)
    if len(proof) < FINE_PROOF:
        return None
    text = (
        f"Put together, {say.moves(proof)} prove that "
        f"{say.player(asked.seat)} had {say.holding(sight.view.rules, asked.subject)}."
    )
    weight = 3 + min(len(proof), 6) / 2
    return Remark(move, "deduction", "good", weight, text, asked, proof[-1])


def on_claim(move: int, sight: Sight, verdict: ClaimVerdict, claim: Claimed) -> Remark | None:
    if verdict.certain:
        return _deduced_claim(move, sight, verdict)
    if verdict.impossible:
        return _hopeless_claim(move, sight.view.rules, verdict)
    guess = say.odds(verdict.chance, "guess", verdict.exact)
    right = claim.outcome == "right"
    parts = [f"This claim was {guess}, and it was {'right' if right else 'wrong'}."]
    if verdict.forced:
        parts.append("There was nothing left to ask for, so a claim had to be made.")
    if verdict.best_chance - verdict.chance >= CLEARLY_LIKELIER:
        best = say.odds(verdict.best_chance, exact=verdict.exact)
        parts.append(f"Naming the holders another way had {best}.")
    doubtful = (Cell(*holder) for holder in claim.named if not sight.knowledge.is_certain(*holder))
    weight = 4 - verdict.chance if right else 6
    return Remark(move, "guessed_claim", "note", weight, " ".join(parts), next(doubtful))


def _deduced_claim(move: int, sight: Sight, verdict: ClaimVerdict) -> Remark | None:
    view, unseen = sight.view, verdict.unseen
    other_hands = sum(bool(count) for seat, count in enumerate(view.counts) if seat != view.seat)
    if not unseen or other_hands < 2:
        return None
    cards = say.listed([say.holding(view.rules, cell.subject) for cell in unseen])
    text = (
        f"{say.sentence(f'{cards} had never been shown')} {say.player(view.seat or 0)} "
        f"could still be certain who had {'them' if len(unseen) > 1 else 'it'}, and named the "
        "whole set right."
    )
    return Remark(move, "deduction", "good", 4 + len(unseen), text, unseen[0])


def _hopeless_claim(move: int, rules: Rules, verdict: ClaimVerdict) -> Remark:
    why = "no deal fitted it"
    if cell := verdict.ruled_out:
        why = f"{say.player(cell.seat)} could not have {say.holding(rules, cell.subject)}"
    text = f"This claim could not be right: {why}."
    if verdict.could_be_certain:
        text += " All six cards could have been named for certain."
    return Remark(move, "hopeless_claim", "lapse", 8 + verdict.could_be_certain, text, cell)


def on_lost_cards(move: int, rules: Rules, lost: Sequence[tuple[Cell, Fate]]) -> Remark:
    """Names the cards of the group that went first, and counts the rest."""
    first, fate = min(lost, key=lambda loss: loss[1].move)
    group = group_of(rules, first.subject)
    cells = [cell for cell, _ in lost if group_of(rules, cell.subject) == group]
    holdings = [
        f"{say.player(seat)} was sure to have "
        + say.listed([say.holding(rules, cell.subject) for cell in cells if cell.seat == seat])
        for seat in dict.fromkeys(cell.seat for cell in cells)
    ]
    name = say.the_group(rules, group)
    ending = f"{say.player(fate.seat)} put down {name}"
    if rules.teams:
        ending = f"the other team won {name}"
    text = f"{say.listed(holdings)}. That chance was passed over, and {ending} at move {fate.move}."
    if more := len(lost) - len(cells):
        text += f" {more} more sure card{'s' * (more > 1)} went the same way."
    return Remark(move, "sure_card_lost", "lapse", 5 + min(len(lost), 4) / 2, text, first)


def on_unclaimed_set(move: int, sight: Sight, group: str, since: int, fate: Fate) -> Remark:
    """Holding a set back is a tactic, so it is a lapse only where it cost the set."""
    rules = sight.view.rules
    ending = {
        "won": f"The team won them anyway, at move {fate.move}.",
        "lost": f"The other team won them at move {fate.move}.",
        "cancelled": f"They went to nobody at move {fate.move}.",
        "left": "They were never claimed.",
    }[fate.kind]
    text = (
        f"{say.player(sight.view.seat or 0)} could have claimed {say.the_group(rules, group)} "
        f"for certain, and had been able to tell since {say.position(since)}. {ending}"
    )
    cards = rules.deck.groups[group].cards
    hardest = min(cards, key=lambda card: (card in sight.view.hand, card in sight.shown))
    cell = Cell(hardest, sight.knowledge.holder(hardest) or 0)
    if fate.kind in ("lost", "cancelled"):
        return Remark(move, "unclaimed_set", "lapse", 9, text, cell, since)
    return Remark(move, "unclaimed_set", "note", 4, text, cell, since)


def on_luck(move: int, rules: Rules, verdict: AskVerdict, hit: bool) -> Remark:
    asked, chance = verdict.asked, say.odds(verdict.chance, exact=verdict.exact)
    text = (
        f"Asking {say.player(asked.seat)} for {say.wanted(rules, asked.subject)} had {chance}, "
        f"{'and it worked' if hit else 'but it missed'}."
    )
    kind = "lucky_hit" if hit else "unlucky_miss"
    return Remark(move, kind, "note", abs(hit - verdict.chance), text, asked)
