"""Reading the queue: who can be seated, and where each person stands."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass, field
from datetime import datetime, timedelta

from django.db.models import Exists, F, OuterRef, QuerySet
from django.utils import timezone

from games.common.blocks import kept_apart
from games.engine import VARIANTS
from games.matchmaking import grouping
from games.matchmaking.grouping import Group, Waiter
from games.models import Origin, Result, Seat, Status, Ticket
from games.online import sightings
from games.tables import availability
from games.tables.setup import eligibility

TIME_TO_NOTICE = timedelta(seconds=5)
AFTER_A_GAME = timedelta(minutes=2)


@dataclass
class Place:
    """One person's part in the queue."""

    variants: list[str] = field(default_factory=list)
    groups: list[Group] = field(default_factory=list)  # none while they cannot be seated
    table_id: str | None = None
    table_variant: str = ""
    called_at: datetime | None = None  # until the cards are dealt
    called_off: bool = False  # before they came, and they have yet to show that they are there
    guest: bool = False
    rated_only: bool = False  # in every game that they wait for
    shut_out: bool = False  # Others wait for the same game, but only for a rated one.
    table_rated: bool = False
    surprised: bool = False  # A guest made their table friendly too late for them to have seen it.
    capped: bool = False  # Their table is friendly only because of the day's cap.

    @property
    def waiting(self) -> int:
        """How many people these queues hold for them to meet, themselves included."""
        others = {user_id for group in self.groups for user_id in group.user_ids}
        return max(len(others), 1 if self.variants else 0)

    @property
    def next_group(self) -> Group | None:
        timed = [(group.starts_at, group) for group in self.groups if group.starts_at]
        return min(timed, key=lambda pair: pair[0])[1] if timed else None


def seatable() -> list[Waiter]:
    """Those who can hear a call, have no table yet, and are in the middle of nothing."""
    tickets = Ticket.objects.filter(
        Exists(sightings.current().filter(user=OuterRef("user"))),
        table=None,
        user__is_bot=False,
        variant__in=VARIANTS,
    )
    rows = tickets.values_list("since", "user", "variant", "user__is_guest", "rated_only")
    online = [Waiter(*row) for row in rows]
    engaged = availability.engagements({waiter.user_id for waiter in online})
    return [waiter for waiter in online if waiter.user_id not in engaged]


def waiters() -> tuple[list[Waiter], grouping.Pairs]:
    found = seatable()
    apart = kept_apart(waiter.user_id for waiter in found)
    if rated_only := {waiter.user_id for waiter in found if waiter.rated_only}:
        capped = eligibility.at_the_cap({waiter.user_id for waiter in found if not waiter.guest})
        apart |= {pair for pair in capped if pair & rated_only}
    return found, apart


def just_played() -> QuerySet[Result]:
    """Of live games that have just ended, other than the children's and a club night's."""
    return Result.objects.filter(
        finished_at__gt=timezone.now() - AFTER_A_GAME,
        game__table__by_days=False,
        game__table__little_ones=False,
    ).exclude(game__table__origin=Origin.EVENT)


def seat_from_the_queue(user_id: int) -> Seat | None:
    """The queue gives nobody a second seat while they hold this one."""
    seats = Seat.at_open_tables(user_id).filter(table__origin=Origin.QUEUE, resigned=False)
    return seats.select_related("table").order_by("pk").first()


def places(user_ids: Collection[int]) -> dict[int, Place]:
    """For those of them who are waiting, or have been called to a table that has not started."""
    found: defaultdict[int, Place] = defaultdict(Place)
    tickets = Ticket.objects.filter(user__in=user_ids, variant__in=VARIANTS)
    tickets = tickets.select_related("table").annotate(guest=F("user__is_guest"))
    for ticket in tickets.order_by("since", "pk"):
        if (table := ticket.table) and table.started_at:
            continue
        place = found[ticket.user_id]
        place.guest = vars(ticket)["guest"]
        if table is None or table.status == Status.ABANDONED:
            place.rated_only = ticket.rated_only and (place.rated_only or not place.variants)
            place.variants.append(ticket.variant)
            if table:
                place.called_at, place.called_off = table.created_at, True
        else:
            place.table_id, place.table_variant = table.pk, table.variant
            place.called_at, place.table_rated = table.created_at, not table.unrated_reason
            place.capped = table.opened_as_rated and not place.table_rated
            if not (place.guest or table.opened_as_rated) and ticket.variant == table.variant:
                place.surprised = _no_guest_before(ticket, table.created_at - TIME_TO_NOTICE)
    if any(place.variants for place in found.values()):
        groups = grouping.groups(*waiters())
        rated_only = {group.variant for group in groups if group.rated_only}
        for group in groups:
            for user_id in found.keys() & group.user_ids:
                found[user_id].groups.append(group)
                found[user_id].shut_out |= found[user_id].guest and group.variant in rated_only
    return dict(found)


def _no_guest_before(ticket: Ticket, time: datetime) -> bool:
    """A guest who was there before them was shown to them as they joined."""
    theirs = Ticket.objects.filter(table=ticket.table_id, variant=ticket.variant)
    return not theirs.filter(user__is_guest=True, since__lte=max(ticket.since, time)).exists()


def place_of(user_id: int) -> Place:
    """As `places`, but it names their table until its game is over."""
    place = places([user_id]).get(user_id)
    if place is None and (seat := seat_from_the_queue(user_id)):
        return Place(table_id=seat.table_id, table_variant=seat.table.variant)
    return place or Place()
