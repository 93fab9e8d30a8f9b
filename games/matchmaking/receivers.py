"""What the queue adds to tables and banners, and what a change to an account means for it."""

from collections.abc import Iterable

from django.db import transaction
from django.dispatch import receiver

from accounts import signals
from accounts.models import User
from games.common.exports import ndjson_files
from games.matchmaking import (
    banners,
    lookouts,
    offer_banners,
    seat_offers,
    strikes,
    tickets,
    warm_ups,
)
from games.models import Lookout, SeatOffer, Strike, Ticket
from games.online.banners import sources
from games.tables import hooks

hooks.when_a_game_ends.append(strikes.record_walk_outs)
hooks.when_a_game_ends.append(offer_banners.tell_players)
hooks.when_a_rematch_opens.append(seat_offers.offer)
hooks.when_a_rematch_opens.append(warm_ups.carry_on)
sources.append(banners.banners_for)
sources.append(offer_banners.banners_for)


@receiver(signals.guest_logged_in)
def hand_over_places(guest_id: int, user_id: int, **_: object) -> None:
    tickets.inherit(guest_id, user_id)
    lookouts.inherit(guest_id, user_id)
    seat_offers.inherit(guest_id, user_id)
    shared = Strike.objects.filter(user=user_id).values("table")
    Strike.objects.filter(user=guest_id).exclude(table__in=shared).update(user=user_id)


@receiver(signals.account_closed)
def forget_player(user_id: int, **_: object) -> None:
    tickets.leave(user_id)
    transaction.on_commit(seat_offers.settle, robust=True)
    for model in (Lookout, Strike):
        model.objects.filter(user=user_id).delete()


@receiver(signals.export_requested)
def files_of(user: User, **_: object) -> dict[str, Iterable[str]]:
    files = {
        "queue": Ticket.objects.values("id", "variant", "since", "rated_only", "table"),
        "queue-lookouts": Lookout.objects.values("id", "since", "rated_only"),
        "queue-seat-offers": SeatOffer.objects.values("id", "table", "made_at"),
        "queue-strikes": Strike.objects.values("id", "table", "kind", "at"),
    }
    return ndjson_files({name: rows.filter(user=user) for name, rows in files.items()})
