"""Games by days: nobody need be there, nobody is kept busy, and everyone is told."""

from datetime import timedelta
from random import Random

import pytest
from django.db import connection
from django.utils import timezone

from benchmarks.by_days import work
from games.clubs import clubs
from games.common.refusals import Refusal
from games.friends import challenges
from games.live import notices
from games.models import Challenge, Status, Table
from games.models.tables import DAY
from games.online.consumer import calls_in
from games.tables import availability, cleanup, clocks
from games.tables.commands import perform
from games.tables.setup import opening
from games.tables.setup.table_settings import TableSettings
from games.tables.state import loading
from tests.factories import any_move, make_move, open_table, play_on, started_table
from tests.tables.leaving import time_out

ONE_ASK_EACH = {"extra_turn": False}


@pytest.fixture
def pair(site):
    return site.accounts("ann", "bob")


def game(*players, days=1, **settings):
    line_up = [getattr(each, "user", each) for each in players]
    return started_table(line_up, turn_seconds=days * DAY, options=ONE_ASK_EACH, **settings)


def move(table):
    return make_move(table, any_move(table.state, Random(0)))


def hours_left(table):
    return round((loading.load(table.id).deadline - timezone.now()) / timedelta(hours=1), 3)


def turns_of(person):
    return calls_in("en", [person.pk])[person.pk].your_turn


def due():
    return [table.id for table in clocks.take_due_tables(10)]


def test_the_api_takes_one_day_or_three_and_says_whose_turn_it_is(pair):
    ann, bob = pair

    def open_one(**fields):
        fields |= {"variant": "go-fish", "seats": 2}
        return ann.browser.post("/api/v1/tables/", fields, content_type="application/json")

    for wrong in (301, DAY - 1, 2 * DAY, 4 * DAY):
        assert open_one(turn_seconds=wrong).status_code == 400
    assert open_one(turn_seconds=DAY, little_ones=True, private=True).status_code == 400
    view = open_one(turn_seconds=3 * DAY, history="last").json()
    assert (view["turn_seconds"], view["history"]) == (3 * DAY, "full")

    def mine(person):
        rows = person.browser.get("/api/v1/tables/?mine=true").json()["results"]
        return [row["your_turn"] for row in rows]

    table = game(ann, bob)
    assert (mine(ann), mine(bob)) == ([True, False], [False])
    move(table)
    assert (mine(ann), mine(bob)) == ([False, False], [True])
    perform(table.id, ann.pk, "pause")
    assert (mine(bob), turns_of(bob)) == ([False], [])


def test_clocks_and_bots_run_with_no_page_open_and_a_visit_gives_no_time_back(site, pair):
    ann, bob = pair
    table = game(ann, "easy", bob)
    site.skip(hours=20)
    ann.go_to(table.id)
    assert (hours_left(table), due()) == (4, [])
    site.skip(hours=4, seconds=1)
    assert due() == [table.id]
    table = time_out(table)
    site.skip(seconds=3)
    assert due() == [table.id], "The bot waits for nobody."
    assert hours_left(move(table)) == 24


def test_an_outage_is_given_back_and_a_restart_only_to_a_turn_that_it_threatens(site, pair):
    pressed, easy = game(*pair), game(*pair, days=3)
    site.skip(hours=23, minutes=59)
    clocks.pulse()
    site.skip(seconds=175)
    clocks.pulse()
    assert (due(), hours_left(pressed), hours_left(easy)) == ([], 0.018, 47.968)
    site.skip(days=8)
    clocks.pulse()
    cleanup.clean_up()
    assert (due(), hours_left(pressed), hours_left(easy)) == ([], 0.019, 47.969)


def test_a_clock_never_promises_time_beyond_the_day_that_the_game_expires(site, pair):
    ann, bob = pair
    table = game(ann, bob, days=3)
    perform(table.id, ann.pk, "pause")
    assert bob.told == ["Your game of Go Fish is paused."]
    site.skip(days=6)
    perform(table.id, ann.pk, "resume")
    assert (bob.told, round(hours_left(table))) == ([], 24)
    site.skip(hours=23, minutes=59, seconds=30)
    cleanup.clean_up()
    assert due() == [table.id]


def test_whoever_must_agree_to_a_pause_hears_of_it_on_any_page(site, pair):
    ann, bob = pair
    table = started_table([ann.user, bob.user], rated=True, turn_seconds=DAY)
    perform(table.id, ann.pk, "pause")
    assert (ann.told, bob.told) == ([], ["You are asked to pause your game of Go Fish."])
    perform(table.id, ann.pk, "resume")
    assert bob.told == []


def test_an_invitation_waits_for_days_and_deals_without_its_host(site, pair):
    ann, bob = pair
    table = open_table(ann.user, "go-fish", 3, turn_seconds=DAY)
    site.skip(days=3)
    bob.sit(table.id)
    site.wait(70)
    assert loading.load(table.id).host_id == ann.pk
    site.skip(days=6)
    cleanup.clean_up()
    site.guest("Jo").sit(table.id)
    table = loading.load(table.id)
    assert table.playing
    for person in pair:
        on_turn = table.on_turn.user_id == person.pk
        assert turns_of(person) == [table.id] * on_turn
        assert person.told == ["Your game of Go Fish has begun."] * (not on_turn)
        assert person.go_to(table.id).told == []


