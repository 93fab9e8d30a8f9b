"""The lists of tables in the lobby. Each takes three queries, and reads no card."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import cached_property
from math import inf
from typing import NamedTuple

from django.db.models import Exists, OuterRef, Prefetch, Q, QuerySet
from django.template.loader import render_to_string
from django.utils import timezone
from django.utils.html import format_html
from django.utils.safestring import mark_safe
from django.utils.timesince import timesince, timeuntil
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.common import blocks
from games.common.identities import line_up
from games.common.strengths import strength_of_seat
from games.common.wording import translated, turn_length
from games.engine.messages import all_of
from games.models import OPEN_STATUSES, History, Origin, Reservation, Seat, Status, Table
from games.tables.presence.attendance import players_present
from games.tables.setup.opening import MAX_OPEN_TABLES
from games.tables.setup.table_settings import TableSettings

LIST_LENGTH = 30
MOST_BY_DAYS = 10  # They wait for a week, and must not crowd out tables that want a player now.
TIME_TO_ARRIVE = timedelta(minutes=1)  # A table this fresh is not yet called deserted.


class Entry(NamedTuple):
    """Enough of a public table to tell whether its listing has changed."""

    id: str
    status: str
    attended: bool
    seq: int
    moved_seq: int
    paused_at: datetime | None


@dataclass(frozen=True)
class Listing:
    """A table as one visitor to the lobby sees it."""

    table: Table
    seats: list[Seat | None]
    attended: bool
    my_seat: Seat | None
    awaited: Sequence[Reservation] = ()
    awaits_me: bool = False

    @property
    def people(self) -> list[Seat]:
        return [seat for seat in self.seats if seat and seat.user]

    @cached_property
    def names(self) -> dict[int, str]:
        """By seat, as the table's own page has them."""
        places: list[Seat | Reservation] = [*filter(None, self.seats), *self.awaited]
        named = line_up(self.table, ((place.number, place) for place in places))
        return {number: translated(player["name"]) for number, player in named.items()}

    @property
    def company(self) -> str:
        """Who is there, as markup: the people by name, then how many bots."""
        return self._and_bots([self._introduced(seat) for seat in self.people])

    @property
    def others(self) -> str:
        """As `company`, but short: without the visitor, and with only the names."""
        me = self.my_seat.user_id if self.my_seat else None
        seats = (seat for seat in self.people if seat.user_id != me or seat.companion)
        return self._and_bots([format_html("<bdi>{}</bdi>", self.names[s.number]) for s in seats])

    def _and_bots(self, there: list[str]) -> str:
        if bots := self.bots:
            there.append(ngettext("%(count)s bot", "%(count)s bots", bots) % {"count": bots})
        return mark_safe(translated(all_of(there))) if there else ""

    def _introduced(self, seat: Seat) -> str:
        if seat.companion:  # The account's badge and rating are not theirs.
            return format_html('<bdi class="player-name">{}</bdi>', self.names[seat.number])
        context = {"player": seat.user, "shown_as": self.names[seat.number], "plain": True}
        name, rating = render_to_string("includes/player_name.html", context), vars(seat)["rating"]
        if rating is None:
            return name
        return format_html('{} <span class="listing__rating">{}</span>', name, round(rating))

    @property
    def clock(self) -> str:
        """As it will be if people take the free seats."""
        devices = {(seat.user_id, seat.device) for seat in self.people}
        people, rated = len(devices) + self.seats.count(None), not self.table.unrated_reason
        if seconds := TableSettings.of(self.table).clock(people, rated):
            return turn_length(seconds)
        return _("No clock")

    @property
    def time_to_move(self) -> str:
        """What is left of the turn, in a game by days."""
        if not (self.table.by_days and self.table.deadline):
            return ""
        return timeuntil(self.table.deadline, timezone.now(), depth=1)

    @property
    def time_left(self) -> str:
        return _("Time left: %(time)s") % {"time": time} if (time := self.time_to_move) else ""

    @property
    def age(self) -> str:
        if timezone.now() - self.table.created_at < timedelta(minutes=1):
            return _("Just opened")
        return _("Waiting for %(time)s") % {"time": timesince(self.table.created_at, depth=1)}

    @property
    def takes_late_arrivals(self) -> bool:
        table = self.table
        friendly = table.status == Status.PLAYING and bool(table.unrated_reason)
        return friendly and table.late_arrivals and self.bots > 0

    @property
    def bots(self) -> int:
        return sum(1 for seat in self.seats if seat and seat.bot_level)

    @property
    def free_seats(self) -> int:
        """Those that anyone may take."""
        return self.seats.count(None) - len(self.awaited)

    @property
    def wait(self) -> str:
        """What keeps a waiting table from starting."""
        deserted = not (self.attended or self.my_seat or self.table.by_days)
        if count := self.free_seats:
            if deserted:
                return ngettext(
                    "%(count)s free seat, but nobody is there just now",
                    "%(count)s free seats, but nobody is there just now",
                    count,
                ) % {"count": count}
            return ngettext("%(count)s free seat", "%(count)s free seats", count) % {"count": count}
        if self.awaited:
            names = {"names": translated(all_of(self.names[kept.number] for kept in self.awaited))}
            if deserted:
                return _("Waiting for %(names)s, but nobody is there just now") % names
            return _("Waiting for %(names)s") % names
        if deserted:
            return _("Ready to start, but nobody is there just now")
        return _("Ready to start")

    @property
    def terms(self) -> list[str]:
        """What is unusual about this table, a sentence each, to read before sitting down."""
        table = self.table
        terms = [translated(rule) for rule in table.rules.house_rules]
        if table.history == History.RECENT:
            terms.append(_("Shows the last three asks."))
        elif table.history == History.LAST:
            terms.append(_("Shows only the last ask."))
        return terms

    @property
    def my_turn(self) -> bool:
        on_turn = self.my_seat is not None and self.my_seat.number == self.table.turn
        return on_turn and not self.table.paused_at

    @property
    def name_on_turn(self) -> str:
        return "" if self.table.turn is None else self.names.get(self.table.turn, "")


