"""A hint: the move that the review would think best from this seat, and the reasons for it."""

from typing import Any

from games.engine import Action, Ask, Claim, Pass, action_to_json, legal_moves

from .advice import CLEARLY_LIKELIER, LEAST_GAP, accounts_for, danger_from, keenest, soundest_ask
from .appraisal import Appraisal
from .choices import Cell, group_of
from .opinions import asks_of, avoided, cell_of, warning
from .perspective import Sight
from .wording import Sentence, in_words, proved, say

# After this many asks with no book, draw or claim, waiting for a better moment is not working.
_PATIENCE = 30


def hint(sight: Sight) -> dict[str, Any] | None:
    """None when the seat has nothing to do. The same position always gets the same hint."""
    if not legal_moves(sight.view):
        return None
    appraisal, cell = Appraisal(sight), None
    match action := best_move(appraisal):
        case None:
            return None
        case Ask():
            cell = cell_of(action)
            advice = [say("hint_ask", player=action.target, wanted=action.wanted)]
            reason = _why_ask(appraisal, action)
        case Claim():
            cell = Cell(*action.holders[0])
            advice, reason = _claim_advice(sight, action), _why_claim(appraisal, action)
        case Pass():
            advice, reason = [say("hint_pass", player=action.target)], [say("hint_no_cards")]
    return {
        "action": action_to_json(action),
        "advice": in_words(advice),
        "reason": in_words(reason),
        "says": {"advice": advice, "reason": reason},
        "cell": cell._asdict() if cell else None,
    }


def best_move(appraisal: Appraisal) -> Action | None:
    view, at = appraisal.sight.view, appraisal.position
    if targets := legal_moves(view).pass_targets:
        # To the partner with most to work with, or else to the opponent with least.
        choose = max if at.allies[targets[0]] else min
        return Pass(at.seat, choose(targets, key=view.counts.__getitem__))
    claim = max(appraisal.claims, key=appraisal.likely, default=None)
    overdue = max(view.idle_asks - _PATIENCE, 0) if view.turn == at.seat else 0
    if claim and appraisal.likely(claim) >= 1 - overdue / _PATIENCE:
        return claim
    if view.turn != at.seat:
        return None
    best, worth = appraisal.ranking[0]
    if not appraisal.best_ask or (
        isinstance(best, Claim) and worth - appraisal.best_ask[1] >= LEAST_GAP / 2
    ):
        return best
    if overdue and appraisal.likely(likeliest := max(appraisal.asks, key=appraisal.likely)):
        return likeliest
    return soundest_ask(appraisal)


def _why_ask(appraisal: Appraisal, ask: Ask) -> list[Sentence]:
    sight, at, chance = appraisal.sight, appraisal.position, appraisal.likely(ask)
    group, held = group_of(at.rules, ask.wanted), {"player": ask.target, "holding": ask.wanted}
    finish = [say("hint_finish", group=group)] * (appraisal.finishes(ask) and at.rules.book > 2)
    if chance == 1:
        return proved("hint_sure", *cell_of(ask), sight.proof(*cell_of(ask))) + finish
    if chance == 0:
        purpose = "hint_draw" if sight.view.pond else "hint_miss"
        tells = at.rules.teams and (ask.wanted, at.seat) not in at.heard.named
        return [say("hint_signal" if tells else purpose), *_why_not_others(appraisal, ask)]

    says = [say("hint_chance", **held, chance=chance)]
    says += asks_of(sight, group, ask.target, "hint_asked")
    if finish:
        says += finish
    elif (partner := keenest(appraisal, group, partner=True)) is not None:
        says.append(say("hint_partner_asked", player=partner, group=group))
    elif (count := int(at.held[at.heard.numbers[group]])) > 1:
        says.append(say("hint_held", count=count, group=group))
    says += _why_not_others(appraisal, ask)
    return says + [say("hint_none_likelier")] * (len(says) == 1)


def _why_not_others(appraisal: Appraisal, ask: Ask) -> list[Sentence]:
    """What is wrong with the ask that looks best, or with asking someone else for this."""
    sight, tempting = appraisal.sight, max(appraisal.asks, key=appraisal.likely)
    is_likelier = appraisal.likely(tempting) - appraisal.likely(ask) >= CLEARLY_LIKELIER
    danger = avoided(appraisal, ask)
    if tempting.target != ask.target and accounts_for(appraisal, tempting, ask, "danger"):
        danger = danger_from(appraisal, tempting.target) or danger
    if danger:
        knower = "hint_avoid_own" if danger.holder == ask.seat else "hint_avoid_knower"
        return [warning(sight, danger, knower, "hint_avoid_collector")]
    if not is_likelier:
        return []
    at = appraisal.position
    number = at.heard.numbers[tempting.wanted]
    is_secret = at.held[number] and not at.known[number, at.seat]
    if is_secret and accounts_for(appraisal, tempting, ask, "secrecy", "exposure"):
        group = group_of(sight.view.rules, tempting.wanted)
        return [say("hint_keep_quiet", wanted=tempting.wanted, group=group)]
    return [say("hint_worth_less", player=tempting.target, wanted=tempting.wanted)]


def _claim_advice(sight: Sight, claim: Claim) -> list[Sentence]:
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


def _why_claim(appraisal: Appraisal, claim: Claim) -> list[Sentence]:
    if (chance := appraisal.likely(claim)) == 1:
        return [say("hint_certain")]
    why_now = "hint_no_waiting" if appraisal.asks else "hint_forced"
    return [say("hint_guess", chance=chance), say(why_now)]
