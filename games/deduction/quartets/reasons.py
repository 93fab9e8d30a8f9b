"""Which events prove a certainty or an exclusion: a set from which none can be left out."""

from collections.abc import Callable, Sequence

from .counting import count_out
from .evidence import GROUP_SIZE, UNSEEN, Evidence, cards_of
from .layouts import lay_out


def explain(evidence: Evidence, cards: Sequence[int], seat: int, held: bool) -> set[int]:
    """Why the seat holds one of these cards of a group, or (`held` false) why it holds none."""
    seen = [card for card in cards if evidence.places[card] != UNSEEN]
    in_hand = [card for card in seen if evidence.places[card] == seat]
    if in_hand or len(seen) == len(cards):
        return {evidence.placed_by[card] for card in in_hand or seen}
    if not evidence.held[seat]:
        return _placing(evidence, [c for c, place in enumerate(evidence.places) if place == seat])

    own_group = cards[0] // GROUP_SIZE

    def proves(events: set[int], groups: Sequence[int]) -> bool:
        facts = {
            group: [f for f in evidence.facts[group] if f.event is None or f.event in events]
            for group in groups
        }
        layouts = lay_out(evidence, facts)
        if len(groups) > 1:
            layouts = count_out(evidence, layouts)
        return bool((layouts.holds(seat, cards) == held).all())

    def events_about(groups: Sequence[int]) -> list[int]:
        facts = (fact for group in groups for fact in evidence.facts[group])
        return sorted({fact.event for fact in facts if fact.event is not None}, reverse=True)

    groups: Sequence[int] = [own_group]
    if not proves(set(events_about(groups)), groups):
        groups = range(len(evidence.facts))
    needed = _fewest(set(), events_about(groups), lambda events: proves(events, groups))
    if held or len(groups) > 1:
        return needed
    # With nothing said about this seat, the proof is that the other cards are accounted for.
    about_seat = any(
        fact.event in needed and fact.batches & evidence.held[seat]
        for fact in evidence.facts[own_group]
    )
    others = [card for card in cards_of(own_group) if evidence.places[card] != UNSEEN]
    return needed if about_seat else needed | _placing(evidence, others)


def _placing(evidence: Evidence, cards: Sequence[int]) -> set[int]:
    return {evidence.placed_by[card] for card in cards}


def _fewest(kept: set[int], events: list[int], proves: Callable[[set[int]], bool]) -> set[int]:
    """The events needed on top of `kept`, found by halving; earlier in the list is preferred."""
    if not events or proves(kept):
        return set()
    if len(events) == 1:
        return set(events)
    first, second = events[: len(events) // 2], events[len(events) // 2 :]
    from_second = _fewest(kept | set(first), second, proves)
    return from_second | _fewest(kept | from_second, first, proves)
