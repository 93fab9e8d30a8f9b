"""The one gate that decides whether a game is rated, and in which pool."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from datetime import UTC, datetime
from itertools import combinations

from django.db.models import Q, QuerySet
from django.utils import timezone

from games.engine import Rules, rules_for
from games.engine.messages import gettext as _
from games.engine.messages import ngettext
from games.models import Cause, Origin, Pool, Result, Seat, Table

DAILY_CAP = 10

PRACTICE = _("Games that begin from a replay are not rated.")
WARM_UP = _("A game with bots while you wait for people is not rated, and is free to leave.")
OPENED_UNRATED = _("This table was opened as a friendly game.")
HOUSE_RULES = _("Only games with the standard rules are rated.")
GUEST_SEATED = _("A guest is at the table. Rated games need everyone to have an account.")
SHARED_DEVICE = _("People are sharing a device or an account, so this is a friendly game.")
CAP_REACHED = ngettext(
    "Two opponents here have already played each other in %(count)s rated game since midnight UTC.",
    "Two opponents here have already played each other in %(count)s rated games "
    "since midnight UTC.",
    DAILY_CAP,
)
# By the code that `Table.unrated_reason` stores.
UNRATED_BECAUSE: dict[str, str] = {
    "practice": PRACTICE,
    "warm_up": WARM_UP,
    "friendly": OPENED_UNRATED,
    "house_rules": HOUSE_RULES,
    "guest": GUEST_SEATED,
    "shared_device": SHARED_DEVICE,
    "daily_cap": CAP_REACHED,
    Cause.CLOSED: _("The site's operator closed this table."),
    Cause.EXPIRED: _("The game expired, and nobody is to blame."),
}


def in_words(code: str) -> str:
    """A code from another release is shown as it is, so that its table stays unrated."""
    return UNRATED_BECAUSE.get(code, code)


def pool_and_code(table: Table, seats: Sequence[Seat]) -> tuple[Pool, str]:
    """The pool for this line-up, and why the game would be unrated ("" if it would be rated)."""
    pool = _pool(table, seats)
    return pool, _unrated_code(table, seats, pool)


def _pool(table: Table, seats: Sequence[Seat]) -> Pool:
    if any(seat.user and seat.user.is_bot for seat in seats):
        return Pool.BOTS
    # Nobody picks the bots at the queue's tables, so they are no way to farm a rating.
    sides = {table.rules.side(seat.number) for seat in seats if seat.user}
    if table.origin == Origin.QUEUE and len(sides) > 1:
        return Pool.PEOPLE
    return Pool.BOTS if any(seat.bot_level for seat in seats) else Pool.PEOPLE


def _unrated_code(table: Table, seats: Sequence[Seat], pool: Pool) -> str:
    if table.practice:
        return "practice"
    if table.origin == Origin.WARM_UP:
        return "warm_up"
    if any(seat.companion for seat in seats):
        return "shared_device"
    if not table.rules.is_default:
        return "house_rules"
    if any(seat.user and seat.user.is_guest for seat in seats):
        return "guest"
    if not table.opened_as_rated:
        return "friendly"
    if pool == Pool.PEOPLE and _cap_reached(table, seats):
        return "daily_cap"
    return ""


def at_the_cap(user_ids: set[int]) -> set[frozenset[int]]:
    """The pairs of these users whose next game against each other today would be unrated."""
    return {pair for pair, games in _meetings_today(user_ids).items() if games >= DAILY_CAP}


def _cap_reached(table: Table, seats: Sequence[Seat]) -> bool:
    pairs = list(_opposed_pairs(table.rules, {seat.number: seat.user_id for seat in seats}))
    if not pairs:
        return False
    meetings = _meetings_today({user_id for pair in pairs for user_id in pair}, besides=table.pk)
    return any(meetings[pair] >= DAILY_CAP for pair in pairs)


def _meetings_today(user_ids: set[int], *, besides: str = "") -> Counter[frozenset[int]]:
    """Games still in play count, or two friends could start twenty at once.

    It is empty if they have shared too few tables for any pair to have reached the cap.
    """
    midnight = timezone.now().astimezone(UTC).replace(hour=0, minute=0, second=0, microsecond=0)
    tables = Counter(table_id for (table_id,) in _tables_since(user_ids, midnight))
    shared = [pk for pk, theirs in tables.items() if theirs > 1 and pk != besides]
    if len(shared) < DAILY_CAP:
        return Counter()
    seats = Seat.objects.filter(
        Q(table__game=None) | Q(table__game__rated=True, table__game__voided=False),
        table__in=shared,
        table__started_at__gte=midnight,
        table__unrated_reason="",
    ).values_list("table", "table__variant", "table__seat_count", "number", "user")
    line_ups: defaultdict[tuple[str, str, int], dict[int, int | None]] = defaultdict(dict)
    for table_id, variant, seat_count, number, user_id in seats:
        if user_id in user_ids:
            line_ups[table_id, variant, seat_count][number] = user_id
    return Counter(
        pair
        for (_, variant, seat_count), line_up in line_ups.items()
        for pair in _opposed_pairs(rules_for(variant, seat_count), line_up)
    )


def _tables_since(user_ids: set[int], midnight: datetime) -> QuerySet[Seat, tuple[str]]:
    """Once for each of them who is or was there. Two indexes make a long past cost nothing."""
    in_play = Seat.objects.filter(user__in=user_ids, over=False).values_list("table")
    ended = Result.objects.filter(user__in=user_ids, finished_at__gte=midnight).values_list("game")
    return in_play.union(ended, all=True)


def _opposed_pairs(rules: Rules, users: Mapping[int, int | None]) -> Iterator[frozenset[int]]:
    """`users` has the user in each seat, by its number."""
    for (seat, one), (other_seat, other) in combinations(users.items(), 2):
        if one and other and rules.side(seat) != rules.side(other_seat):
            yield frozenset((one, other))
