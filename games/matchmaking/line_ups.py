"""Who sits where at the queue's table, and which bots fill it. Nothing here reads or writes."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations, combinations_with_replacement, product
from random import Random
from statistics import fmean
from typing import TypeAlias

from games import bots
from games.engine import VARIANTS

# Line-ups this close to the best, in rating points, are drawn by lot. Always taking the very best
# would keep the same partners together, and their ratings could then never tell them apart.
AS_GOOD = 20

Player: TypeAlias = int | str  # a user's id, or a bot's level


def line_up(variant: str, people: Mapping[int, float], random: Random) -> list[Player]:
    """By seat. `people` has the rating of each user."""
    game = VARIANTS[variant]
    levels = {level: bots.bot_rating(variant, level) for level in bots.LEVELS}
    standard = fmean(people.values())
    if game.family != "teams":
        level = level_for(variant, standard)
        players: list[Player] = [*people, *[level] * (game.usual_seats - len(people))]
        return random.sample(players, len(players))
    rating: dict[Player, float] = dict([*people.items(), *levels.items()])

    def cost(teams: Sequence[Sequence[Player]]) -> float:
        """A bot that suits the people less must close the gap by half as much as it could."""
        one, other = (sum(rating[player] for player in team) / len(team) for team in teams)
        misfit = sum(abs(levels[p] - standard) for t in teams for p in t if isinstance(p, str))
        return abs(one - other) + misfit / game.usual_seats

    costs = {teams: cost(teams) for teams in _ways(list(people), game.usual_seats // 2)}
    limit = min(costs.values()) + AS_GOOD
    chosen = random.choice([teams for teams in costs if costs[teams] <= limit])
    sides = [random.sample(team, len(team)) for team in random.sample(chosen, 2)]
    return [player for pair in zip(*sides, strict=True) for player in pair]


def level_for(variant: str, rating: float) -> str:
    return min(bots.LEVELS, key=lambda level: abs(bots.bot_rating(variant, level) - rating))


def _ways(people: Sequence[int], size: int) -> Iterator[tuple[tuple[Player, ...], ...]]:
    """Every pair of teams that share out the people as equally as their number allows."""
    for some in combinations(people, len(people) // 2):
        rest = tuple(person for person in people if person not in some)
        fillings = [combinations_with_replacement(bots.LEVELS, size - len(t)) for t in (some, rest)]
        for ours, theirs in product(*fillings):
            yield (*some, *ours), (*rest, *theirs)
