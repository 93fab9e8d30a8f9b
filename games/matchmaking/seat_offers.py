"""A seat at a public table's rematch, for someone who has waited through its game.

It is an ordinary reservation, made by moving a bot or adding a seat. If it is not taken, the
table is put back as it was, and nobody is to blame.
"""

from collections.abc import Collection
from dataclasses import replace

from django.db import transaction
from django.db.models import Exists, OuterRef
from django.utils import timezone

from games.common import blocks
from games.matchmaking import grouping, lookouts, tickets, waiting
from games.matchmaking.grouping import Waiter
from games.matchmaking.no_shows import TIME_TO_APPEAR
from games.models import Origin, Reservation, Seat, SeatOffer, Status, Ticket
from games.online import banners
from games.tables import permissions
from games.tables.presence.attendance import players_present
from games.tables.setup import newcomers, seating, starting
from games.tables.state import loading
from games.tables.state.damage import skip_if_damaged
from games.tables.state.snapshots import Snapshot


def offer(old: Snapshot, new: Snapshot) -> Snapshot:
    """For a rematch that has just been opened."""
    players = {seat.user_id for seat in old.people if seat.kind != "program"}
    if len(players) < 2 or old.private or old.by_days or old.origin == Origin.EVENT:
        return new
    if (number := _seat_to_spare(new)) is None or (waiter := _longest_alone(old, new)) is None:
        return new
    bot = new.seats[number] if number < len(new.seats) else None
    made = SeatOffer(user_id=waiter.user_id, table_id=new.id, bot_level=(bot and bot.level) or "")
    SeatOffer.objects.bulk_create([made], ignore_conflicts=True)
    if not SeatOffer.objects.filter(table=new.id).exists():  # Another table was quicker.
        return new
    Seat.objects.filter(table=new.id, number=number).delete()
    Reservation.objects.create(table_id=new.id, number=number, user_id=waiter.user_id)
    banners.notify([waiter.user_id, *filter(None, players)])
    # They asked for a rated game, so a guest makes it one that its host has to start.
    starts_itself = not (waiter.guest and new.settings.rated)
    seats = max(len(new.seats), number + 1)
    return seating.reseated(new, seat_count=seats, starts_itself=starts_itself)


def _seat_to_spare(table: Snapshot) -> int | None:
    """An open seat, a bot's on the side with the fewest people, or one more than there are."""
    side, count = table.rules.side, len(table.seats)
    sides = [side(each.number) for each in (*table.people, *table.reserved)]
    bots = [seat.number for seat in table.occupants if seat.level]
    if spare := table.open_seats or bots:
        return min(spare, key=lambda number: sides.count(side(number)))
    return count if count + 1 in table.rules.variant.standard_seats else None


def _longest_alone(old: Snapshot, new: Snapshot) -> Waiter | None:
    """Of those who may sit there, and whom the queue has found nobody for."""
    waiters, apart = waiting.waiters()
    if not waiters:
        return None
    players = {seat.user_id for seat in old.people}
    matched = {pk for g in grouping.groups(waiters, apart) if g.starts_at for pk in g.user_ids}
    refused = newcomers.turned_away(new, [waiter.user_id for waiter in waiters])
    passed_over = {
        *players,
        *matched,
        *old.barred,
        *blocks.kept_from(players),
        *SeatOffer.objects.values_list("user", flat=True),
        *(pk for pk, reason in refused.items() if reason != permissions.NEEDS_ACCOUNT),
    }
    # Someone who has only just come, and may go again, holds up nobody's rematch.
    came_by = timezone.now() - waiting.TIME_TO_NOTICE
    free = (each for each in waiters if each.user_id not in passed_over and each.since < came_by)
    rated = old.rated and new.rated
    return min((waiter for waiter in free if rated or not waiter.rated_only), default=None)


def open_offers(user_ids: Collection[int]) -> list[tuple[SeatOffer, Snapshot]]:
    """Those not yet taken, at tables where one of these users has a seat, taken or reserved."""
    offers = list(SeatOffer.objects.all())
    tables = loading.load_all([each.table_id for each in offers]) if offers else {}
    return [
        (each, table)
        for each in offers
        if (table := tables.get(each.table_id))
        and table.status == Status.WAITING
        and table.seat_kept_for(each.user_id)
        and any(seat.user_id in user_ids for seat in (*table.people, *table.reserved))
    ]


def awaited(user_ids: Collection[int]) -> list[tuple[int, Snapshot]]:
    """Those who went on to wait alone in the queue, while others wait for them at a rematch."""
    kept = Reservation.objects.filter(
        Exists(players_present().filter(table=OuterRef("table"))),
        user__in=user_ids,
        table__status=Status.WAITING,
        table__by_days=False,
        table__little_ones=False,
    ).exclude(table__rematch_of=None)
    if not (pairs := set(kept.values_list("user", "table"))):
        return []
    places = waiting.places({pk for pk, _table in pairs})
    alone = {pk for pk, place in places.items() if place.groups and not place.next_group}
    tables = loading.load_all({table_id for _pk, table_id in pairs})
    return [(pk, tables[table_id]) for pk, table_id in pairs if pk in alone and table_id in tables]


def turn_down(user_id: int, table_id: str) -> None:
    """Whoever was offered it may, and so may those who would have to wait for them."""
    for made, _table in open_offers([user_id]):
        if made.table_id == table_id:
            _withdraw(made)


def settle() -> None:
    """Whoever has been dealt in waits no more, and a seat that nobody wants is given back."""
    for made in SeatOffer.objects.all():
        with skip_if_damaged(made.table_id):
            table = loading.load(made.table_id)
            if not table.seat_of(made.user_id) and not _stands(made, table):
                _withdraw(made)
            elif table.status != Status.WAITING:
                if table.state is not None:
                    tickets.leave(made.user_id)
                    lookouts.end(made.user_id)
                SeatOffer.objects.filter(pk=made.pk).delete()


def _stands(made: SeatOffer, table: Snapshot) -> bool:
    return bool(
        table.status == Status.WAITING
        and table.seat_kept_for(made.user_id)
        and made.made_at + TIME_TO_APPEAR > timezone.now()
        and Ticket.objects.filter(user=made.user_id, table=None).exists()
    )


@transaction.atomic
def _withdraw(made: SeatOffer) -> None:
    table = loading.lock(made.table_id)
    if table.seat_of(made.user_id) or not SeatOffer.objects.filter(pk=made.pk).delete()[0]:
        return
    banners.notify(filter(None, (each.user_id for each in (*table.people, *table.reserved))))
    if table.status != Status.WAITING:
        return
    starts_itself = table.starts_itself or (made.user.is_guest and table.settings.rated)
    Reservation.objects.filter(table=table.id, user=made.user_id).delete()
    table = seating.reseated(table)
    if table.open_seats and made.bot_level:
        table = seating.add_bot(table, made.bot_level, None)
    elif table.open_seats and _was_enlarged(table):
        table = seating.change_settings(table, replace(table.settings, seats=len(table.seats) - 1))
    starting.start_if_gathered(seating.reseated(table, starts_itself=starts_itself))


def _was_enlarged(table: Snapshot) -> bool:
    old = loading.load(table.rematch_of_id) if table.rematch_of_id else table
    return old.rules.variant == table.rules.variant and len(table.seats) > len(old.seats)


def inherit(guest_id: int, user_id: int) -> None:
    """The reservation passes to the account by itself."""
    if not SeatOffer.objects.filter(user=user_id).exists():
        SeatOffer.objects.filter(user=guest_id).update(user=user_id)
