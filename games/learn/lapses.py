"""A player's commonest lapse over their recent games, and whether it is getting rarer."""

from collections import Counter
from collections.abc import Sequence
from math import sqrt
from typing import Literal, NamedTuple

from accounts.models import User
from games.engine import VARIANTS, Variant
from games.models import Figures
from games.review.themes import THEMES

RECENT_GAMES = 20
#: With fewer games on either side, nothing is said of a trend.
_FEWEST_GAMES = 2
#: In standard errors. Chance alone makes a greater change one time in ten.
_SPREADS = 1.65


class Stretch(NamedTuple):
    """Some games, and the lapses of one theme in them."""

    games: int
    lapses: int
    asks: int

    @property
    def per_hundred(self) -> float:
        return 100 * self.lapses / self.asks


class Commonest(NamedTuple):
    variant: Variant
    theme: str
    title: str
    recent: Stretch
    halves: tuple[Stretch, Stretch] | None  # the older, and the newer

    @property
    def trend(self) -> Literal["rarer", "commoner", "steady"] | None:
        """It is steady unless the two rates differ by more than chance usually makes them."""
        if self.halves is None:
            return None
        then, now = self.halves
        rate = (now.lapses + then.lapses) / (now.asks + then.asks)
        usual = _SPREADS * 100 * sqrt(rate * (1 / now.asks + 1 / then.asks))
        change = now.per_hundred - then.per_hundred
        return "steady" if abs(change) <= usual else "rarer" if change < 0 else "commoner"


_Game = tuple[dict[str, int], int]


def commonest(user: User) -> Commonest | None:
    """In the game that they have lately played most, as lapses differ from game to game."""
    rows = Figures.objects.filter(user=user, lapses__isnull=False, variant__in=VARIANTS)
    rows = rows.order_by("-finished_at")
    played = Counter(rows.values_list("variant", flat=True)[:RECENT_GAMES])
    if not played:
        return None
    variant = played.most_common(1)[0][0]
    latest = rows.filter(variant=variant).values_list("lapses", "asks")[:RECENT_GAMES]
    games = [(lapses or {}, asks) for lapses, asks in latest]
    counts = sum((Counter(lapses) for lapses, _ in games), Counter[str]())
    if not counts:
        return None
    # Chosen from the newer games alone, a theme would always seem to be getting commoner.
    theme, half = counts.most_common(1)[0][0], len(games) // 2
    halves = None
    if half >= _FEWEST_GAMES:
        halves = _stretch(games[half:], theme), _stretch(games[:half], theme)
    return Commonest(VARIANTS[variant], theme, THEMES[theme].title, _stretch(games, theme), halves)


def _stretch(games: Sequence[_Game], theme: str) -> Stretch:
    lapses = sum(own.get(theme, 0) for own, _ in games)
    return Stretch(len(games), lapses, sum(asks for _, asks in games))
