"""Every right answer to each kind of puzzle, from proofs about what the solver has seen."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from games.deduction.teams import read_clues
from games.engine import Action, Asked, Card, Claim, legal_asks, legal_moves, open_groups
from games.review.perspective import Sight

SURE_CARD, CLAIM, SAFE_ASK = "sure_card", "claim", "safe_ask"


class Threat(NamedTuple):
    """An opponent is proved to hold one of a group, by these events, so may ask for the rest."""

    group: str
    events: tuple[int, ...]


def sure_asks(sight: Sight) -> list[Action]:
    asks = legal_asks(sight.view)
    return [ask for ask in asks if sight.knowledge.is_certain(ask.wanted, ask.target)]


def sure_claims(sight: Sight) -> list[Action]:
    seat, groups = sight.view.seat, legal_moves(sight.view).claim_groups
    claims = filter(None, map(sight.knowledge.certain_claim, groups))
    return [] if seat is None else [Claim(seat, holders) for holders in claims]


def safe_asks(sight: Sight) -> list[Action]:
    """Every ask of the one opponent who cannot take an exposed card, when all the others can.

    There are none where a miss does not give the turn to the player asked, where anyone may ask
    for anything, or where something sure should be done first.
    """
    rules, targets = sight.view.rules, legal_moves(sight.view).ask_targets
    if rules.hand_size or not rules.must_hold or len(targets) < 2 or not exposed_groups(sight):
        return []
    if sure_asks(sight) or sure_claims(sight):
        return []
    safe = [seat for seat in targets if _is_harmless(sight, seat)]
    if len(safe) != 1 or not all(threat(sight, seat) for seat in targets if seat not in safe):
        return []
    return [ask for ask in legal_asks(sight.view) if ask.target in safe]


SOLVERS: Mapping[str, Callable[[Sight], list[Action]]] = {
    SAFE_ASK: safe_asks,
    CLAIM: sure_claims,
    SURE_CARD: sure_asks,
}


def exposed_cards(sight: Sight) -> dict[Card, int]:
    """What the solver's side took in front of everyone and still has, with the event of each."""
    view, rules = sight.view, sight.view.rules
    ours, in_play = () if view.seat is None else rules.allies(view.seat), open_groups(view)
    taken = {
        card: (event.seat, index)
        for index, event in enumerate(sight.events)
        if isinstance(event, Asked)
        for card in event.cards
    }
    return {
        card: index
        for card, (seat, index) in taken.items()
        if seat in ours and rules.deck.group_of[card] in in_play
    }


def exposed_groups(sight: Sight) -> list[str]:
    return list(
        dict.fromkeys(map(sight.view.rules.deck.group_of.__getitem__, exposed_cards(sight)))
    )


def subjects_of(sight: Sight, group: str) -> tuple[str, ...]:
    """What to ask the deduction about a group. Only the team games go card by card."""
    rules = sight.view.rules
    return rules.deck.groups[group].cards if rules.teams else (group,)


def threat(sight: Sight, seat: int) -> Threat | None:
    asked = read_clues(sight.view, sight.events).holds_one if sight.view.rules.teams else {}
    for group in exposed_groups(sight):
        if (group, seat) in asked:
            return Threat(group, (asked[group, seat],))
        for subject in subjects_of(sight, group):
            if sight.knowledge.is_certain(subject, seat):
                return Threat(group, sight.knowledge.reasons(subject, seat))
    return None


def _is_harmless(sight: Sight, seat: int) -> bool:
    subjects = (each for group in exposed_groups(sight) for each in subjects_of(sight, group))
    return all(sight.knowledge.is_impossible(subject, seat) for subject in subjects)
