"""Players of known strength play at random, and the board should discover their order."""

from random import Random

import pytest

from games.ratings.leaderboards import Board
from tests.factories import make_users
from tests.ratings.helpers import store_game

STRENGTHS = {f"strength{strength}": strength for strength in range(2250, 700, -300)}


def performance(user, random):
    """Of two such draws the higher wins with just the odds that Elo's formula gives."""
    return 10 ** (STRENGTHS[user.username] / 400) / random.expovariate(1)


# A team result says less about each player, so it takes more games.
@pytest.mark.parametrize(("variant", "games"), [("go-fish", 120), ("russian-fish", 600)])
def test_the_board_finds_the_true_order(db, variant, games):
    random, users = Random(1), make_users(*sorted(STRENGTHS))
    for _ in range(games):
        if variant == "go-fish":
            players = random.sample(users, random.randint(2, 4))
            shown = [performance(player, random) for player in players]
            scores = [sorted(shown).index(each) for each in shown]
        else:
            players = random.sample(users, 6)
            even, odd = (sum(STRENGTHS[p.username] for p in players[t::2]) / 3 for t in (0, 1))
            scores = [5, 3] if random.random() < 1 / (1 + 10 ** ((odd - even) / 400)) else [3, 5]
        store_game(players, scores, variant)
    rows = Board(variant, "people").rows(0, 10)
    assert [(row.rank, row.username) for row in rows] == list(enumerate(STRENGTHS, 1))
