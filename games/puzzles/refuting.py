"""Why a move is not the answer to a puzzle."""

from games.engine import Ask, Claim, Rules
from games.review.choices import group_of
from games.review.wording import Sentence, say

from . import solving
from .notes import Reason
from .proving import Step, secret_of, steps_of, threat_from
from .solving import Position

_MOST_STEPS = 4


def as_made(rules: Rules, move: Ask | Claim, when: str) -> Sentence:
    """`when` is "played" for the game's own move, and "answered" for a solver's."""
    if isinstance(move, Ask):
        return say(f"{when}_ask", player=move.target, wanted=move.wanted)
    return say(f"{when}_claim", group=group_of(rules, move.holders[0][0]))


def why_not(at: Position, kind: str, move: Ask | Claim) -> list[Step]:
    if isinstance(move, Claim):
        return steps_of(_against_claim(at, move))
    return steps_of(_against_ask(at, kind, move))


def _against_claim(at: Position, claim: Claim) -> list[Reason]:
    chance, (card, seat) = at.judge.likely(claim), at.facts.weakest(claim)
    if chance == 1:
        return [Reason([say("beside_the_point")])]
    if seat == at.seat and card not in at.view.hand:
        return [Reason([say("not_yours", holding=card)])]
    if own := at.sight.reading.likely(card, seat):
        return [Reason([say("claim_unsure", player=seat, holding=card, chance=own)])]
    return _ruled_out(at, card, seat)


def _against_ask(at: Position, kind: str, ask: Ask) -> list[Reason]:
    fault = at.judge.fault(ask) if kind == solving.BETTER_MOVE else None
    chance, faulted = at.chances[ask], fault.kind if fault else ""
    if ask.wanted in at.view.hand:
        return [Reason([say("own_card", holding=ask.wanted)])]
    if kind == solving.CLAIM or faulted == "late_claim":
        return [Reason([say("claim_waiting")])]
    if kind in solving.OF_A_PLAYER and ask.wanted != at.judge.best_ask.wanted:
        return [Reason([say("other_subject", wanted=at.judge.best_ask.wanted)])]
    if kind == solving.SIGNAL:
        return [Reason([say("no_signal")])]
    if kind == solving.SAFE_ASK and (threat := threat_from(at, ask.target)):
        return [*threat, Reason([say("turn_given", player=ask.target)])]
    if not chance:
        return _ruled_out(at, ask.wanted, ask.target)
    if at.facts.reveals(ask) and (kind == solving.QUIET_ASK or faulted.endswith("given_away")):
        return [secret_of(at, ask)]
    if faulted == "dangerous_turn":
        danger = at.facts.dangers(ask)[0]
        seen = say("seen_by", player=ask.target, group=danger.group, cards=[*danger.cards])
        return [Reason([say("turn_given", player=ask.target), seen])]
    if chance == 1:
        return [Reason([say("beside_the_point")])]
    return [Reason([say("ask_unsure", player=ask.target, holding=ask.wanted, chance=chance)])]


def _ruled_out(at: Position, subject: str, seat: int) -> list[Reason]:
    reasons = at.notes.has_not(subject, seat) or []
    so = Reason([say("cannot_have", player=seat, holding=subject)])
    return [*reasons, so] if len(steps_of(reasons)) < _MOST_STEPS else [so]
