"""What a change to an account means for its favourites."""

from collections.abc import Iterable

from django.db import transaction
from django.db.models import Exists, OuterRef, Q
from django.dispatch import receiver

from accounts import signals
from accounts.models import User
from games.common.exports import in_batches, ndjson
from games.models import Favourite
from games.replays import favourites


@receiver(signals.guest_logged_in)
@transaction.atomic
def hand_over_favourites(guest_id: int, user_id: int, **_: object) -> None:
    same = Q(game=OuterRef("game")) | Q(recording=OuterRef("recording"))
    has_it = Exists(Favourite.objects.filter(same, user=user_id))
    Favourite.objects.filter(~has_it, user=guest_id).update(user=user_id)
    forget_favourites(guest_id)


@receiver(signals.account_deleted)
def forget_favourites(user_id: int, **_: object) -> None:
    Favourite.objects.filter(user=user_id).delete()


@receiver(signals.export_requested)
def files_of(user: User, **_: object) -> dict[str, Iterable[str]]:
    """An id opens a private game, so one that is closed to them is given without its id."""
    open_to_them = favourites.kept_by(user)
    closed = Favourite.objects.filter(user=user).exclude(pk__in=open_to_them.values("pk"))
    rows = (
        open_to_them.values("id", "game", "recording", "added_at"),
        closed.values("id", "added_at"),
    )
    return {"favourites.ndjson": ndjson(row for each in rows for row in in_batches(each))}
