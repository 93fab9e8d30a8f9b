"""Whoever is here, meets: the list of who waits, warm-ups, being told, and the next game."""

from datetime import timedelta

import pytest
from bs4 import BeautifulSoup
from django.core.cache import cache
from django.db.models import F
from django.test import Client

from accounts.models import User
from games.lobby import listings
from games.matchmaking import lookouts, matcher, seat_offers, tickets, waiting, warm_ups
from games.models import Block, Lookout, Result, SeatOffer, Strike, Table, Ticket
from games.online import banners
from games.tables import commands
from games.tables.state import loading
from tests.factories import make_users, play_on, started_table
from tests.matchmaking.test_queue import appear, join, let_pass, place, send

pytestmark = pytest.mark.django_db


@pytest.fixture
def people():
    guest = User.objects.create_user("guest~1", is_guest=True, nickname="Gus")
    return (*make_users("ann", "bob", "cat"), guest)


def browser(user):
    client = Client()
    if user:
        client.force_login(user)
    return client


def listed(user):
    """Each row's words, and then what it offers to press."""
    cache.clear()
    soup = BeautifulSoup(browser(user).get("/lobby/").text, "html.parser")
    rows = soup.select("#who-waits:not([hidden]) form:not([hidden])")
    parts = (row.select("p, button:not([hidden]), a:not([hidden])") for row in rows)
    return [" | ".join(" ".join(part.text.split()) for part in row) for row in parts]


def shown(user):
    return banners.banners_for([user.pk]).get(user.pk, [])


def press(user, label):
    button = next(b for banner in shown(user) for b in banner.buttons if b.label == label)
    answer = browser(user).post(button.url, button.fields)
    assert answer.status_code == 302
    return answer.url


def ended(players, variant="go-fish", **settings):
    table = started_table(players, variant, **settings)
    for player in players:
        if isinstance(player, User):
            table = commands.perform(table.id, player.pk, "leave")
    return table


def rematch(old, *players):
    for player in players:
        commands.perform(old.id, player.pk, "rematch")
    return appear(loading.load(old.id).rematch_id, players)


def test_a_guest_and_an_account_play_a_friendly_game_and_are_told_so_first(people):
    ann, _, _, gus = people
    join(gus)
    assert listed(ann) == ["Gus (guest) is waiting Russian Fish · Friendly, not rated | Join"]
    assert join(ann)["waiting"] == 2
    assert "friendly game of Russian Fish" in shown(ann)[0].text
    let_pass(21)
    assert shown(ann)[0].text == "Your friendly game of Russian Fish is ready!"
    table = appear(place(ann)["table"], [ann, gus])
    assert (table.playing, table.rated) == (True, False)


def test_a_guest_who_fills_a_table_commits_no_account_to_a_friendly_game(people):
    ann, bob, _, gus = people
    for user in (ann, bob, gus):
        join(user, "go-fish")
    assert [shown(user)[0].data for user in (ann, gus)] == [{"asks_first": True}, {}]
    press(ann, "Wait for a rated game")
    let_pass(21)
    assert loading.load(place(ann)["table"]).rated
    assert (place(gus)["variants"], Strike.objects.count()) == (["go-fish"], 0)


def test_rated_only_meets_no_guest_and_nobody_past_the_day_s_cap(people, monkeypatch):
    ann, bob, _, gus = people
    assert send(gus, variant="go-fish", rated_only=True).json()["code"] == "needs_account"
    send(ann, variant="go-fish", rated_only=True)
    assert listed(None) == ["ann is waiting Go Fish · Rated, so it takes an account | Log in"]
    assert join(gus, "go-fish")["waiting"] == 1
    assert [banner.text[:28] for banner in shown(gus)] == ["The others want a rated game"]
    assert listed(ann) == ["Gus (guest) is waiting Go Fish · Friendly, not rated | Join"]
    tickets.leave(gus.pk)
    ended([ann, bob], rated=True)
    assert join(bob, "go-fish")["waiting"] == 2
    monkeypatch.setattr("games.tables.setup.eligibility.DAILY_CAP", 1)
    assert place(bob)["waiting"] == 1
    assert join(ann, "go-fish")["waiting"] == 2, "Sending it again changes the wish."


