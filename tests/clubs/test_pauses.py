"""A paused table holds up its round, but only until someone ends that."""

import pytest

from games.clubs import attendance, rounds
from games.common.refusals import Refusal
from games.tables.commands import perform
from games.tables.state import loading
from tests.clubs.helpers import find_no_shows, make_club, make_night, seat
from tests.factories import play_on

pytestmark = pytest.mark.django_db


def test_time_is_up_overrides_a_pause_and_allows_no_other():
    boss, people = make_club(2)
    night = make_night(boss, people)
    (table,) = seat(boss, night)
    assert perform(table.id, people[0].me.user_id, "pause").paused
    rounds.play_out(boss, night)
    with pytest.raises(Refusal, match="Bots are finishing"):
        perform(table.id, people[1].me.user_id, "pause")
    assert play_on(loading.load(table.id)).result


def test_a_table_that_nobody_came_to_waits_until_they_come_or_check_out():
    boss, people = make_club(4)
    night = make_night(boss, people, seats=2)
    late, gone = seat(boss, night)
    find_no_shows()
    assert [loading.load(table.id).paused for table in (late, gone)] == [True, True]

    late = perform(late.id, late.people[0].user_id, "resume")
    assert (late.paused, [person.stand_in for person in late.people]) == (False, [False, True])

    paused = []
    for visit in (each for each in people if gone.seat_of(each.me.user_id)):
        attendance.check_out(visit, night)
        paused.append(loading.load(gone.id).paused)
    assert paused == [True, False]
