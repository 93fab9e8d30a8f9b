"""A hint: the move that a hard bot would make from this seat, and the facts that speak for it."""

from random import Random
from typing import Any

from games.bots import choose_action
from games.engine import Ask, Claim, Pass, action_to_json, legal_moves

from . import wording as say
from .choices import AskKind, AskVerdict, Cell, group_of, judge_ask, judge_claim
from .perspective import Sight
from .remarks import CLEARLY_LIKELIER

_TRADE_OFF = "But the coach also weighs what an ask gives away, and what it would help you finish."


def hint(sight: Sight) -> dict[str, Any] | None:
    """None when the seat has nothing to do. The same position always gets the same hint."""
    if not legal_moves(sight.view):
        return None
    action = choose_action("hard", sight.view, sight.events, Random(len(sight.events)))
    cell = None
    match action:
        case None:
            return None
        case Ask():
            cell = Cell(action.wanted, action.target)
            what = say.wanted(sight.view.rules, action.wanted)
            advice = f"Ask {say.player(action.target)} for {what}."
            reason = _why_ask(sight, judge_ask(sight, cell))
        case Claim():
            cell = Cell(*action.holders[0])
            advice, reason = _claim_advice(sight, action), _why_claim(sight, action)
        case Pass():
            advice = f"Pass the turn to {say.player(action.target)}."
            reason = "You have no cards left, so someone who has some must go on."
    return {
        "action": action_to_json(action),
        "advice": advice,
        "reason": reason,
        "cell": cell._asdict() if cell else None,
    }


def _why_ask(sight: Sight, verdict: AskVerdict) -> str:
    view, asked = sight.view, verdict.asked
    holder, card = say.player(asked.seat), say.holding(view.rules, asked.subject)
    match verdict.kind:
        case AskKind.SURE:
            proof = sight.proof(*asked)
            why = f"as {say.moves(proof)} showed" if proof else "as there is no other place for it"
            return f"{holder} is sure to have {card}, {why}."
        case AskKind.BLUFF:
            return "This is a bluff: you hold that card, and asking makes it look as if you do not."
        case AskKind.SIGNAL:
            return "It will miss, but it tells your team something about your hand."
        case AskKind.HOPELESS if verdict.quiet:
            return "It will miss, but it gives no new rank away, and you get to draw from the pond."
        case AskKind.FORCED | AskKind.HOPELESS if view.pond:
            return "It will miss, but you get to draw from the pond."
        case AskKind.FORCED | AskKind.HOPELESS:
            return f"It will miss. {_TRADE_OFF}"

    parts = [f"There is {say.odds(verdict.chance, exact=verdict.exact)} that {holder} has {card}."]
    group = view.rules.deck.groups[group_of(view.rules, asked.subject)]
    if (held := len(set(group.cards).intersection(view.hand))) > 1:
        parts.append(f"You already hold {held} of the {group.name}.")
    if verdict.likeliest_chance - verdict.chance >= CLEARLY_LIKELIER:
        other = verdict.likeliest
        what = say.wanted(view.rules, other.subject)
        parts.append(
            f"Asking {say.player(other.seat)} for {what} is likelier to work. {_TRADE_OFF}"
        )
    else:
        parts.append("No other ask is much likelier to work.")
    return " ".join(parts)


def _claim_advice(sight: Sight, claim: Claim) -> str:
    rules = sight.view.rules
    name = say.the_group(rules, group_of(rules, claim.holders[0][0]))
    shares = [
        f"{say.player(seat)} has "
        + say.listed([say.holding(rules, card) for card, at in claim.holders if at == seat])
        for seat in dict.fromkeys(seat for _, seat in claim.holders)
        if seat != claim.seat
    ]
    if not shares:
        return f"Claim {name}: you have all six."
    if any(seat == claim.seat for _, seat in claim.holders):
        shares.append("you have the rest")
    return f"Claim {name}: {'; '.join(shares)}."


def _why_claim(sight: Sight, claim: Claim) -> str:
    verdict = judge_claim(sight, claim.holders)
    if verdict.certain:
        return "Every card’s place is certain, so this claim cannot go wrong."
    guess = f"This is {say.odds(verdict.chance, 'guess', verdict.exact)} on what has been proved"
    if verdict.forced:
        return f"{guess}, but there is nothing left to ask for."
    return f"{guess}. The coach also goes by which sets people have been asking for."
