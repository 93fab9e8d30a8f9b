"""What a change to an account means for recorded games."""

from collections.abc import Iterable, Iterator
from contextlib import suppress

from django.db import transaction
from django.dispatch import receiver

from accounts import signals
from accounts.models import User
from games.common.exports import in_batches, ndjson
from games.common.refusals import Refusal
from games.models import RecordedSeat, Recording
from games.replays import replays


@receiver(signals.guest_logged_in)
@transaction.atomic
def hand_over_recordings(guest_id: int, user_id: int, **_: object) -> None:
    """Of a game that both have, the copy that a club links to is kept, or else the account's."""
    guests, own = (Recording.objects.filter(owner=owner) for owner in (guest_id, user_id))
    at_a_club = guests.filter(club_game__isnull=False)
    own.filter(club_game=None, digest__in=at_a_club.values("digest")).delete()
    guests.filter(digest__in=own.values("digest")).delete()
    guests.update(owner=user_id)
    RecordedSeat.objects.filter(user=guest_id).update(user=user_id)


@receiver(signals.account_deleted)
def delete_recordings(user_id: int, **_: object) -> None:
    Recording.objects.filter(owner=user_id).delete()


@receiver(signals.export_requested)
def files_of(user: User, **_: object) -> dict[str, Iterable[str]]:
    seats = RecordedSeat.objects.filter(user=user).values("id", "recording", "seat", "score")
    return {
        "recorded-games.ndjson": ndjson(_games_of(user)),
        "recorded-seats.ndjson": ndjson(in_batches(seats)),
    }


def _games_of(user: User) -> Iterator[object]:
    for recording_id in user.recordings.order_by("added_at").values_list("pk", flat=True):
        with suppress(Refusal):  # It was deleted meanwhile.
            yield replays.export_game(recording_id, user)
