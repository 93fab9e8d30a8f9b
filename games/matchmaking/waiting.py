"""Reading the queue: who can be seated, and where each person stands."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass, field
from datetime import datetime

from django.db.models import Exists, OuterRef

from games.common.blocks import kept_apart
from games.engine import VARIANTS
from games.matchmaking import grouping
from games.matchmaking.grouping import Group, Waiter
from games.models import Origin, Seat, Status, Ticket
from games.online import sightings
from games.tables import availability


@dataclass
class Place:
    """One person's part in the queue."""

    variants: list[str] = field(default_factory=list)
    groups: list[Group] = field(default_factory=list)  # none while they cannot be seated
    table_id: str | None = None
    table_variant: str = ""
    called_at: datetime | None = None  # until the cards are dealt
    called_off: bool = False  # before they came, and they have yet to show that they are there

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
    rows = tickets.values_list("since", "user", "variant", "user__is_guest")
    online = [Waiter(*row) for row in rows]
    engaged = availability.engagements({waiter.user_id for waiter in online})
    return [waiter for waiter in online if waiter.user_id not in engaged]


def waiters() -> tuple[list[Waiter], grouping.Pairs]:
    found = seatable()
    return found, kept_apart(waiter.user_id for waiter in found)


def seat_from_the_queue(user_id: int) -> Seat | None:
    """The queue gives nobody a second seat while they hold this one."""
    seats = Seat.at_open_tables(user_id).filter(table__origin=Origin.QUEUE, resigned=False)
    return seats.select_related("table").order_by("pk").first()


def places(user_ids: Collection[int]) -> dict[int, Place]:
    """For those of them who are waiting, or have been called to a table that has not started."""
    found: defaultdict[int, Place] = defaultdict(Place)
    tickets = Ticket.objects.filter(user__in=user_ids, variant__in=VARIANTS)
    for ticket in tickets.select_related("table").order_by("since", "pk"):
        if (table := ticket.table) is None:
            found[ticket.user_id].variants.append(ticket.variant)
        elif table.status == Status.ABANDONED and table.started_at is None:
            place = found[ticket.user_id]
            place.variants.append(ticket.variant)
            place.called_at, place.called_off = table.created_at, True
        elif table.status == Status.WAITING:
            place = found[ticket.user_id]
            place.table_id, place.table_variant = table.pk, table.variant
            place.called_at = table.created_at
    if any(place.variants for place in found.values()):
        for group in grouping.groups(*waiters()):
            for user_id in found.keys() & group.user_ids:
                found[user_id].groups.append(group)
    return dict(found)


def place_of(user_id: int) -> Place:
    """As `places`, but it names their table until its game is over."""
    place = places([user_id]).get(user_id)
    if place is None and (seat := seat_from_the_queue(user_id)):
        return Place(table_id=seat.table_id, table_variant=seat.table.variant)
    return place or Place()
