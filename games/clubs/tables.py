"""What a club means for its tables."""

from django.db.models import Q
from django.http import HttpRequest
from django.urls import reverse

from games.models import CURRENT_ROLES, ClubTable, Member, Origin
from games.tables.state.snapshots import Snapshot


def is_of_a_private_club(table: Snapshot) -> bool:
    ids = table.id, table.rematch_of_id or table.id
    return ClubTable.objects.filter(pk__in=ids, club__public=False).exists()


def link_to_night(request: HttpRequest, table: Snapshot) -> dict[str, str]:
    """The address of the club night that made a table, if the viewer may know of it."""
    if table.origin != Origin.EVENT:
        return {}
    members = Member.objects.filter(user=request.user.pk or 0, role__in=CURRENT_ROLES)
    visible = Q(club__public=True) | Q(club__in=members.values("club"))
    tables = ClubTable.objects.filter(visible, pk=table.id).exclude(round=None)
    night_id = tables.values_list("round__night", flat=True).first()
    return {"night": reverse("night", args=[night_id])} if night_id else {}
