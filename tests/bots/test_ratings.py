import pytest

from games.bots import LEVELS, bot_rating
from games.engine import VARIANTS


@pytest.mark.parametrize("variant", VARIANTS)
def test_the_levels_are_rated_in_order_around_a_new_player(variant):
    easy, medium, hard = (bot_rating(variant, level) for level in LEVELS)
    assert easy < medium == 1500 < hard
