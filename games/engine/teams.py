"""Russian Fish, Literature and Canadian Fish: two teams, claiming sets of six."""

from .actions import Action, Ask, Claim, Pass
from .draft import Draft
from .events import Asked, Claimed, Passed
from .state import Book


def play_action(draft: Draft, action: Action) -> None:
    match action:
        case Ask():
            _ask(draft, action)
        case Claim():
            _claim(draft, action)
        case Pass():
            draft.events.append(Passed(action.seat, action.target))
            draft.turn = action.target


def _ask(draft: Draft, ask: Ask) -> None:
    given = (ask.wanted,) if ask.wanted in draft.hands[ask.target] else ()
    draft.events.append(Asked(ask.seat, ask.target, ask.wanted, given))
    draft.idle_asks += 1
    if given:
        draft.remove(ask.target, given)
        draft.add(ask.seat, given)
    else:
        draft.turn = ask.target


def _claim(draft: Draft, claim: Claim) -> None:
    rules, said = draft.rules, dict(claim.holders)
    group = rules.deck.groups[rules.deck.group_of[claim.holders[0][0]]]
    holder = {card: seat for seat, hand in enumerate(draft.hands) for card in hand}
    named = tuple((card, said[card]) for card in group.cards)
    actual = tuple((card, holder[card]) for card in group.cards)

    team = rules.side(claim.seat)
    if named == actual:
        event = Claimed(claim.seat, group.id, named, actual, "right", team)
    elif rules.misplaced == "cancelled" and all(rules.side(seat) == team for _, seat in actual):
        event = Claimed(claim.seat, group.id, named, actual, "cancelled", None)
    else:
        event = Claimed(claim.seat, group.id, named, actual, "wrong", 1 - team)

    for seat in {seat for _, seat in actual}:
        draft.remove(seat, group.cards)
    draft.put_down(Book(group.id, group.cards, event.team))
    draft.events.append(event)

    remaining = len(rules.deck.groups) - len(draft.books)
    if not remaining:
        draft.ending = "complete"
    elif not rules.play_out and abs(draft.scores[0] - draft.scores[1]) > remaining:
        draft.ending = "decided"
