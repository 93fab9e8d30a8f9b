"""The skills that the site teaches. Remarks, puzzles and lessons are all filed under them."""

from collections.abc import Mapping
from typing import NamedTuple

from games.engine.messages import gettext as _


class Theme(NamedTuple):
    title: str
    kinds: tuple[str, ...]  # of the review's remarks


THEMES: Mapping[str, Theme] = {
    "listening": Theme(
        _("Taking a sure card"), ("sure_card_left", "sure_card_lost", "good_memory")
    ),
    "counting": Theme(_("Ruling cards out"), ("hopeless_ask", "deduction")),
    "guessing": Theme(
        _("Making the likeliest ask"), ("likely_card_missed", "partner_ignored", "good_read")
    ),
    "turn": Theme(_("Whom to give the turn"), ("dangerous_turn", "safe_ask")),
    "hiding": Theme(_("Hiding what you hold"), ("rank_given_away", "set_given_away")),
    "signalling": Theme(_("Signalling to your team"), ("signal",)),
    "claiming": Theme(
        _("When to claim"),
        ("misnamed_claim", "early_claim", "late_claim", "hopeless_claim", "unclaimed_set"),
    ),
}
THEME_OF: Mapping[str, str] = {kind: name for name, each in THEMES.items() for kind in each.kinds}
