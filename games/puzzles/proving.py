"""A right answer's proof, as steps that a person can follow. `wording` has their sentences."""

from collections.abc import Iterable
from typing import TypedDict

from games.engine import Action, Ask, Asked, Booked, Claim, Drew, Event
from games.review.perspective import Sight
from games.review.wording import Sentence, say

from . import solving


class Step(TypedDict):
    move: int | None  # None for what follows from the steps before
    says: list[Sentence]


def prove(sight: Sight, kind: str, solution: Action) -> list[Step]:
    match solution:
        case Claim():
            return _claim(sight, solution)
        case Ask() if kind == solving.SURE_CARD:
            ask = say("so_ask", player=solution.target, wanted=solution.wanted)
            return [*_holding(sight, solution.wanted, solution.target, set()), _so(ask)]
    return _safety(sight, solution.target)


def _claim(sight: Sight, claim: Claim) -> list[Step]:
    own = [card for card, seat in claim.holders if seat == claim.seat]
    steps, cited = [_so(say("you_hold", cards=own))] if own else [], set[int]()
    others = [(card, seat) for card, seat in claim.holders if seat != claim.seat]
    for card, seat in sorted(others, key=lambda held: held[0] not in sight.shown):
        steps += _holding(sight, card, seat, cited)
    group = sight.view.rules.deck.group_of[claim.holders[0][0]]
    return [*steps, _so(say("so_claim", group=group))]


def _holding(sight: Sight, subject: str, seat: int, cited: set[int]) -> list[Step]:
    indexes, rules = sight.knowledge.reasons(subject, seat), sight.view.rules
    event = sight.events[indexes[0]] if len(indexes) == 1 else None
    direct = isinstance(event, Asked) and (event.seat, event.wanted) == (seat, subject)
    # With pairs, what was seen to arrive may have been laid at once.
    if isinstance(event, Asked) and direct and rules.book != 2:
        move = sight.move_numbers[indexes[0]]
        if event.cards:
            cited.update(indexes)
            kept = event.cards[0]
            return [Step(move=move, says=[say("took_and_kept", player=seat, holding=kept)])]
        if rules.ask == "rank":
            return [Step(move=move, says=[say("asked_and_kept", player=seat, group=subject)])]
    code = "only_place" if indexes else "only_place_by_counting"
    return [*_cite(sight, indexes, cited), _so(say(code, player=seat, holding=subject))]


def _safety(sight: Sight, safe: int) -> list[Step]:
    view, exposed = sight.view, solving.exposed_cards(sight)
    cited = set(exposed.values())
    steps = [
        Step(move=sight.move_numbers[index], says=[_taking(sight, event)])
        for index in sorted(cited)
        if isinstance(event := sight.events[index], Asked)
    ]
    for seat in view.rules.opponents(safe if view.seat is None else view.seat):
        if seat != safe and (threat := solving.threat(sight, seat)):
            cards = [card for card in exposed if view.rules.deck.group_of[card] == threat.group]
            steps += _cite(sight, threat.events, cited)
            steps.append(_so(say("threat", player=seat, group=threat.group, cards=cards)))
    for group in solving.exposed_groups(sight):
        subjects = solving.subjects_of(sight, group)
        indexes = {index for each in subjects for index in sight.knowledge.reasons(each, safe)}
        if own := [card for card in view.hand if view.rules.deck.group_of[card] == group]:
            steps.append(_so(say("you_hold", cards=own)))
        steps += [*_cite(sight, indexes, cited), _so(say("harmless", player=safe, group=group))]
    return [*steps, _so(say("so_safe", player=safe))]


def _cite(sight: Sight, indexes: Iterable[int], cited: set[int]) -> list[Step]:
    """A step for each event that no earlier step has told."""
    fresh = sorted(set(indexes) - cited)
    cited.update(fresh)
    steps = (Step(move=sight.move_numbers[i], says=_shows(sight, sight.events[i])) for i in fresh)
    return [step for step in steps if step["says"]]


def _shows(sight: Sight, event: Event) -> list[Sentence]:
    me = sight.view.seat
    match event:
        case Asked():
            return _ask_shows(sight, event)
        case Drew(cards=tuple(cards)) if event.seat == me:
            return [say("you_drew", cards=[*cards])]
        case Drew(cards=tuple(cards)):
            return [say("drew_shown", player=event.seat, cards=[*cards])]
        case Drew():
            return [say("drew_other" if event.reason == "fish" else "refilled", player=event.seat)]
        case Booked():
            return [say("laid", cards=[*event.cards])]
    return []


def _ask_shows(sight: Sight, ask: Asked) -> list[Sentence]:
    rules, me = sight.view.rules, sight.view.seat
    group = rules.deck.group_of.get(ask.wanted, ask.wanted)
    says = []
    if ask.seat != me:
        lacks = rules.ask == "card" and not rules.bluff and not ask.cards
        if lacks and rules.must_hold:
            says.append(say("held_another", player=ask.seat, wanted=ask.wanted, group=group))
        elif lacks:
            says.append(say("lacked", player=ask.seat, wanted=ask.wanted))
        elif rules.must_hold:
            says.append(say("held_one", player=ask.seat, group=group))
    if ask.cards:
        says.append(_taking(sight, ask))
    if ask.target != me and rules.ask == "rank":
        says.append(say("gave_all" if ask.cards else "had_none", player=ask.target, group=group))
    elif ask.target != me and not ask.cards:
        says.append(say("had_not", player=ask.target, wanted=ask.wanted))
    return says


def _taking(sight: Sight, ask: Asked) -> Sentence:
    if ask.seat == sight.view.seat:
        return say("you_took", cards=[*ask.cards])
    return say("took", player=ask.seat, cards=[*ask.cards])


def _so(sentence: Sentence) -> Step:
    return Step(move=None, says=[sentence])