def test_a_table_past_the_day_s_cap_takes_nobody_there_unasked(people, monkeypatch):
    ann, bob, _, _ = people
    ended([ann, bob], rated=True)
    monkeypatch.setattr("games.tables.setup.eligibility.DAILY_CAP", 1)
    for user in (ann, bob):
        join(user, "go-fish")
    let_pass(21)
    call = shown(ann)[0]
    assert (call.text[:18], call.data) == ("Your friendly game", {"asks_first": True})


def test_the_wish_for_rated_games_is_shown_only_while_it_holds(people):
    ann, _, _, gus = people
    client = browser(ann)
    client.post("/queue/rated/", {"rated_only": "yes"})
    client.post("/queue/", {"variant": "go-fish"})
    appear(Table.objects.get().pk, [ann])
    assert shown(ann)[0].text.endswith("until someone comes for a rated game.")
    assert "not sit with a guest" in client.get("/queue/").text
    join(gus, "go-fish")
    client.post("/queue/", {"variant": "go-fish", "friendly": "yes"})
    assert "not sit with a guest" not in client.get("/queue/").text
    assert shown(ann)[0].is_news, "Her warm-up would fold it away."


def test_the_list_offers_each_reader_only_a_tap_that_would_work(people, settings):
    ann, bob, cat, gus = people
    for variant in ("go-fish", "authors"):
        join(ann, variant)
    Block.objects.create(blocker=ann, blocked=bob)
    User.objects.filter(pk=cat.pk).update(is_bot=True)
    row = "ann is waiting Go Fish · Rated, unless a guest joins"
    assert [listed(user) for user in (ann, bob, cat)] == [[], [], [row]]
    User.objects.filter(pk=ann.pk).update(shows_online=False)
    assert listed(gus) == ["1 person is waiting Go Fish · Friendly, not rated | Join"]
    settings.GUESTS = False
    assert listed(None)[0].endswith("| Log in")
    appear(started_table([ann, "easy"], private=True, little_ones=True).id, [ann])
    assert listed(gus) == []


def test_someone_alone_is_dealt_one_warm_up_which_yields_and_leaves_no_trace(people):
    ann, bob, _, _ = people
    (address,) = {browser(ann).post("/queue/", {"variant": "authors"}).url for _ in range(2)}
    warm_up = appear(Table.objects.get().pk, [ann])
    assert (address, warm_up.playing, warm_up.rated) == (f"/tables/{warm_up.id}/", True, False)
    assert listings.tables_of(ann.pk) == []
    browser(bob).post("/queue/", {"variant": "go-fish"})
    assert (shown(ann)[0].text, shown(ann)[0].rings) == (
        "bob is waiting for a game of Go Fish.",
        True,
    )
    assert press(ann, "Join") == "/queue/"
    let_pass(21)
    real = appear(place(ann)["table"], [ann, bob])
    matcher.run()
    warm_ups.clean_up()
    assert Table.objects.count() == 3
    Table.objects.update(active_at=F("active_at") - warm_ups.KEPT_FOR)
    warm_ups.clean_up()
    assert set(Table.objects.values_list("pk", flat=True)) == {real.id, warm_up.id}, "It is open."
    Table.objects.get(pk=warm_up.id).presences.all().delete()
    warm_ups.clean_up()
    assert (Table.objects.get().pk, Result.objects.count()) == (real.id, 0)


def test_a_warm_up_s_rematch_is_another(people):
    ann = people[0]
    join(ann)
    old = commands.perform(warm_ups.deal(ann, "go-fish", "fast").id, ann.pk, "leave")
    new = rematch(old, ann)
    assert (new.playing, new.origin, listings.tables_of(ann.pk)) == (True, "warm-up", [])


def test_whoever_asked_is_told_seldom_and_only_for_a_while(people):
    ann, bob, cat, gus = people
    browser(ann).post("/queue/", {"variant": "russian-fish"})
    appear(Table.objects.get().pk, [ann])
    page = browser(ann).get(press(ann, "Tell me when somebody comes")).text
    assert "For the next 2\xa0hours" in page
    assert "still in the queue" in page
    tickets.leave(ann.pk)
    Block.objects.create(blocker=cat, blocked=ann)
    rung = []
    for user in (cat, bob, gus):
        join(user)
        rung.append([banner.id for banner in shown(ann) if banner.rings])
        tickets.leave(user.pk)
    assert rung[0] == shown(ann) == []
    assert rung[1] == rung[2] != [], "One id rings once."
    join(bob)
    Lookout.objects.update(since=F("since") - lookouts.LASTS)
    assert shown(ann) == []
    lookouts.begin(ann.pk, rated_only=False)
    press(ann, "Join")
    let_pass(21)
    appear(place(ann)["table"], [ann, bob])
    matcher.run()
    assert not Lookout.objects.exists()


