"""A paused table holds up its round, but only until someone ends that."""

import pytest
from django.db.models import F

from games.clubs import attendance, banners, nights, rounds
from games.common.refusals import Refusal
from games.models import Night
from games.tables.commands import perform
from games.tables.state import loading
from tests.accounts.helpers import client_of
from tests.clubs.helpers import find_no_shows, make_club, make_night, seat, sit_down
from tests.clubs.test_screens import page_of, projector_of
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


def test_the_organiser_is_told_which_table_holds_up_the_round_and_a_program_can_end_it():
    boss, people = make_club(4)
    night = make_night(boss, people, format="swiss")
    assert "4 people are ready. Seat everyone" in page_of(boss, night)  # An odd one has a bye.
    played, empty = seat(boss, night)
    sit_down(played)
    assert "by itself" not in page_of(boss, night)
    find_no_shows()
    assert "Table 2 will not finish by itself" in page_of(boss, night)
    play_on(loading.load(played.id))
    assert "1 table is paused" in page_of(boss, night)
    assert "1 table is paused" in projector_of(night)

    program, event = client_of(boss.me.user), f"/api/v1/events/{night.pk}/"
    assert program.get(event).json()["paused"] == [empty.id]
    for number, paused in ((2, [empty.id]), (1, [])):
        answer = program.post(f"{event}time-up/", {"round": number}, "application/json")
        assert answer.json()["paused"] == paused
    play_on(loading.load(empty.id))
    assert "Nobody came" in projector_of(night)
    assert program.post(f"{event}rounds/", {}, "application/json").status_code == 201


def test_a_paused_game_keeps_no_night_open_and_calls_nobody_afterwards():
    boss, people = make_club(4)
    night = make_night(boss, people)
    played, empty = seat(boss, night)
    sit_down(played)
    find_no_shows()
    night.rounds.update(started_at=F("started_at") - Night.LONGEST_LULL)
    Night.objects.update(starts_at=F("starts_at") - Night.LONGEST_LULL)

    def after_the_job():
        nights.keep_the_calendar()
        called = banners.banners_for([person.user_id for person in empty.people])
        return Night.objects.get().is_open, len(list(called))

    assert after_the_job() == (True, 2)
    play_on(loading.load(played.id))
    assert after_the_job() == (False, 0)
    assert loading.load(empty.id).paused
    assert "Time is up" in page_of(boss, night)
