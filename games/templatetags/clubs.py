"""What other pages show of clubs."""

from collections.abc import Mapping
from typing import Any

from django import template
from django.db.models import Q, QuerySet
from django.template.context import Context
from django.urls import reverse

from games.engine import VARIANTS, Variant
from games.models import CURRENT_ROLES, ClubTable, Member, Night, Origin

register = template.Library()

NIGHTS_IN_THE_LOBBY = 6


@register.inclusion_tag("clubs/in_lobby.html", takes_context=True)
def club_nights(context: Context) -> dict[str, Any]:
    """The next night of each public club and of the viewer's own, which come first."""
    mine = list(_memberships(context).values_list("club", flat=True))
    upcoming = Night.objects.filter(Q(club__public=True) | Q(club__in=mine), ended_at=None)
    upcoming = upcoming.alias(own=Q(club__in=mine or [""])).order_by("-own", "opens_at")
    first: dict[str, Night] = {}
    for night in upcoming.select_related("club")[: 25 * NIGHTS_IN_THE_LOBBY]:
        first.setdefault(night.club_id, night)
    return {"nights": list(first.values())[:NIGHTS_IN_THE_LOBBY], "request": context["request"]}


@register.simple_tag(takes_context=True)
def night_of_table(context: Context, view: Mapping[str, Any]) -> str:
    """The address of the club night that made a table, if the viewer may know of it."""
    if view["origin"] != Origin.EVENT:
        return ""
    visible = Q(club__public=True) | Q(club__in=_memberships(context).values("club"))
    tables = ClubTable.objects.filter(visible, pk=view["id"]).exclude(round=None)
    night_id = tables.values_list("round__night", flat=True).first()
    return reverse("night", args=[night_id]) if night_id else ""


@register.filter
def game_of(night: Night) -> Variant:
    return VARIANTS[night.settings["variant"]]


def _memberships(context: Context) -> QuerySet[Member]:
    return Member.objects.filter(user=context["request"].user.pk or 0, role__in=CURRENT_ROLES)
