import pytest

from tests.clubs.helpers import make_club, make_night, play_round, ratings


@pytest.mark.django_db
def test_go_fish_for_five_counts_on_the_ladder_and_is_not_rated():
    boss, people = make_club(5)
    (table,) = play_round(boss, make_night(boss, people, seats=5, format="mixer"))
    assert (len(table.people), table.rated, len(ratings(boss.club))) == (5, False, 5)
