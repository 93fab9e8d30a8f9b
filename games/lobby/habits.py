"""What someone usually plays, and whether they have outgrown its bots. Only results say so."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import takewhile
from math import comb
from statistics import mode
from typing import NamedTuple

from games.engine import RULES_VERSION, VARIANTS, Rules, rules_for
from games.models import Origin, Outcome, Result
from games.tables.setup.forms import LEVEL_NAMES

LEVELS = tuple(LEVEL_NAMES)  # the weakest first
GAMES_READ = 20
LATELY = 10  # games
LAST_FEW = 3  # So one try at something else is not yet a habit, and two are.
FEWEST_WINS = 3
FLUKE = 0.1  # How seldom the bots' equal must win as many for it to count as outgrowing them.


class Played(NamedTuple):
    rules: Rules
    level: str  # of the bots, if the player was alone with them and they were all of one level
    won: bool
    unaided: bool = True


class StepUp(NamedTuple):
    level: str
    wins: int
    games: int


class Usual(NamedTuple):
    rules: Rules
    level: str  # empty if they play it only with people
    step_up: StepUp | None = None


def latest_games(user_id: int, besides: str = "") -> list[Played]:
    """The newest first, in one query. Nobody chose a warm-up, and the children have a button."""
    own = Result.objects.filter(user=user_id).order_by("-finished_at").values("game")
    results = Result.objects.filter(
        game__in=own[:GAMES_READ],
        game__variant__in=VARIANTS,
        game__table__rules_version__lte=RULES_VERSION,
        game__table__little_ones=False,
        game__table__practice=False,
    ).exclude(game__table__origin=Origin.WARM_UP)
    rows = results.exclude(game=besides).order_by("-finished_at")
    rows_by_game = defaultdict(list)
    for row in rows.values_list(
        *("game", "user", "bot_level", "outcome", "capped", "took_over"),
        *("game__variant", "game__assisted", "game__voided"),
        *("game__table__origin", "game__table__options"),
        named=True,
    ):
        rows_by_game[row.game].append(row)
    games = []
    for seats in rows_by_game.values():
        mine = next(seat for seat in seats if seat.user == user_id)
        levels = {"" if seat.user else seat.bot_level for seat in seats if seat is not mine}
        chosen = mine.game__table__origin == Origin.PERSON and not mine.took_over
        games.append(
            Played(
                rules_for(mine.game__variant, len(seats), mine.game__table__options),
                level=levels.pop() if chosen and len(levels) == 1 else "",
                won=mine.outcome == Outcome.WIN,
                unaided=not (mine.game__assisted or mine.game__voided or mine.capped),
            )
        )
    return games


def usual(games: Sequence[Played]) -> Usual | None:
    """Of two that are played as often, the later one."""
    if not games:
        return None
    variant = VARIANTS[mode(game.rules.variant.name for game in games[:LATELY])]
    with_bots = [game for game in games if game.level and game.rules.variant == variant]
    if not with_bots:
        return Usual(rules_for(variant.name, variant.usual_seats, {}), "")
    rules, level = mode((game.rules, game.level) for game in with_bots[:LAST_FEW])
    if (last := with_bots[0]).won and _is_above(last.level, level):  # They have moved up.
        rules, level = last.rules, last.level
    return Usual(rules, level, step_up(games, rules, level))


def step_up(games: Sequence[Played], rules: Rules, level: str) -> StepUp | None:
    """The next level, if they have won more at this one than luck explains since they tried it."""
    if level == LEVELS[-1]:
        return None
    with_bots = (game for game in games if game.level and game.rules == rules)
    since = takewhile(lambda game: not _is_above(game.level, level), with_bots)
    won = [game.won for game in since if game.level == level and game.unaided][:LATELY]
    sides = len({rules.side(seat) for seat in range(rules.seats)})
    if sum(won) < FEWEST_WINS or _chance_of_at_least(sum(won), len(won), 1 / sides) > FLUKE:
        return None
    return StepUp(LEVELS[LEVELS.index(level) + 1], sum(won), len(won))


def _is_above(level: str, other: str) -> bool:
    return LEVELS.index(level) > LEVELS.index(other)


def _chance_of_at_least(wins: int, games: int, each: float) -> float:
    return sum(comb(games, n) * each**n * (1 - each) ** (games - n) for n in range(wins, games + 1))