def tables_of(user_id: int | None) -> list[Listing]:
    """Where the user has a seat, taken or reserved; first those that are waiting for them."""
    if user_id is None:
        return []
    seats = Seat.objects.filter(user=user_id, resigned=False, over=False).values_list("table")
    reserved = Reservation.objects.filter(user=user_id).values_list("table")
    if not (ids := [pk for (pk,) in seats.union(reserved)]):
        return []
    mine = _tables().filter(pk__in=ids, status__in=OPEN_STATUSES)
    mine = mine.exclude(origin=Origin.WARM_UP)  # Nobody need go back to one.
    listings = _listings(mine.order_by("-active_at"), user_id)
    listings = [each for each in listings if each.my_seat or each.table.status == Status.WAITING]
    return sorted(listings, key=_urgency)


def _urgency(listing: Listing) -> tuple[bool, float]:
    deadline = listing.table.deadline if listing.my_turn else None
    return not (listing.my_turn or listing.awaits_me), deadline.timestamp() if deadline else inf


def across_a_block(user_id: int | None) -> set[str]:
    """The tables of those whom the user must not meet, where no seat could be theirs."""
    if user_id is None or not (others := blocks.kept_from([user_id])):
        return set()
    seats = Seat.objects.filter(user__in=others, over=False, resigned=False)
    return set(seats.values_list("table", flat=True))


def entries(status: Status, bot_games: bool) -> list[Entry]:
    """A public list in order, and long enough for any viewer's own tables to be taken out.

    A game by days is listed only until its start, since there is then little to watch.
    """
    tables = _with_attendance().filter(status=status, private=False)
    if not bot_games:
        person = {"table": OuterRef("pk"), "user__is_bot": False}
        tables = tables.filter(
            Exists(Seat.objects.filter(**person)) | Exists(Reservation.objects.filter(**person))
        )
    live = tables.filter(by_days=False).order_by("-attended", "-created_at")
    found = _entries(live, LIST_LENGTH + MAX_OPEN_TABLES)
    if status == Status.WAITING:
        by_days = _entries(tables.filter(by_days=True).order_by("-created_at"), MOST_BY_DAYS)
        before_the_deserted = sum(entry.attended for entry in found)
        found[before_the_deserted:before_the_deserted] = by_days
    return found


def _entries(tables: QuerySet[Table], most: int) -> list[Entry]:
    return list(map(Entry._make, tables.values_list(*Entry._fields)[:most]))


def public_listings(table_ids: Iterable[str]) -> list[Listing]:
    return _listings(_tables().filter(pk__in=list(table_ids), private=False), None)


def _with_attendance() -> QuerySet[Table]:
    lately = timezone.now() - TIME_TO_ARRIVE
    present = Exists(players_present().filter(table=OuterRef("pk")))
    return Table.objects.annotate(attended=Q(active_at__gt=lately) | present)


def _tables() -> QuerySet[Table]:
    seats = Seat.objects.select_related("user").annotate(rating=strength_of_seat())
    return (
        _with_attendance()
        .defer("deal")
        .prefetch_related(Prefetch("seats", seats))
        .prefetch_related(Prefetch("reservations", Reservation.objects.select_related("user")))
    )


def _listings(tables: QuerySet[Table], user_id: int | None) -> list[Listing]:
    return [_listing(table, user_id) for table in tables]


def _listing(table: Table, user_id: int | None) -> Listing:
    taken = {seat.number: seat for seat in table.seats.all()}
    mine = (s for s in taken.values() if s.user_id and s.user_id == user_id and not s.resigned)
    awaited = sorted(table.reservations.all(), key=lambda kept: kept.number)
    return Listing(
        table=table,
        seats=[taken.get(number) for number in range(table.seat_count)],
        attended=bool(vars(table)["attended"]),
        my_seat=min(mine, key=lambda seat: seat.number != table.turn, default=None),
        awaited=awaited,
        awaits_me=any(kept.user_id == user_id for kept in awaited),
    )
