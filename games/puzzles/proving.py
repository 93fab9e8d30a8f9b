"""Why an answer is right, as steps that a person can follow. `wording` has their sentences."""

from collections.abc import Iterable, Sequence
from itertools import chain
from typing import TypedDict

from games.deduction.quartets.evidence import GROUP_SIZE
from games.engine import Action, Ask, Asked, Claim, Drew, legal_moves
from games.review.coach import claim_advice, why_ask, why_claim
from games.review.wording import Sentence, say

from . import solving
from .notes import Reason, in_order
from .solving import Position

_FEW_DRAWS = 3


class Step(TypedDict):
    move: int | None  # None for what the table shows, or what follows from the steps before
    says: list[Sentence]


def prove(at: Position, kind: str, solutions: Sequence[Action]) -> list[Step] | None:
    """For the first of the solutions. None if the notes do not reach that far."""
    reasons = None
    match kind, solutions[0]:
        case solving.BETTER_MOVE, Ask() | Claim() as move:
            reasons = _advice(at, move)
        case _, Claim() as claim:
            reasons = _claim(at, claim)
        case solving.SURE_CARD, Ask() as ask:
            held = at.notes.has(ask.wanted, ask.target)
            reasons = [held, _so("so_ask", player=ask.target, wanted=ask.wanted)] if held else None
        case solving.SAFE_ASK, Ask() as ask:
            reasons = _safety(at, ask)
        case solving.LIKELY_ASK, Ask():
            reasons = _likelihood(at, [each for each in solutions if isinstance(each, Ask)])
        case solving.LIKELY_PLAYER, Ask() as ask:
            reasons = _likeliest_player(at, ask)
        case solving.QUIET_ASK, Ask() as ask:
            reasons = _secrecy(at, ask)
        case solving.SIGNAL, Ask() as ask:
            reasons = _signal(at, ask)
    return None if reasons is None else steps_of(reasons)


def steps_of(reasons: Iterable[Reason]) -> list[Step]:
    """What one move showed is one step."""
    steps: list[Step] = []
    for reason in in_order(reasons):
        if steps and reason.move and reason.move == steps[-1]["move"]:
            steps[-1]["says"] += reason.says
        else:
            steps.append(Step(move=reason.move, says=[*reason.says]))
    return steps


def _claim(at: Position, claim: Claim) -> list[Reason] | None:
    found = [at.notes.has(card, seat) for card, seat in claim.holders]
    known = [reason for reason in found if reason]
    if len(known) < len(found):
        return None
    known.sort(key=lambda reason: (len(in_order([reason])), reason.move or 0))
    return [*known, _so("so_claim", group=at.facts.group(claim))]


def _safety(at: Position, ask: Ask) -> list[Reason]:
    threats = (threat_from(at, seat) for seat in legal_moves(at.view).ask_targets)
    return [*chain(*threats), _so("so_safe", player=ask.target, wanted=ask.wanted)]


def threat_from(at: Position, seat: int) -> list[Reason]:
    if (threat := at.threat(seat)) is None:
        return []
    group, held = threat
    taken = (at.notes.shown[card][1] for card in at.exposed[group])
    return [Reason([say("threat", player=seat, cards=at.exposed[group])], needs=(*taken, held))]


def _likelihood(at: Position, asks: list[Ask]) -> list[Reason]:
    ask, reasons = asks[0], _signs(at, asks[0])
    if at.rules.ask == "rank":
        shown = sum(seat == ask.target for seat, _ in at.notes.shown.values())
        hand = say("hand_size", player=ask.target, count=at.view.counts[ask.target] - shown)
        left = say("outstanding", group=ask.wanted, count=GROUP_SIZE - at.facts.placed(ask))
        reasons.append(Reason([left, hand]))
    others = max(chance for other, chance in at.chances.items() if other not in asks)
    best = {"player": ask.target, "either": [each.wanted for each in asks]}
    return [*reasons, _so("so_likeliest", **best, chance=at.chances[ask], before=float(others))]


def _likeliest_player(at: Position, ask: Ask) -> list[Reason] | None:
    """Each of the others must have been ruled out, or have said no not long ago."""
    rivals = [other for other in at.chances if other.wanted == ask.wanted and other != ask]
    best = {"player": ask.target, "wanted": ask.wanted, "chance": at.chances[ask]}
    if others := max(at.chances[other] for other in rivals):
        is_told = all(_against(at, ask.wanted, other.target) for other in rivals)
        return [*_signs(at, ask), _so("so_player", **best, before=others)] if is_told else None
    lacks = _all_lack(at, ask.wanted, [other.target for other in rivals])
    if lacks is None:
        return None
    return [Reason([say("so_only_player", **best)], needs=(*_out_of_cards(at), *lacks))]