@pytest.mark.parametrize(("variant", "bots"), [("go-fish", 0), ("russian-fish", 4)])
def test_a_rematch_has_a_seat_for_whoever_waited_through_the_game(people, variant, bots):
    ann, bob, cat, _ = people
    join(cat, "authors")
    let_pass(25, [cat])
    old = ended([ann, bob, *["easy"] * bots], variant, rated=True)
    assert [banner.text for banner in shown(bob)] == ["cat is waiting for a game of Authors."]
    assert not rematch(old, ann, bob).playing
    assert shown(cat)[0].text.startswith("A rated game of")
    press(cat, "Take your seat")
    table = appear(SeatOffer.objects.get().table_id, [cat])
    assert (table.playing, table.rated, len(table.people)) == (True, True, 3)
    seat_offers.settle()
    assert not Ticket.objects.exists()
    assert not SeatOffer.objects.exists()


@pytest.mark.parametrize(
    ("bots", "answer"), [([], "Not now"), (["hard"], "Play without them"), ([], None)]
)
def test_a_seat_that_is_not_taken_leaves_the_rematch_as_it_was(people, bots, answer):
    ann, bob, _, gus = people
    join(gus)
    let_pass(6)
    old = ended([ann, *bots, bob], rated=True)
    new = rematch(old, ann, bob)
    assert shown(bob)[0].text.endswith("With a guest, it will not be rated.")
    browser(people[2]).post("/queue/seat/", {"table": new.id})
    seat_offers.settle()
    assert not loading.load(new.id).playing
    if answer:
        press(gus if answer == "Not now" else bob, answer)
    else:
        SeatOffer.objects.update(made_at=F("made_at") - timedelta(seconds=36))
        seat_offers.settle()
    new = loading.load(new.id)
    assert (new.playing, new.rated) == (True, True)
    assert [seat.level for seat in new.seats] == [None, *bots, None]
    assert (waiting.place_of(gus.pk).variants, Strike.objects.count()) == (["russian-fish"], 0)


def test_a_player_who_went_back_to_the_queue_hears_of_the_rematch(people):
    ann, bob, cat, gus = people
    join(cat, "authors")
    let_pass(6)
    new = rematch(ended([ann, bob], rated=True), ann)
    press(cat, "Take your seat")
    join(bob, "go-fish")
    assert shown(bob)[0].text.startswith("A rated game of Go Fish is about to start")
    join(gus, "go-fish")
    assert not any(banner.table for banner in shown(bob)), "It would leave Gus alone."
    tickets.leave(gus.pk)
    press(bob, "Take your seat")
    assert appear(new.id, [cat, bob]).playing


def test_a_guest_s_seat_makes_a_rated_rematch_wait_for_its_host(people):
    ann, bob, _, gus = people
    join(gus)
    let_pass(6)
    new = rematch(ended([ann, bob], rated=True), ann, bob)
    press(gus, "Take your seat")
    assert not appear(new.id, [gus]).playing
    assert commands.perform(new.id, ann.pk, "start").unrated_reason.startswith("A guest is")
    assert rematch(play_on(loading.load(new.id)), gus, ann, bob).playing


@pytest.mark.parametrize("reason", ["private", "blocked", "rated only", "just came"])
def test_no_seat_is_offered_where_it_would_be_unwelcome(people, reason):
    ann, bob, cat, _ = people
    tickets.join(cat, "go-fish", rated_only=reason == "rated only")
    Ticket.objects.update(since=F("since") + timedelta(minutes=1 if reason == "just came" else -1))
    if reason == "blocked":
        Block.objects.create(blocker=bob, blocked=cat)
    assert rematch(ended([ann, bob], private=reason == "private"), ann, bob).playing


def test_a_site_without_guests_shows_a_visitor_no_button_that_would_refuse(client, settings):
    settings.GUESTS = False
    for page in ("/lobby/", "/queue/", "/rules/go-fish/"):
        soup = BeautifulSoup(client.get(page).text, "html.parser")
        assert soup.select("main a[href^='/accounts/login/']")
        assert not soup.select("main button[name=variant]:not([disabled])")
