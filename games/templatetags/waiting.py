"""The live list of who waits, for any page."""

from typing import Any

from django import template

from accounts.models import User
from games.engine import VARIANTS
from games.matchmaking import company, counts, tickets, waiting_list

register = template.Library()


@register.inclusion_tag("matchmaking/who_waits.html", takes_context=True)
def who_waits(context: template.Context) -> dict[str, Any]:
    """Every game has a row, hidden until someone waits for it."""
    user = context["request"].user
    shown = waiting_list.current().shown_to(waiting_list.reader_of(user))
    rows = {row["variant"]: row for row in shown["rows"]}
    if "queue_closed" in context:  # The page has asked already.
        closed = context["queue_closed"]
    else:
        closed = isinstance(user, User) and tickets.why_not(user)
    return {
        "games": [(variant, rows.get(name)) for name, variant in VARIANTS.items()],
        "anyone": bool(rows),
        "closed": bool(closed),
        "online": counts.online()
        | {"others": company.current().count_for(user.pk), "waiting": shown},
        "entry": context["entry"],
        "come_back": context["come_back"],
    }
