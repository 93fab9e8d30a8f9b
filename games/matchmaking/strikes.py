"""The growing wait for those who keep spoiling the queue's games for others."""

from collections.abc import Collection, Iterable
from datetime import timedelta
from math import ceil, inf

from django.db.models import Count, Max, Subquery
from django.utils import timezone

from accounts.models import Decision, User
from games.models import Departure, Game, Origin, Result, Seat, Status, Strike, Table
from games.tables.outcome import judging
from games.tables.state import loading

COUNTS_FOR = timedelta(days=1)
# After the first strike, the second, and so on. Anyone can be called away once.
MINUTES_TO_WAIT = (0, 2, 5, 15, 60)


def seconds_to_wait(user_id: int) -> int:
    return waits([user_id]).get(user_id, 0)


def waits(user_ids: Collection[int]) -> dict[int, int]:
    """The seconds that are left, for those of them who must wait."""
    now, found = timezone.now(), {}
    strikes = Strike.objects.filter(user__in=user_ids, at__gt=now - COUNTS_FOR).values("user")
    tallies = strikes.annotate(count=Count("pk"), last=Max("at"))
    for user_id, count, last in tallies.values_list("user", "count", "last"):
        until = last + timedelta(minutes=MINUTES_TO_WAIT[min(count, len(MINUTES_TO_WAIT)) - 1])
        if until > now:
            found[user_id] = ceil((until - now).total_seconds())
    return found


def record(user_ids: Iterable[int], table_id: str, kind: Strike.Kind) -> None:
    """A ban gives up a player's seats for them, and may be lifted before the game is over."""
    opened = Table.objects.filter(pk=table_id).values("created_at")
    bans = Decision.objects.filter(kind=Decision.Kind.BANNED, at__gte=Subquery(opened))
    users = User.objects.filter(pk__in=list(user_ids), is_active=True).exclude(decisions__in=bans)
    strikes = [Strike(user=user, table_id=table_id, kind=kind) for user in users]
    Strike.objects.bulk_create(strikes, ignore_conflicts=True)


def record_walk_outs(game: Game) -> None:
    """For the end of a game."""
    gone = Result.objects.filter(
        game=game,
        game__table__origin=Origin.QUEUE,
        departure__in=(Departure.RESIGNED, Departure.AWAY),
    )
    if seats := set(gone.values_list("seat", flat=True)):
        _record_those_who_left_company(game.pk, seats)


def record_resignations(user_id: int) -> None:
    """From games that others are still playing out, which must count before they end."""
    seats = Seat.at_open_tables(user_id).filter(
        resigned=True, table__origin=Origin.QUEUE, table__status=Status.PLAYING
    )
    for table_id, number in seats.values_list("table", "number"):
        if number not in judging.won_by_resignation(loading.load(table_id)):
            _record_those_who_left_company(table_id, {number})


def clean_up() -> None:
    Strike.objects.filter(at__lt=timezone.now() - COUNTS_FOR).delete()


def _record_those_who_left_company(table_id: str, numbers: set[int]) -> None:
    """The last person to go has walked out on nobody."""
    people = list(Seat.objects.filter(table=table_id, user__isnull=False))
    stayed = any(not seat.resigned and not seat.stand_in for seat in people)
    last = max(seat.resigned_seq if seat.resigned else inf for seat in people)
    left = (
        seat.user_id
        for seat in people
        if seat.number in numbers and (seat.resigned_seq < last if seat.resigned else stayed)
    )
    record(filter(None, left), table_id, Strike.Kind.WALK_OUT)
