"""What the players of a game by days are told of it, on whichever page they next open."""

from collections.abc import Collection, Iterator

from django.db.models import F
from django.urls import reverse
from django.utils.translation import gettext as _

from games.common.wording import translated
from games.engine import VARIANTS
from games.models import Seat
from games.online import banners
from games.online.banners import Banner, Button
from games.tables.presence.attendance import present_seats
from games.tables.state.snapshots import Snapshot


def follow(before: Snapshot, after: Snapshot) -> None:
    """Call in the transaction of every move and change."""
    if not after.by_days:
        return
    was, now = (each.awaited.user_id if each.awaited else None for each in (before, after))
    if after.state and _stage(after) != _stage(before):
        seats = Seat.objects.filter(table=after.id, resigned=False, user__is_bot=False)
        if before.pause and not after.pause and after.playing:
            seats.update(unseen=False)
        else:
            if after.pause and after.playing and not after.paused:
                seats = seats.filter(number__in=after.pause.awaited)
            seats.exclude(number__in=present_seats(after)).update(unseen=True)
        banners.notify(person.user_id for person in after.people if person.user_id)
    elif was != now:
        banners.notify(filter(None, (was, now)))


def _stage(table: Snapshot) -> tuple[str, bool, bool]:
    return table.status, table.paused, table.pause is not None


def mark_seen(table_id: str, user_id: int) -> None:
    if Seat.objects.filter(table=table_id, user=user_id, unseen=True).update(unseen=False):
        banners.notify([user_id])


def news_for(user_ids: Collection[int]) -> Iterator[tuple[int, Banner]]:
    """What became of their games without them. A turn is news enough to bring them there."""
    seats = Seat.objects.filter(user__in=user_ids, unseen=True, resigned=False)
    seats = seats.filter(table__variant__in=VARIANTS)
    seats = seats.exclude(over=False, table__paused_at=None, table__turn=F("number"))
    about = "table__variant", "over", "table__paused_at", "table__pause"
    rows = seats.values_list("user", "table", *about)
    for user_id, table_id, variant, over, paused_at, pause in rows.order_by("table").distinct():
        if over:
            text, label = _("Your game of %(game)s has ended."), _("See the result")
        elif paused_at:
            text, label = _("Your game of %(game)s is paused."), _("Go to the game")
        elif pause:
            text, label = _("You are asked to pause your game of %(game)s."), _("Go to the game")
        else:
            text, label = _("Your game of %(game)s has begun."), _("Go to the game")
        text %= {"game": translated(VARIANTS[variant].title)}
        look = Button(label, reverse("table", args=[table_id]), primary=True)
        name = f"game-{table_id}-{'ended' if over else 'open'}"
        seen = reverse("table-seen", args=[table_id])
        yield user_id, banners.news(name, text, seen, look, table=table_id)
