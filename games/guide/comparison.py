"""The games side by side, read off their declarations."""

from collections.abc import Sequence

from games.engine import Rules, Variant, rules_for
from games.engine.messages import any_of, ngettext
from games.engine.messages import gettext as _


def compare(variants: Sequence[Variant]) -> dict[str, list[str]]:
    """A row for each aspect, with a cell for each of these games of one family."""
    columns = []
    for variant in variants:
        rules = rules_for(variant.name, variant.usual_seats)
        columns.append(essentials(variant) | (_teams(rules) if rules.teams else _quartets(rules)))
    return {label: [column[label] for column in columns] for label in columns[0]}


def essentials(variant: Variant) -> dict[str, str]:
    return {
        _("Players"): players(variant),
        _("Deck"): ngettext("%(count)s card", "%(count)s cards", len(variant.deck.cards)),
        _("Cards each"): _cards_each(variant),
    }


def players(variant: Variant) -> str:
    """A run of seat counts as a range, and others as "6" or "6 or 8"."""
    counts = variant.standard_seats
    is_run = len(counts) > 2 and counts[-1] - counts[0] == len(counts) - 1
    return f"{counts[0]}–{counts[-1]}" if is_run else any_of(counts)


def _cards_each(variant: Variant) -> str:
    if variant.hand_sizes:
        return any_of(variant.hand_sizes[seats] for seats in variant.standard_seats)
    shares, left_over = zip(
        *(divmod(len(variant.deck.cards), seats) for seats in variant.seat_counts), strict=True
    )
    return _("All are dealt") if any(left_over) else any_of(shares)


def _quartets(rules: Rules) -> dict[str, str]:
    most = _("Most families") if rules.deck.name == "families" else _("Most books")
    return {
        _("You ask for"): _("A rank") if rules.ask == "rank" else _("One card"),
        _("After a miss"): _("Draw a card") if rules.hand_size else _("It is their turn"),
        _("To win"): _("Most points") if rules.variant.points else most,
    }


def _teams(rules: Rules) -> dict[str, str]:
    sets, cancelled = len(rules.deck.groups), rules.misplaced == "cancelled"
    return {
        _("You ask in"): _("Sets you hold") if rules.must_hold else _("Any set"),
        _("Bluffing"): _("Yes") if rules.bluff else _("No"),
        _("You claim"): _("At any time") if rules.claim_anytime else _("On your turn"),
        _("A mixed-up claim"): _("Nobody scores") if cancelled else _("Other team scores"),
        _("To win"): _("%(needed)s sets of %(total)s", needed=sets // 2 + 1, total=sets),
    }
