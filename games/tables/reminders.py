"""Banners that call a player back to a game: for their turn, or before a paused one expires."""

from collections.abc import Collection, Iterator
from datetime import datetime, timedelta

from django.db.models import Exists, OuterRef, QuerySet
from django.db.models.functions import Coalesce, Greatest
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from games.common.wording import translated
from games.engine import VARIANTS
from games.models import Origin, Seat
from games.online.banners import Banner, Button
from games.tables.clocks import IDLE_LIMIT
from games.tables.presence.attendance import players_present

TURN = "turn-"  # How the id of a turn's banner begins.
WARNING_BEFORE_EXPIRY = timedelta(days=1)


def keeping_others_waiting(user_ids: Collection[int]) -> QuerySet[Seat]:
    """On turn in a live game that they do not have open, while another player does."""
    there = players_present().filter(table=OuterRef("table"))
    seats = Seat.awaited(user_ids).filter(table__by_days=False, table__variant__in=VARIANTS)
    seats = seats.exclude(table__origin=Origin.EVENT)  # A club night has a banner of its own.
    return seats.filter(Exists(there), ~Exists(there.filter(user=OuterRef("user"))))


def about_to_expire() -> QuerySet[Seat]:
    """In paused games, each with the time from which its table counts as `idle_since`."""
    seats = Seat.objects.filter(over=False, resigned=False, table__paused_at__isnull=False)
    since = Greatest("table__moved_at", Coalesce("table__idle_from", "table__moved_at"))
    due = timezone.now() - IDLE_LIMIT + WARNING_BEFORE_EXPIRY
    return seats.annotate(idle_since=since).filter(idle_since__lt=due, table__variant__in=VARIANTS)


def banners_for(user_ids: Collection[int]) -> Iterator[tuple[int, Banner]]:
    about = "user", "table", "table__variant"
    turns = keeping_others_waiting(user_ids)
    for user_id, table, variant, seq, deadline in turns.values_list(
        *about, "table__moved_seq", "table__deadline"
    ):
        text = _("It’s your turn at %(game)s.")
        yield user_id, _banner(f"{TURN}{table}-{seq}", text, table, variant, deadline)
    expiring = about_to_expire().filter(user__in=user_ids)
    for user_id, table, variant, since in expiring.values_list(*about, "idle_since").distinct():
        text = _("Your paused game of %(game)s will soon expire. Play on to keep it.")
        name = f"expiry-{table}-{since.timestamp():.0f}"
        yield user_id, _banner(name, text, table, variant, since + IDLE_LIMIT)


def _banner(name: str, text: str, table: str, variant: str, until: datetime | None) -> Banner:
    text %= {"game": translated(VARIANTS[variant].title)}
    go = Button(_("Go to the game"), reverse("table", args=[table]), primary=True)
    # A page that awaits a new table must not take this one for it.
    return Banner(name, text, [go], True, until, table, data={"asks_first": True})