def test_a_host_who_is_there_may_arrange_a_full_table_and_it_deals_once_they_go(site, pair):
    ann, bob = pair
    table = open_table(ann.user, "go-fish", 2, turn_seconds=DAY)
    ann.go_to(table.id)
    bob.sit(table.id)
    site.wait(60)
    assert "start" in ann.view()["can"]
    site.skip(seconds=11)
    assert loading.load(table.id).playing


def test_a_challenge_waits_a_week_and_is_accepted_in_the_middle_of_a_live_game(site, pair):
    (ann, bob), (cat,) = pair, site.accounts("cat")
    assert ann.challenge(bob, turn_seconds=60).status_code == 400
    ann.challenge(bob, turn_seconds=3 * DAY, rated="on")
    assert ann.told == []
    assert ann.offers("/friends/", f"/challenges/{Challenge.objects.get().pk}/decline/")
    site.skip(days=6)
    challenges.clean_up()
    bob.go_to(started_table([bob.user, cat.user]).id)
    assert bob.told == ["ann challenges you to a rated game of Go Fish, at 3 days a turn."]
    assert bob.buttons["Accept"].stays
    bob.press("Accept")
    table = loading.load(bob.at)
    assert (table.playing, table.rated, hours_left(table)) == (True, True, 72)
    site.wait(130)
    assert loading.load(table.id).playing

    ann.challenge(cat, turn_seconds=DAY)
    site.skip(days=7, seconds=1)
    assert cat.told == []
    site.skip(days=3)
    challenges.clean_up()
    assert "cat did not answer your challenge." in ann.told


def test_it_keeps_nobody_from_the_queue_and_has_a_limit_of_its_own(site, pair, monkeypatch):
    ann, bob = pair
    monkeypatch.setattr(opening, "MAX_OPEN_TABLES", 1)
    table = game(ann, bob)
    for person in pair:
        person.go_to(table.id)
    assert availability.engagements([ann.pk, bob.pk]) == {}
    live = open_table(ann.user, "go-fish", 2)
    with pytest.raises(Refusal, match="tables already"):
        open_table(bob.user, "go-fish", 2, turn_seconds=DAY)
    with pytest.raises(Refusal, match="tables already"):
        perform(live.id, ann.pk, "settings", {"turn_seconds": DAY})
    for person in (bob, *site.accounts("cat")):
        person.join_queue()
    site.wait(21)
    assert "Take your seat" in bob.buttons


def test_turns_come_most_urgent_first_and_only_a_change_of_turn_is_announced(site, pair):
    ann, bob = pair
    slow, quick = game(ann, bob, days=3), game(ann, "easy", "easy", bob)
    started_table([ann.user, bob.user])
    assert (turns_of(ann), turns_of(bob)) == ([quick.id, slow.id], [])
    lists = ann.browser.get("/lobby/lists/").text
    assert lists.index(quick.id) < lists.index(slow.id) < lists.index("Time left: 2\xa0days")
    heard = []
    notices.set_outlet(heard.append)
    try:
        move(move(move(quick)))
    finally:
        notices.set_outlet(None)
    assert [each["users"] for each in heard if "users" in each] == [[ann.pk], [bob.pk]]


def test_an_ending_is_news_to_whoever_missed_it_and_a_rematch_keeps_the_pace(site, pair):
    ann, bob = pair
    table = game(ann, bob, days=3)
    ann.go_to(table.id)
    play_on(table)
    assert (ann.told, bob.told) == ([], ["Your game of Go Fish has ended."])
    bob.press("OK")
    assert bob.told == []
    ann.command("rematch")
    site.skip(days=2)
    rematch = loading.load(bob.go_to(table.id).command("rematch").json()["rematch"])
    assert (rematch.playing, rematch.turn_seconds) == (True, 3 * DAY)


def test_the_lobby_lists_a_table_by_days_until_its_start_and_never_calls_it_deserted(site, pair):
    ann, bob = pair
    deserted = open_table(ann.user, "go-fish", 2)
    waiting, playing = open_table(ann.user, "go-fish", 2, turn_seconds=DAY), game(ann, "easy")
    site.skip(days=1)
    attended = open_table(ann.user, "go-fish", 2)
    lists = bob.browser.get("/lobby/lists/").text
    assert lists.index(attended.id) < lists.index(waiting.id) < lists.index(deserted.id)
    assert (lists.count("nobody is there"), playing.id in lists) == (1, False)


def test_a_club_plays_live(pair):
    visit = clubs.found(pair[0].user, "Pond")
    with pytest.raises(Refusal, match="played live"):
        clubs.save_house_rules(
            visit, TableSettings.checked(variant="go-fish", seats=2, turn_seconds=DAY)
        )


@pytest.mark.skipif(connection.vendor != "sqlite", reason="It counts SQLite's steps.")
def test_the_runner_and_the_lobby_read_none_of_the_games_that_they_do_not_show(db):
    site = work.small_site(live_games=2)
    tasks = work.constant_work(site)
    work.add_games(site, 100)
    before = {name: work.steps_of(task) for name, task in tasks.items()}
    work.add_games(site, more := 1000)
    assert Table.objects.filter(status=Status.PLAYING).count() > 900
    grown = {name: work.steps_of(task) - before[name] for name, task in tasks.items()}
    assert {name: steps for name, steps in grown.items() if steps > more / 4} == {}
