"""Making and lifting blocks. `games.common.blocks` is what tables and the queue consult."""

from django.db import transaction
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from games.common.people import lock_users
from games.common.refusals import Refusal
from games.friends import challenges, follows
from games.models import Block, Presence, Reservation, Seat, Status, Table
from games.tables.setup import upkeep
from games.tables.state import loading
from games.tables.state.changes import record_change

MAX_BLOCKS = 500


@transaction.atomic
def block(blocker: User, blocked: User) -> bool:
    """Says whether that took the blocker out of a waiting room."""
    if blocker == blocked:
        raise Refusal("yourself", _("You cannot block yourself."), 403)
    lock_users(blocker.pk, blocked.pk)
    if blocker.blocks.exclude(blocked=blocked).count() >= MAX_BLOCKS:
        detail = _("The most players you can block is %(limit)s. Unblock someone first.")
        raise Refusal("too_many_blocks", detail % {"limit": MAX_BLOCKS}, 409)
    return _part(blocker.pk, blocked.pk)


def unblock(blocker: User, blocked: User) -> None:
    blocker.blocks.filter(blocked=blocked).delete()
    _show_afresh(blocker.pk, blocked.pk)


@transaction.atomic
def inherit(guest_id: int, user_id: int) -> None:
    """Logging in neither loses a guest's blocks nor escapes those against them."""
    guests = Block.objects.filter(Q(blocker=guest_id) | Q(blocked=guest_id))
    for pair in list(guests.values_list("blocker", "blocked")):
        blocker, blocked = (user_id if each == guest_id else each for each in pair)
        if blocker != blocked:
            _part(blocker, blocked)
    guests.delete()


def _part(blocker: int, blocked: int) -> bool:
    Block.objects.get_or_create(blocker_id=blocker, blocked_id=blocked)
    follows.part(blocker, blocked)
    challenges.withdraw_all(challenges.of(blocker) & challenges.of(blocked))
    rooms = Table.objects.filter(_has_place(blocker), status=Status.WAITING)
    left = False
    for table_id in sorted(set(rooms.filter(_has_place(blocked)).values_list("pk", flat=True))):
        before = loading.lock(table_id)
        after = upkeep.update(before)
        left |= bool(before.seat_of(blocker)) and not (after.is_open and after.seat_of(blocker))
    transaction.on_commit(lambda: _show_afresh(blocker, blocked), robust=True)
    return left


def _has_place(user_id: int) -> Q:
    seats = Seat.objects.filter(user=user_id, over=False).values("table")
    return Q(pk__in=seats) | Q(pk__in=Reservation.objects.filter(user=user_id).values("table"))


def _show_afresh(one: int, other: int) -> None:
    """What each may do has changed, at any table that they have open and where the other sits."""
    for viewer, player in ((one, other), (other, one)):
        watching = Presence.objects.filter(user=viewer, until__gt=timezone.now())
        tables = watching.filter(table__seats__user=player).values_list("table", flat=True)
        for table_id in set(tables):
            with transaction.atomic():
                record_change(loading.lock(table_id))
