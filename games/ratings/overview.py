"""All the boards at a glance: who leads each, and who has risen most."""

from typing import NamedTuple

from django.core.cache import cache
from django.db.models import F, QuerySet
from django.utils import timezone

from accounts.models import User
from games.engine import VARIANTS, Variant
from games.models import Pool, Rating
from games.ratings.leaderboards import Board, Standing, boards_in_use, with_details
from games.ratings.ratings import ACTIVE_FOR

LEADERS = 5
MOVERS = 5
MANY_RATINGS = 2000
MOVERS_SECONDS = 600
_KEY = "movers"


class Summary(NamedTuple):
    variant: Variant
    pool: str
    players: int
    leaders: list[Standing]
    own: Standing | None

    @property
    def rows(self) -> list[Standing]:
        """The leaders, and the viewer if they are further down."""
        return [*self.leaders, self.own] if self.own and self.own_is_apart else self.leaders

    @property
    def own_is_apart(self) -> bool:
        return self.own is not None and self.own not in self.leaders

    @property
    def rivals(self) -> list[User]:
        """Two to compare: the viewer and the best of the rest, or else the first two."""
        own = [self.own.user] if self.own else []
        pair = [*own, *(row.user for row in self.leaders if row.user not in own)][:2]
        return pair if len(pair) == 2 else []


class Mover(NamedTuple):
    user: User
    variant: Variant
    pool: str
    rating: int
    change: int


def summaries(viewer: User | None) -> list[Summary]:
    """Of each board that has anyone on it: the viewer's first, and then the fullest."""
    theirs = set(viewer.ratings.values_list("variant", "pool")) if viewer else set()
    found = []
    for variant, pool in boards_in_use():
        board = Board(variant, pool)
        leaders = board.rows(0, LEADERS)
        own = next((row for row in leaders if row.user == viewer), None)
        if viewer and own is None and (variant, pool) in theirs:
            own = board.standing_of(viewer)
        found.append(Summary(VARIANTS[variant], pool, board.count(), leaders, own))
    return sorted(found, key=lambda each: (not each.own, -each.players, each.pool != Pool.PEOPLE))


def movers() -> list[Mover]:
    """The greatest gains of the last 30 days, one for each player."""
    ids = cache.get(_KEY) or _risen()
    found = [
        Mover(each.user, VARIANTS[each.variant], each.pool, round(each.value), change)
        for each in with_details(_listed().filter(pk__in=ids), timezone.now()).order_by("pk")
        if (before := vars(each)["month_ago"]) and (change := round(each.value) - round(before)) > 0
    ]
    best: dict[int, Mover] = {}
    for mover in sorted(found, key=lambda mover: -mover.change):
        best.setdefault(mover.user.pk, mover)
    return list(best.values())[:MOVERS]


def keep_movers() -> None:
    """A job. A large site's pages read the figures afresh, but leave it to say whose they are."""
    if Rating.objects.all()[MANY_RATINGS:].exists():
        cache.set(_KEY, _risen(), 2 * MOVERS_SECONDS)


def _listed() -> QuerySet[Rating]:
    return Rating.objects.filter(listed=True, variant__in=VARIANTS)


def _risen() -> list[int]:
    """Enough for `MOVERS` players, even if each has risen on every board."""
    now = timezone.now()
    active = with_details(_listed().filter(played_at__gt=now - ACTIVE_FOR), now)
    by_gain = active.order_by(F("month_ago") - F("value"), "pk").values_list("pk", flat=True)
    return list(by_gain[: MOVERS * len(VARIANTS) * len(Pool)])
