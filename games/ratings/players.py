"""What anyone may know about a player. Private games add to totals, and never name company."""

from bisect import bisect_left
from collections.abc import Callable, Iterator, Sequence
from dataclasses import KW_ONLY, dataclass
from datetime import UTC, date, datetime, time, timedelta
from itertools import chain, islice, pairwise
from math import ceil, sqrt
from typing import Any, NamedTuple, TypeAlias

from django.db.models import Count, F, Q, QuerySet, Subquery, Value
from django.db.models.functions import Coalesce
from django.utils import timezone

from accounts.models import User
from games import models
from games.common import sql
from games.engine import VARIANTS
from games.models import Ending, Game, Outcome, Rating, RatingChange, Result
from games.models.ratings import NEVER
from games.ratings.leaderboards import Board, Standing
from games.ratings.ratings import ACTIVE_FOR

HISTORY_POINTS = 200
FIGURE_PERIODS = 26
COMPANY_SHOWN = 8
COMPANY_GAMES = 1000  # Rivals and partners are from a player's latest games.
VOIDED_SHOWN = 5

_FOR_EVER = datetime(9999, 1, 1, tzinfo=UTC)
_SUMS = {
    **{n: f"SUM({n})" for n in ("asks", "hits", "expected_hits", "sure_taken", "sure_offered")},
    "games": "COUNT(*)",
    "likely_hits": "SUM(COALESCE(likely_hits, expected_hits))",
    "graded": "COUNT(CASE WHEN variant = %s THEN accuracy END)",
    "accuracy_sum": "SUM(CASE WHEN variant = %s THEN COALESCE(accuracy, 0) ELSE 0 END)",
}
_PERIOD_STARTS: dict[str, Callable[[date], date]] = {
    "day": lambda day: day,
    "week": lambda day: day - timedelta(day.weekday()),
    "month": lambda day: day.replace(day=1),
}

Tallies: TypeAlias = "QuerySet[Result, dict[str, Any]]"


class Point(NamedTuple):
    game_id: str | None  # None for a private game, since its id is the key to it
    played_at: datetime
    rating: int
    number: int  # the player's first game on this board is 1


class HeadToHead(NamedTuple):
    """How a player has done against, or alongside, `user`."""

    user: User
    games: int
    wins: int
    ties: int
    losses: int


@dataclass(frozen=True)
class Totals:
    """Sums of the reviews' figures."""

    games: int
    asks: int
    hits: int
    expected_hits: float
    sure_taken: int
    sure_offered: int
    _: KW_ONLY
    likely_hits: float = 0
    graded: int = 0  # the games that have an accuracy
    accuracy_sum: int = 0

    @property
    def accuracy(self) -> float | None:
        return self.accuracy_sum / self.graded if self.graded else None

    @property
    def unread_per_hundred(self) -> float | None:
        """Hits in a hundred asks that neither a proof nor reading the table accounts for."""
        return 100 * (self.hits - self.likely_hits) / self.asks if self.asks else None

    @property
    def fortune(self) -> int:
        """1 if lucky, -1 if unlucky, and 0 within a standard deviation of what was likely."""
        beyond = self.hits - self.likely_hits
        usual = max(1, sqrt(self.likely_hits * (1 - self.likely_hits / max(self.asks, 1))))
        return (beyond > usual) - (beyond < -usual)

    @property
    def luck(self) -> float:
        """Hits beyond what the chances promised."""
        return self.hits - self.expected_hits

    @property
    def memory(self) -> float | None:
        """The share of sure cards that were taken."""
        return self.sure_taken / self.sure_offered if self.sure_offered else None

    @property
    def memory_percent(self) -> float | None:
        return None if self.memory is None else 100 * self.memory


@dataclass(frozen=True)
class Period(Totals):
    start: date


@dataclass(frozen=True)
class Figures(Totals):
    accuracy_variant: str | None  # Accuracy means something else in each game, so is of this one.
    unit: str  # of the periods: "day", "week" or "month"
    periods: list[Period]  # the latest with a game in them, oldest first


def standings_of(user: User) -> list[Standing]:
    """The player's row on each board that they are on, most played first."""
    boards = Rating.objects.filter(user=user).order_by("-games", "variant", "pool")
    found = (Board(*board).standing_of(user) for board in boards.values_list("variant", "pool"))
    return [standing for standing in found if standing and standing.variant in VARIANTS]


def has_unlisted_ratings(user: User) -> bool:
    """Those among people, once the account is marked as a bot."""
    return Rating.objects.filter(user=user, listed=False, games__gt=0).exists()


