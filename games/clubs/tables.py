"""What a club means for its tables."""

from django.db import transaction
from django.db.models import Q, QuerySet
from django.http import HttpRequest
from django.urls import reverse

from games.live import notices
from games.models import (
    CURRENT_ROLES,
    OPEN_STATUSES,
    Club,
    ClubTable,
    Game,
    Member,
    Origin,
    Recording,
    Table,
)
from games.tables.state import loading
from games.tables.state.changes import record_change
from games.tables.state.damage import skip_if_damaged
from games.tables.state.snapshots import Snapshot


def tables_of(club: Club) -> QuerySet[Table]:
    """A rematch is the club's too, and gets a row of its own when it ends."""
    own = club.tables.values("table")
    return Table.objects.filter(Q(pk__in=own) | Q(rematch_of__in=own))


def list_tables(club: Club, public: bool) -> None:
    """Follow a change of the club's privacy. It locks tables, so the club must not be locked."""
    tables = tables_of(club)
    unchanged = tables.filter(status__in=OPEN_STATUSES, private=public)
    for table_id in list(unchanged.values_list("pk", flat=True)):
        with skip_if_damaged(table_id), transaction.atomic():
            record_change(loading.lock(table_id), private=not public)
    # Last, so that it takes in a game that ended meanwhile.
    with transaction.atomic():
        tables.exclude(status__in=OPEN_STATUSES).update(private=not public)
        Game.objects.filter(table__in=tables).update(private=not public)
        if not public:  # Or they would open again when the club was disbanded.
            Recording.objects.filter(club_game__season__club=club).update(shared=False)
        notices.announce_lobby_change()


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
