"""What a change to an account means for its notes."""

from collections.abc import Iterable

from django.db import transaction
from django.db.models import Exists, OuterRef
from django.dispatch import receiver

from accounts import signals
from accounts.models import User
from games.common.exports import in_batches, ndjson
from games.models import Notebook, Seat
from games.notes.notebooks import Mark


@receiver(signals.guest_logged_in)
@transaction.atomic
def hand_over_notes(guest_id: int, user_id: int, **_: object) -> None:
    """They follow the seats, which have moved by now. A seat that stayed keeps its secrets."""
    place = {"table": OuterRef("table"), "user": user_id}
    has_seat = Exists(Seat.objects.filter(**place, number=OuterRef("seat")))
    has_notes = Exists(Notebook.objects.filter(**place, seat=OuterRef("seat")))
    Notebook.objects.filter(has_seat, ~has_notes, user=guest_id).update(user=user_id)
    forget_notes(guest_id)


@receiver(signals.account_deleted)
def forget_notes(user_id: int, **_: object) -> None:
    Notebook.objects.filter(user=user_id).delete()


@receiver(signals.export_requested)
def files_of(user: User, **_: object) -> dict[str, Iterable[str]]:
    """Those who share an account at a table could read each other's, so theirs wait for its end."""
    shared = Seat.at_open_tables(user.pk).filter(companion__gt=0).values("table")
    notebooks = Notebook.objects.filter(user=user).exclude(table__in=shared)
    rows = (
        row | {"marks": [Mark(*values)._asdict() for values in row["marks"]]}
        for row in in_batches(notebooks.values("id", "table", "seat", "marks"))
    )
    return {"notes.ndjson": ndjson(rows)}