def rating_history(user: User, variant: str, pool: str) -> list[Point]:
    """The rating after each game, oldest first; evenly thinned if there are many."""
    rating = Rating.objects.filter(user=user, variant=variant, pool=pool).values("pk")[:1]
    changes = RatingChange.objects.filter(rating=Subquery(rating)).order_by("played_at")
    ids = [pk for (pk,) in sql.unconverted(changes.values_list("pk"))]
    stride = ceil(len(ids) / HISTORY_POINTS) or 1
    numbers = {ids[index]: index + 1 for index in range(len(ids) - 1, -1, -stride)}
    kept = RatingChange.objects.filter(pk__in=numbers).order_by("played_at")
    return [
        Point(None if private else game_id, played_at, round(after), numbers[pk])
        for pk, game_id, private, played_at, after in kept.values_list(
            "pk", "game_id", "game__private", "played_at", "after"
        )
    ]


def most_graded(*users: User) -> str | None:
    """The game in which most of them have an accuracy, and of those the one with most games."""
    graded = models.Figures.objects.filter(user__in=users, accuracy__isnull=False)
    counts = graded.values("variant").annotate(people=Count("user", distinct=True), n=Count("pk"))
    return counts.order_by("-people", "-n", "variant").values_list("variant", flat=True).first()


def figures_of(user: User, accuracy_variant: str | None = None) -> Figures:
    """In all, and by the viewer's own days. Assisted games have no figures."""
    variant = accuracy_variant or most_graded(user)
    rows = models.Figures.objects.filter(user=user)
    found = sql.unconverted(rows.order_by("finished_at").values_list(sql.as_text("finished_at")))
    times = [at for (at,) in found]
    # The finest unit that fits a player's whole career, so that a newcomer has a line too.
    for unit in _PERIOD_STARTS:
        latest = list(islice(_periods(times, unit), FIGURE_PERIODS + 1))
        if len(latest) <= FIGURE_PERIODS:
            break
    starts = dict(latest[:FIGURE_PERIODS])
    sums = _sums(user, variant, [_FOR_EVER, *starts.values(), NEVER])
    periods = [Period(**sums[at], start=day) for at, day in enumerate(starts) if at in sums]
    in_all = {name: sum(each[name] for each in sums.values()) for name in _SUMS}
    return Figures(**in_all, accuracy_variant=variant, unit=unit, periods=periods[::-1])


def _periods(times: Sequence[str], unit: str) -> Iterator[tuple[date, datetime]]:
    """The first day of each period with one of `times` in it, and its midnight. Newest first.

    Not worked out in SQL, as PostgreSQL may not know a time zone by the name that browsers use.
    """
    zone, end = timezone.get_current_timezone(), len(times)
    while end:
        last = datetime.fromisoformat(times[end - 1]).replace(tzinfo=UTC)
        day = _PERIOD_STARTS[unit](last.astimezone(zone).date())
        midnight = datetime.combine(day, time.min, zone).astimezone(UTC)
        end = bisect_left(times, f"{midnight:%Y-%m-%d %H:%M:%S}", 0, end - 1)
        yield day, midnight


def _sums(user: User, variant: str | None, edges: Sequence[datetime]) -> dict[int, dict[str, Any]]:
    """For each span between `edges`, which fall, that has a game in it: by its number."""
    spans = [(number, *span) for number, span in enumerate(pairwise(edges))]
    rows = sql.rows(
        f"SELECT span.column1, {', '.join(_SUMS.values())}"
        f" FROM (VALUES {', '.join(['(%s, %s, %s)'] * len(spans))}) AS span"
        f" CROSS JOIN {models.Figures._meta.db_table} f"
        " WHERE f.user_id = %s AND f.finished_at < span.column2 AND f.finished_at >= span.column3"
        " GROUP BY 1",
        *(variant or "", variant or "", *chain.from_iterable(spans), user.pk),
    )
    return {number: dict(zip(_SUMS, sums, strict=True)) for number, *sums in rows}


def lately_voided(user: User, viewer: User | None) -> list[Game]:
    """Those of the player's games of the last month that were voided, newest first."""
    since = timezone.now() - ACTIVE_FOR
    games = Game.objects.filter(results__user=user, results__finished_at__gt=since, voided=True)
    shown = games if viewer == user else games.filter(private=False)
    return list(shown.order_by("-finished_at")[:VOIDED_SHOWN])


