"""The taps that moves take on a table's page. A browser test holds this count to the page."""

from games import engine


class Taps:
    """Counts the fewest at a game's usual seats, with no prepared ask, no skip and no notes.

    Without `set_stays_open`, it counts for a page on which each ask starts from nothing.
    """

    def __init__(self, set_stays_open: bool = True) -> None:
        self._set_stays_open = set_stays_open
        self._last_group: str | None = None

    def count(self, view: engine.View, action: engine.Action) -> int:
        if isinstance(action, engine.Pass):
            return 1
        if isinstance(action, engine.Claim):
            # "Claim", the set, a holder for each card not in hand, "Check", "Claim it", "Carry on".
            return 5 + sum(card not in view.hand for card, _ in action.holders)
        if view.rules.ask == "rank":
            return 2
        group_of = view.rules.deck.group_of
        last, group = self._last_group, group_of[action.wanted]
        self._last_group = group
        wanted = engine.legal_moves(view).wanted
        offered = {group_of[card] for card in wanted if card not in view.hand}
        if not self._set_stays_open or last not in offered:
            return 3  # The set, the card and the player.
        if group == last:
            return 2
        # Another set is a tap on the hand, or else a tap back to the list of sets first.
        return 3 if any(group_of[card] == group for card in view.hand) else 4
