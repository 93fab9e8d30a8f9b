"""The games side by side, read off their declarations."""

from collections.abc import Callable, Mapping, Sequence

from games.engine import Rules, Variant, rules_for
from games.guide.wording import cards_each, players, sets_to_win

_Aspects = Mapping[str, Callable[[Rules], str]]

_COMMON: _Aspects = {
    "Players": lambda rules: players(rules.variant),
    "Deck": lambda rules: f"{len(rules.deck.cards)} cards",
    "Cards each": lambda rules: cards_each(rules.variant),
}
_QUARTETS: _Aspects = {
    "You ask for": lambda rules: "A rank" if rules.ask == "rank" else "One card",
    "After a miss": lambda rules: "Draw a card" if rules.hand_size else "It is their turn",
    "To win": lambda rules: (
        "Most points" if rules.variant.points else f"Most {rules.variant.book_words[1]}"
    ),
}
_TEAMS: _Aspects = {
    "You ask in": lambda rules: "Sets you hold" if rules.must_hold else "Any set",
    "Bluffing": lambda rules: "Yes" if rules.bluff else "No",
    "You claim": lambda rules: "At any time" if rules.claim_anytime else "On your turn",
    "A mixed-up claim": lambda rules: (
        "Nobody scores" if rules.misplaced == "cancelled" else "Other team scores"
    ),
    "To win": lambda rules: f"{sets_to_win(rules.variant)} sets of {len(rules.deck.groups)}",
}


def compare(variants: Sequence[Variant]) -> dict[str, list[str]]:
    """A row for each aspect, with a cell for each of these games of one family."""
    standard = [rules_for(variant.name, variant.usual_seats) for variant in variants]
    aspects = {**_COMMON, **(_TEAMS if standard[0].teams else _QUARTETS)}
    return {label: [describe(rules) for rules in standard] for label, describe in aspects.items()}


def essentials(variant: Variant) -> dict[str, str]:
    standard = rules_for(variant.name, variant.usual_seats)
    return {label: describe(standard) for label, describe in _COMMON.items()}