def _out_of_cards(at: Position) -> list[Reason]:
    """So that no opponent goes unaccounted for."""
    gone = (seat for seat in at.rules.opponents(at.seat) if not at.view.counts[seat])
    return [_so("no_cards", player=seat) for seat in gone]


def _all_lack(at: Position, wanted: str, seats: Iterable[int]) -> tuple[Reason, ...] | None:
    found = [at.notes.has_not(wanted, seat) for seat in seats]
    return None if None in found else tuple(chain(*filter(None, found)))


def _signs(at: Position, ask: Ask) -> list[Reason]:
    """The moves that speak for the player asked, and against the others."""
    others = (seat for seat in range(at.rules.seats) if seat not in (at.seat, ask.target))
    reasons = [reason for seat in others for reason in _against(at, ask.wanted, seat)]
    reasons += _out_of_cards(at)
    group = at.facts.group(ask)
    if at.facts.is_known_to_hold(ask.target, group) and (
        own := at.sight.reading.asks_by(group, ask.target)
    ):
        keen = say("keen", player=ask.target, group=group, count=len(own))
        reasons.append(Reason([keen], at.sight.move_numbers[own[-1]]))
    return sorted(reasons, key=lambda reason: reason.move or 0)


def _against(at: Position, wanted: str, seat: int) -> list[Reason]:
    direct = [each for each in at.notes.has_not(wanted, seat) or () if each.move]
    return direct or _old_miss(at, wanted, seat)


def _old_miss(at: Position, wanted: str, seat: int) -> list[Reason]:
    """A miss that draws from the pond have weakened, but not undone."""
    drawn = 0
    for move, event in reversed([*zip(at.sight.move_numbers, at.sight.events, strict=True)]):
        if isinstance(event, Drew) and event.seat == seat and not event.lucky:
            drawn += event.count
        elif isinstance(event, Asked) and event.wanted == wanted and event.seat == seat:
            break
        elif isinstance(event, Asked) and (event.wanted, event.target) == (wanted, seat):
            if at.rules.ask == "rank" and 0 < drawn <= _FEW_DRAWS:
                none = say("gave_all" if event.cards else "had_none", player=seat, group=wanted)
                return [Reason([none, say("few_draws", player=seat, count=drawn)], move)]
            break
    return []


def _secrecy(at: Position, ask: Ask) -> list[Reason] | None:
    hidden, group = solving.best_hidden(at), at.facts.group(ask)
    assert hidden
    cards = at.rules.deck.groups[group].cards
    shown = (at.notes.shown.get(card) for card in cards)
    if taken := next((each[1] for each in shown if each and each[0] == at.seat), None):
        known = Reason([*taken.says, say("known", group=group)], taken.move)
    elif own := at.sight.reading.asks_by(group, at.seat):
        known = Reason([say("you_asked", group=group)], at.sight.move_numbers[own[-1]])
    else:
        return None
    return [known, secret_of(at, hidden), _so("so_quiet", player=ask.target, wanted=ask.wanted)]


def secret_of(at: Position, ask: Ask) -> Reason:
    cards = at.rules.deck.groups[at.facts.group(ask)].cards
    own = [card for card in cards if card in at.view.hand]
    return Reason([say("you_hold", cards=own), say("secret", group=at.facts.group(ask))])


def _signal(at: Position, ask: Ask) -> list[Reason] | None:
    if (lacks := _all_lack(at, ask.wanted, at.rules.opponents(at.seat))) is None:
        return None
    ours = Reason([say("with_team", holding=ask.wanted)], needs=lacks)
    return [ours, _so("so_signal", wanted=ask.wanted)]


def _advice(at: Position, move: Ask | Claim) -> list[Reason]:
    """As the coach would give it."""
    if isinstance(move, Claim):
        return [Reason(why_claim(at.judge, move)), Reason(claim_advice(at.sight, move))]
    return [Reason(why_ask(at.judge, move)), _so("so_ask", player=move.target, wanted=move.wanted)]


def _so(code: str, **params: object) -> Reason:
    return Reason([say(code, **params)])
