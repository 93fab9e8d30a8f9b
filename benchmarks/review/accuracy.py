"""Whether accuracy puts players in the order of their results."""

from random import Random

from games.arena import Match
from games.arena.results import Results
from games.review import judge_seat

from .figures import interval
from .tables import Table

PLAYERS = ("random", "likeliest", "medium", "hard")
_GAMES, _REVIEWED = 30, 10  # for each of `Table.reviews`


def check(name: str, table: Table, scale: float, random: Random) -> None:
    """Each takes one side against `medium`."""
    rules, count = table.rules, 2 * round(_GAMES * table.reviews * scale / 2)
    seed = random.getrandbits(32)
    for player in PLAYERS:
        seats = tuple(player if rules.side(n) == 0 else "medium" for n in range(rules.seats))
        match, accuracies = Match(rules, seats, count, seed), []
        results = Results(match)
        for number in range(count):
            results.add(played := match.play(number))
            if number < _REVIEWED * table.reviews * scale:
                accuracies.append(judge_seat(played.replay, 0).accuracy)
        accuracy = interval([each for each in accuracies if each is not None])
        print(f"{name:<15}{player:<10} scores {results.score(0)}, accuracy {accuracy}", flush=True)
