"""A hint: the judge's best move from this seat, and the reasons for it."""

from typing import Any

from games.engine import Ask, Claim, Pass, action_to_json

from .choices import AskKind, cell_of, group_of, kind_of_ask
from .facts import Advantage, Danger, Facts
from .faults import asks_of
from .judge import Judge
from .perspective import Sight
from .praise import avoided
from .wording import Sentence, in_words, proved, say

# A player's asks in the group are given as a reason only for an ask with this chance.
_WORTH_A_SIGN = 0.2


def hint(sight: Sight) -> dict[str, Any] | None:
    """None when the seat has nothing to do. The same position always gets the same hint."""
    judge, cell = Judge(sight), None
    match action := judge.best:
        case None:
            return None
        case Ask():
            cell = cell_of(action)
            advice = [say("hint_ask", player=action.target, wanted=action.wanted)]
            reason = why_ask(judge, action)
        case Claim():
            cell = judge.facts.weakest(action)
            advice, reason = claim_advice(sight, action), why_claim(judge, action)
        case Pass():
            advice, reason = [say("hint_pass", player=action.target)], [say("hint_no_cards")]
    return {
        "action": action_to_json(action),
        "advice": in_words(advice),
        "reason": in_words(reason),
        "says": {"advice": advice, "reason": reason},
        "cell": cell._asdict() if cell else None,
    }


def why_ask(judge: Judge, ask: Ask) -> list[Sentence]:
    sight, facts, chance = judge.sight, judge.facts, judge.likely(ask)
    asked, group = cell_of(ask), facts.group(ask)
    finish = [say("hint_finish", group=group)] * (facts.finishes(ask) and facts.rules.book > 2)
    if chance == 1:
        return proved("hint_sure", *asked, sight.proof(*asked)) + finish
    if chance == 0:
        is_signal = kind_of_ask(sight, ask) is AskKind.SIGNAL
        purpose = "hint_draw" if sight.view.pond else "hint_signal" if is_signal else "hint_miss"
        says = [say(purpose, holding=ask.wanted)]
    else:
        says = [say("hint_chance", player=ask.target, holding=ask.wanted, chance=chance)]
        if chance >= sight.knowledge.chance(*asked) and chance >= _WORTH_A_SIGN:
            says += asks_of(sight, group, ask.target, "hint_asked")
    if other := judge.passed_over(ask):
        return says + _why_not(facts, ask, other)
    if chance:
        says += finish or _progress(facts, ask)
    if danger := avoided(judge, ask):
        says.append(_warning(danger, ask))
    return says + [say("hint_none_likelier")] * (len(says) == 1 and chance > 0)


def _progress(facts: Facts, ask: Ask) -> list[Sentence]:
    if (partner := facts.partner_in(ask)) is not None:
        return [say("hint_partner_asked", player=partner, group=facts.group(ask))]
    return [say("hint_held", count=facts.held(ask), group=facts.group(ask))] * (facts.held(ask) > 1)


def _why_not(facts: Facts, ask: Ask, other: Ask) -> list[Sentence]:
    """That another ask is sure, or likelier, and why to leave it."""
    if (chance := facts.likely(other)) == 1:
        left = say("hint_sure_left", player=other.target, holding=other.wanted)
    else:
        left = say("hint_likelier_left", player=other.target, wanted=other.wanted, chance=chance)
    return [left, *_advantage(facts, facts.advantages(ask, other)[0], ask, other)]


def _advantage(facts: Facts, advantage: Advantage, ask: Ask, other: Ask) -> list[Sentence]:
    own, its = facts.group(ask), facts.group(other)
    match advantage:
        case "harder":
            return [say("over_harder", group=own)]
        case "finishes":
            return [say("over_finishes", group=own)]
        case "unseen":
            return [say("over_unseen")]
        case "quieter":
            return [say("over_quieter", group=its, count=facts.held(other))]
        case "safer":
            danger = facts.worse_danger(other, ask)
            assert danger
            return [_warning(danger, ask)]
        case "signal":
            return [say("over_signal")]
        case "partner":
            return [say("over_partner", player=facts.partner_in(ask), group=own)]
        case "fuller":
            return [say("over_fuller", group=own, count=facts.held(ask))]
        case "smaller_stake":
            return [say("over_stake", group=its, held=facts.held(other))]


def _warning(danger: Danger, ask: Ask) -> Sentence:
    code = "hint_avoid_own" if danger.holder == ask.seat else "hint_avoid_knower"
    return say(code, player=danger.seat, other=danger.holder, cards=list(danger.cards))


def claim_advice(sight: Sight, claim: Claim) -> list[Sentence]:
    seats = dict.fromkeys(seat for _, seat in claim.holders)
    says = [say("hint_claim", group=group_of(sight.view.rules, claim.holders[0][0]))]
    says += [
        say("hint_holder", player=seat, cards=[card for card, at in claim.holders if at == seat])
        for seat in seats
        if seat != claim.seat
    ]
    if claim.seat in seats:
        says.append(say("hint_rest" if len(seats) > 1 else "hint_all_six"))
    return says


def why_claim(judge: Judge, claim: Claim) -> list[Sentence]:
    chance, asks = judge.likely(claim), judge.facts.chances
    says = [say("hint_certain")]
    if chance < 1:
        says = [say("hint_guess", chance=chance), say("hint_no_waiting" if asks else "hint_forced")]
    if asks and asks[sure := judge.tempting[0]] == 1:
        says.append(say("hint_sure_after", player=sure.target, holding=sure.wanted))
    return says