def rivals_of(user: User) -> list[HeadToHead]:
    """Head-to-head records against the people played most, in the latest public games."""
    rivals = _head_to_head(_company(user.pk)).order_by("-games", "-wins", "user_id")
    return _records(rivals[:COMPANY_SHOWN])


def record_against(user: User, other: User, *, private_too: bool = True) -> HeadToHead | None:
    """The whole head-to-head record. With private games, it is for these two players' eyes only."""
    return next(iter(_records(_head_to_head(_meetings(user, other, private_too)))), None)


def record_alongside(user: User, other: User, *, private_too: bool) -> HeadToHead | None:
    """As `record_against`, for their games in one team."""
    return next(iter(_records(_as_partners(_meetings(user, other, private_too)))), None)


def partners_of(user: User) -> list[HeadToHead]:
    """Teammates in the latest public games, best first. Leaving a game earns them no credit."""
    together = _as_partners(_company(user.pk))
    # Two imaginary ties keep one lucky win from outshining a long partnership.
    merit = (F("wins") - F("losses")) * 1.0 / (F("games") + 2)
    return _records(together.order_by(merit.desc(), "-games", "user_id")[:COMPANY_SHOWN])


def has_older_company(user: User) -> bool:
    """Whether the player has more games than rivals and partners are taken from."""
    return Result.objects.filter(user=user)[COMPANY_GAMES:].exists()


def _company(user_id: int, *, private_too: bool = False) -> QuerySet[Result]:
    """Other people's results in the player's games, each with the player's own beside it."""
    own: dict[str, object] = {"game__results__user": user_id}
    if not private_too:
        latest = Result.objects.filter(user=user_id).order_by("-finished_at").values("finished_at")
        oldest = Subquery(latest[COMPANY_GAMES - 1 : COMPANY_GAMES])
        own["game__results__finished_at__gte"] = Coalesce(oldest, Value(NEVER))
    others = Result.objects.filter(
        **own, game__assisted=False, game__voided=False, user__is_active=True
    ).annotate(
        own_side=F("game__results__side"),
        own_score=F("game__results__score"),
        own_outcome=F("game__results__outcome"),
        own_leaver=F("game__results__leaver"),
        own_left_order=F("game__results__left_order"),
        own_took_over=F("game__results__took_over"),
    )
    if not private_too:
        others = others.filter(game__private=False)
    return others.exclude(user=user_id).filter(took_over=False, own_took_over=False)


def _meetings(user: User, other: User, private_too: bool) -> QuerySet[Result]:
    own = Result.objects.filter(user=user).values("game")
    meetings = _company(user.pk, private_too=True).filter(game__in=own, user=other)
    return meetings if private_too else meetings.filter(game__private=False)


def _as_partners(company: QuerySet[Result]) -> Tallies:
    outcomes = (Q(own_outcome=outcome) for outcome in (Outcome.WIN, Outcome.LOSS))
    return _tally(company.filter(side=F("own_side"), leaver=False), *outcomes)


def _head_to_head(company: QuerySet[Result]) -> Tallies:
    """As ratings see it: by score between two who stayed, and a leaver comes last."""
    in_teams = Q(game__variant__in=[n for n, v in VARIANTS.items() if v.family == "teams"])
    by_score = Q(own_leaver=False, leaver=False) & ~Q(game__ending=Ending.ABANDONED)
    both_left = Q(own_leaver=True, leaver=True)
    ahead = Q(own_leaver=False, leaver=True) | by_score & Q(score__lt=F("own_score"))
    ahead |= both_left & Q(left_order__lt=F("own_left_order"))
    behind = Q(own_leaver=True, leaver=False) | by_score & Q(score__gt=F("own_score"))
    behind |= both_left & Q(left_order__gt=F("own_left_order"))
    return _tally(
        company.exclude(side=F("own_side")),
        won=in_teams & Q(own_outcome=Outcome.WIN) | ~in_teams & ahead,
        lost=in_teams & Q(own_outcome=Outcome.LOSS) | ~in_teams & behind,
    )


def _tally(company: QuerySet[Result], won: Q, lost: Q) -> Tallies:
    return company.values("user_id").annotate(
        games=Count("pk"), wins=Count("pk", filter=won), losses=Count("pk", filter=lost)
    )


def _records(tallies: Tallies) -> list[HeadToHead]:
    rows = [(t["user_id"], t["games"], t["wins"], t["losses"]) for t in tallies]
    users = User.objects.in_bulk([row[0] for row in rows])
    return [
        HeadToHead(users[user_id], games, wins, games - wins - losses, losses)
        for user_id, games, wins, losses in rows
    ]
