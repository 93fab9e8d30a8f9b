"""Sending each phone to its seat."""

from collections.abc import Collection, Iterator

from django.db.models import Exists, OuterRef, Q
from django.urls import reverse
from django.utils.translation import gettext as _

from games.models import CheckIn, Member, Seat, Status
from games.online.banners import Banner, Button


def banners_for(user_ids: Collection[int]) -> Iterator[tuple[int, Banner]]:
    # Few of a crowd are in any club, and this is asked about everyone who is online.
    members = set(Member.objects.filter(user__in=user_ids).values_list("user", flat=True))
    if not members:
        return
    staying = CheckIn.objects.filter(
        night=OuterRef("table__of_club__round__night"), member__user=OuterRef("user"), left=False
    )
    seats = Seat.objects.filter(
        Exists(staying), user__in=members, over=False, resigned=False, table__status=Status.PLAYING
    )
    # Once the night is over, nobody is waiting for a paused game.
    seats = seats.filter(Q(table__paused_at=None) | Q(table__of_club__round__night__ended_at=None))
    columns = "user", "table", "table__of_club__round__number", "table__of_club__number"
    for user_id, table, round_number, number in seats.values_list(*columns):
        text = _("Round %(round)s: you are at table %(table)s.")
        button = Button(_("Take your seat"), reverse("table", args=[table]), primary=True)
        words = {"round": round_number, "table": number}
        yield (
            user_id,
            Banner(f"seat-{table}", text % words, [button], True, table=table, sends=True),
        )
