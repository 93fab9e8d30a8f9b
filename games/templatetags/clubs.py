"""What other pages show of clubs."""

import re
from typing import Any

from django import template
from django.db.models import Q
from django.template.context import Context
from django.utils.html import format_html, format_html_join
from django.utils.safestring import mark_safe

from games.engine import VARIANTS, Variant
from games.models import CURRENT_ROLES, Member, Night

register = template.Library()

NIGHTS_IN_THE_LOBBY = 6


@register.inclusion_tag("clubs/in_lobby.html", takes_context=True)
def club_nights(context: Context) -> dict[str, Any]:
    """The next night of each public club and of the viewer's own, which come first."""
    members = Member.objects.filter(user=context["request"].user.pk or 0, role__in=CURRENT_ROLES)
    mine = list(members.values_list("club", flat=True))
    upcoming = Night.objects.filter(Q(club__public=True) | Q(club__in=mine), ended_at=None)
    upcoming = upcoming.alias(own=Q(club__in=mine or [""])).order_by("-own", "opens_at")
    first: dict[str, Night] = {}
    for night in upcoming.select_related("club")[: 25 * NIGHTS_IN_THE_LOBBY]:
        first.setdefault(night.club_id, night)
    return {"nights": list(first.values())[:NIGHTS_IN_THE_LOBBY], "request": context["request"]}


@register.filter
def game_of(night: Night) -> Variant:
    return VARIANTS[night.settings["variant"]]


@register.filter
def as_name(name: str) -> str:
    """A username has no spaces, so it may wrap after a mark that stands for one."""
    pieces = format_html_join(mark_safe("<wbr>"), "{}", zip(re.split(r"(?<=\w[_.])(?=\w)", name)))
    return format_html('<bdi class="name">{}</bdi>', pieces)
