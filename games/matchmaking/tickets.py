"""Joining the queue, and leaving it."""

from collections.abc import Collection
from math import ceil

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts.limits import RateLimit
from accounts.models import User
from games.common import locks
from games.common.refusals import Refusal
from games.engine import VARIANTS
from games.matchmaking import counts, lookouts, matcher, strikes, waiting
from games.models import Lookout, Result, Status, Ticket
from games.online import banners, sightings
from games.tables import inputs, permissions
from games.tables.outcome import ending
from games.tables.setup import opening, seating
from games.tables.state import loading

JOININGS = RateLimit("join-queue", uses=120, seconds=60)


def why_not(user: User) -> Refusal | None:
    """Why they cannot join just now. Pages ask before they offer it."""
    if user.is_bot:
        return Refusal("bot_account", _("The queue is for people, and this is a bot account."), 403)
    if waiting.seat_from_the_queue(user.pk):  # Joining leads back to that seat.
        return None
    strikes.record_resignations(user.pk)
    if seconds := strikes.seconds_to_wait(user.pk):
        return Refusal("must_wait", _wait_in_words(seconds), 429, retry_after=seconds)
    return Refusal(*opening.TOO_MANY_TABLES) if opening.at_too_many_tables([user.pk]) else None


def kept_out(user_ids: Collection[int]) -> set[int]:
    """Those whom `why_not` would refuse, for a banner that many may be shown."""
    bots = User.objects.filter(pk__in=user_ids, is_bot=True).values_list("pk", flat=True)
    return {*bots, *strikes.waits(user_ids), *opening.at_too_many_tables(user_ids)}


def join(user: User, variant: object, rated_only: bool = False) -> waiting.Place:
    """Joining again keeps the place that they had, and whoever has been seated keeps that seat."""
    name = inputs.one_of(variant, VARIANTS, "variant")
    if rated_only and user.is_guest:
        raise Refusal(*permissions.NEEDS_ACCOUNT)
    if seconds := JOININGS.spend(str(user.pk)):
        detail = _("That is a lot of joining. Wait a minute, then try again.")
        raise Refusal("rate_limited", detail, 429, retry_after=seconds)
    # Little is done under the lock, since on SQLite every move waits for it.
    matcher.run(patient=True)  # Their last table may have been called off a moment ago.
    if refusal := why_not(user):
        raise refusal
    keep_place(user.pk)
    interested = _would_hear_of(user.pk)
    with transaction.atomic():
        locks.lock_queue()
        if not waiting.seat_from_the_queue(user.pk):
            Ticket.objects.bulk_create(
                [Ticket(user=user, variant=name, rated_only=rated_only)],
                update_conflicts=True,
                unique_fields=["user", "variant"],
                update_fields=["rated_only"],
            )
            counts.forget()
            banners.notify([user.pk, *interested])
    matcher.run(patient=True)
    return waiting.place_of(user.pk)


def _would_hear_of(user_id: int) -> list[int]:
    """Those who have asked to be told, and those whom this user has just played."""
    games = waiting.just_played().filter(user=user_id).values("game")
    played = Result.objects.filter(game__in=games).values_list("user", flat=True)
    return [*lookouts.current().values_list("user", flat=True), *filter(None, played)]


@transaction.atomic
def choose_rated_only(user: User, rated_only: bool) -> None:
    """For all that an account waits for. It turns down a friendly table, at no cost to anyone."""
    locks.lock_queue()
    for model in (Ticket, Lookout):
        model.objects.filter(user=user).update(rated_only=rated_only)
    if rated_only and (seat := waiting.seat_from_the_queue(user.pk)):
        table = loading.lock(seat.table_id)
        if table.status == Status.WAITING and not table.rated:
            ending.abandon(table)
    matcher.run_locked()
    banners.notify([user.pk])


def keep_place(user_id: int) -> None:
    """They are there, so a table that was called off before they came is no fault of theirs."""
    sightings.record_request(user_id)
    tickets = Ticket.objects.filter(
        user=user_id, table__status=Status.ABANDONED, table__started_at=None
    )
    if tickets.exists():
        with transaction.atomic():
            locks.lock_queue()
            matcher.run_locked()  # First, in case it was they who gave up the seat.
            tickets.update(table=None)
            banners.notify([user_id])


@transaction.atomic
def leave(user_id: int, variant: str | None = None, *, uncalled: bool = False) -> None:
    """Stop waiting for one game, or for all. That turns down a table that has not started.

    `uncalled` says that they had seen no call, which is believed for its first moments.
    """
    locks.lock_queue()
    tickets = Ticket.objects.filter(user=user_id, **({"variant": variant} if variant else {}))
    seat = waiting.seat_from_the_queue(user_id)
    if seat and variant in (None, seat.table.variant):
        table = loading.lock(seat.table_id)
        if table.status == Status.WAITING:
            if uncalled and table.created_at > timezone.now() - waiting.TIME_TO_NOTICE:
                tickets.delete()  # Or they would be seated again.
                ending.abandon(table)
            else:
                seating.stand_up(table, user_id)
            matcher.run_locked()
    tickets.delete()
    counts.forget()
    banners.notify([user_id])


@transaction.atomic
def inherit(guest_id: int, user_id: int) -> None:
    """An account takes over the places of the guest who logged in to it."""
    locks.lock_queue()
    guests, own = Ticket.objects.filter(user=guest_id), Ticket.objects.filter(user=user_id)
    is_called = own.exclude(table=None).exists()
    if is_called or strikes.seconds_to_wait(user_id) or waiting.seat_from_the_queue(user_id):
        guests.filter(table=None).delete()  # The account could not have joined.
    if is_called:
        return
    called_to = guests.values_list("table", flat=True).first()
    guests.filter(variant__in=own.values("variant")).delete()
    guests.update(user=user_id)
    own.update(table=called_to)
    sightings.record_request(user_id)


def _wait_in_words(seconds: int) -> str:
    minutes = ceil(seconds / 60)
    return ngettext(
        "You have missed or left more than one game. You can join again in %(count)s minute.",
        "You have missed or left more than one game. You can join again in %(count)s minutes.",
        minutes,
    ) % {"count": minutes}
