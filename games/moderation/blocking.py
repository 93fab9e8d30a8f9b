"""Making and lifting blocks. `games.common.blocks` is what tables and the queue consult."""

from django.db import transaction
from django.db.models import Q
from django.utils.translation import gettext as _

from accounts.models import User
from games.common.people import lock_users
from games.common.refusals import Refusal
from games.friends import challenges, follows
from games.models import Block, Reservation, Seat, Status
from games.tables.setup import seating
from games.tables.state import loading

MAX_BLOCKS = 500


@transaction.atomic
def block(blocker: User, blocked: User) -> None:
    if blocker == blocked:
        raise Refusal("yourself", _("You cannot block yourself."), 403)
    lock_users(blocker.pk, blocked.pk)
    if blocker.blocks.exclude(blocked=blocked).count() >= MAX_BLOCKS:
        detail = _("The most players you can block is %(limit)s. Unblock someone first.")
        raise Refusal("too_many_blocks", detail % {"limit": MAX_BLOCKS}, 409)
    _part(blocker.pk, blocked.pk)


def unblock(blocker: User, blocked: User) -> None:
    blocker.blocks.filter(blocked=blocked).delete()


@transaction.atomic
def inherit(guest_id: int, user_id: int) -> None:
    """Logging in neither loses a guest's blocks nor escapes those against them."""
    guests = Block.objects.filter(Q(blocker=guest_id) | Q(blocked=guest_id))
    for pair in list(guests.values_list("blocker", "blocked")):
        blocker, blocked = (user_id if each == guest_id else each for each in pair)
        if blocker != blocked:
            _part(blocker, blocked)
    guests.delete()


def _part(blocker: int, blocked: int) -> None:
    Block.objects.get_or_create(blocker_id=blocker, blocked_id=blocked)
    follows.part(blocker, blocked)
    challenges.withdraw_all(challenges.of(blocker) & challenges.of(blocked))
    hosted = {"table__host": blocker, "table__status": Status.WAITING}
    for model in (Seat, Reservation):
        rows = model.objects.filter(user=blocked, **hosted)
        for table_id in sorted(rows.values_list("table", flat=True)):
            table = loading.lock(table_id)
            place = table.seat_of(blocked) or table.seat_kept_for(blocked)
            if place and table.status == Status.WAITING and table.host_id == blocker:
                seating.remove(table, place.number)
