"""What the review says of a move: the judge's verdict, what was proved, and what came of it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Literal

from games.engine import Ask, Claim, Claimed, Rules

from .choices import AskKind, Cell, cell_of, group_of, kind_of_ask
from .hindsight import Fate
from .judge import Judge, Lapse
from .perspective import Sight
from .themes import THEME_OF
from .wording import Sentence, in_words, say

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
            "theme": THEME_OF.get(self.kind),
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


def on_lapse(move: int, judge: Judge, lapse: Lapse) -> Remark:
    is_proved = lapse.kind in ("hopeless_ask", "sure_card_left")
    since = max(judge.sight.proof(*lapse.cell), default=None) if is_proved else None
    return Remark(move, lapse.kind, "lapse", lapse.cost, lapse.says, lapse.cell, since)


def on_sure_miss(move: int, sight: Sight, ask: Ask) -> Remark:
    """For an ask that cannot hit, and is no lapse."""
    asked, kind = cell_of(ask), kind_of_ask(sight, ask)
    if kind is not AskKind.MISS:
        name = kind.name.lower()
        return Remark(move, name, "note", 0, [say(name, mover=ask.seat, holding=ask.wanted)], asked)
    says = [say("drawing_miss" if sight.view.pond else "sound_miss")]
    return Remark(move, "forced_miss", "note", 0, says, asked)


def on_guess(move: int, judge: Judge, claim: Claimed, *, told: bool) -> Remark:
    """For a claim that might be right. Another remark may have `told` its chance."""
    view, played, right = judge.sight.view, Claim(claim.seat, claim.named), claim.outcome == "right"
    says = [say("guess_right" if right else "guess_wrong", chance=judge.likely(played))]
    if told:
        says = [say("came_off" if right else "went_wrong")]
    if view.turn == view.seat and not judge.facts.chances:
        says.append(say("claim_forced"))
    return Remark(move, "guessed_claim", "note", 0, says, judge.facts.weakest(played))


def on_lost_card(move: int, rules: Rules, sure: Cell, fate: Fate) -> Remark:
    """What came of the sure card that a lapse left."""
    loss = {"group": group_of(rules, sure.subject), "move": fate.move}
    says = [say("set_lost", **loss) if rules.teams else say("book_lost", **loss, player=fate.seat)]
    return Remark(move, "sure_card_lost", "lapse", 0, says, sure)


def on_unclaimed_set(
    move: int, judge: Judge, claim: Claim, since: int, fate: Fate, *, urged: bool
) -> Remark:
    """It is a lapse only where the judge `urged` the claim, and the set was then not won."""
    group = judge.facts.group(claim)
    says = [
        *([] if urged else [say("could_claim", mover=claim.seat, group=group)]),
        say("certain_since", move=since) if since else say("certain_since_deal"),
        say(f"set_{fate.kind}", group=group, move=fate.move),
    ]
    tone: Tone = "lapse" if urged and fate.kind in ("lost", "cancelled") else "note"
    return Remark(move, "unclaimed_set", tone, 0, says, judge.facts.weakest(claim), since)


def on_luck(move: int, asked: Cell, likely: float, hit: bool) -> Remark:
    code, kind = ("lucky", "lucky_hit") if hit else ("unlucky", "unlucky_miss")
    says = [say(code, player=asked.seat, wanted=asked.subject, chance=likely)]
    return Remark(move, kind, "note", abs(hit - likely), says, asked)
