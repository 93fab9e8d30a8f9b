"""The live list of who waits, for any page."""

from typing import Any

from django import template

from accounts.models import User
from games.engine import VARIANTS
from games.matchmaking import counts, tickets, waiting_list

register = template.Library()


@register.inclusion_tag("matchmaking/who_waits.html", takes_context=True)
def who_waits(context: template.Context) -> dict[str, Any]:
    """Every game has a row, hidden until someone waits for it."""
    user = context["request"].user
    shown = waiting_list.current().shown_to(waiting_list.reader_of(user))
    rows = {row["variant"]: row for row in shown["rows"]}
    return {
        "games": [(variant, rows.get(name)) for name, variant in VARIANTS.items()],
        "anyone": bool(rows),
        "closed": isinstance(user, User) and bool(tickets.why_not(user)),
        "online": counts.online() | {"waiting": shown},
        "entry": context["entry"],
        "come_back": context["come_back"],
    }
