"""One game with people at a time, and no cost to anyone for what the site did."""

import pytest

from accounts import sanctions
from accounts.models import User
from games.clubs import attendance, clubs, members
from games.models import Game, Rating, Seat, Status, Strike, Table, Ticket
from games.tables import cleanup
from games.tables.state import loading
from tests.clubs.helpers import make_night, seat
from tests.factories import play_on

ON_HOLD = "You keep your place in the queue while you finish your game."


@pytest.fixture
def four(site):
    return site.accounts("ann", "bob", "cat", "dan")


def tables():
    return Table.objects.exclude(origin="warm-up")


def games_of(person):
    seats = Seat.objects.filter(user=person.pk, table__status=Status.PLAYING)
    return sorted(seats.filter(table__in=tables()).values_list("table__origin", flat=True))


def struck():
    return set(Strike.objects.values_list("user__username", flat=True))


def called(site, *people):
    for person in people:
        person.join_queue()
    if len(people) < 3:
        site.wait(21)
    return people[0].banners[0].table


def friendly_game(host, other, **fields):
    table_id = host.open_table(**fields)
    other.sit(table_id)
    assert host.command("start").status_code == 200
    return table_id


def night_of(owner, *others):
    boss = clubs.found(owner.user, "Pond Life")
    visits = [members.join(boss.club, each.user, boss.club.invite) for each in others]
    return boss, make_night(boss, [boss, *visits])


def test_the_queue_waits_while_an_accepted_challenge_gathers(site, four):
    ann, bob, cat, _ = four
    ann.join_queue()
    cat.join_queue()
    bob.challenge(ann, rated="on")
    ann.press("Accept")
    site.wait(25)
    assert "You keep your place in the queue while you wait at your table." in ann.told
    bob.press("Take your seat")
    site.wait(60)
    assert (games_of(ann), tables().count(), struck()) == (["challenge"], 1, set())
    assert ann.told == [ON_HOLD]


def test_a_challenge_cannot_be_accepted_while_either_is_called_or_playing(site, four):
    ann, bob, cat, dan = four
    bob.challenge(ann)
    ann.challenge(dan)
    accept = ann.buttons["Accept"]
    table_id = called(site, ann, cat)
    assert "Accept" not in ann.buttons | dan.buttons
    assert ann.press(accept).status_code == 409
    for person in (ann, cat):
        person.go_to(table_id)
    assert "bob challenges you to Go Fish. You can accept after your game." in ann.told
    assert dan.told == ["ann challenged you to Go Fish, but has another game just now."]
    play_on(loading.load(table_id))
    assert ann.press("Accept").status_code == 302


def test_nobody_is_seated_from_the_children_s_game(site, four):
    ann, bob, *_ = four
    ann.join_queue()
    bob.join_queue()
    ann.post("/little-ones/")
    second_tab = type(ann)(site, ann.browser)
    site.people.append(second_tab)
    site.wait(90)
    assert (tables().count(), struck()) == (1, set())
    ann.open("/")
    site.wait(11)
    assert ann.banners[0].table == bob.banners[0].table is not None


def test_nobody_is_seated_while_writing_a_report_during_a_game(site, four):
    ann, bob, cat, _ = four
    ann.join_queue()
    table_id = friendly_game(ann, bob)
    ann.open("/players/bob/report/")
    assert "Go back to it" in ann.buttons
    cat.join_queue()
    site.wait(240)
    her_turn = ["It’s your turn at Go Fish."] * (loading.load(table_id).state.turn == 0)
    assert (tables().count(), struck(), ann.told) == (1, set(), [*her_turn, ON_HOLD])
    ann.press("Go back to it")
    assert ann.at == table_id


def test_a_game_left_for_another_day_holds_nobody_though_a_tablet_stays_open(site, four):
    ann, bob, cat, _ = four
    friendly_game(ann, bob, turn_seconds="none")
    ann.open("/")
    site.wait(601)
    assert called(site, ann, cat)


def test_the_queue_calls_nobody_away_from_a_rated_game_with_bots(site, four):
    ann, bob, *_ = four
    ann.post("/play/", variant="go-fish")
    rated = ann.at
    ann.join_queue()
    bob.join_queue()
    ann.go_to(rated)
    site.wait(60)
    assert ann.told == [ON_HOLD]


def test_the_queue_lets_someone_take_the_win_when_their_opponent_resigns(site, four):
    ann, bob, cat, _ = four
    ann.join_queue()
    friendly_game(ann, bob)
    cat.join_queue()
    bob.command("leave")
    site.wait(30)
    assert ann.told == [ON_HOLD]
    ann.command("take-win")
    site.wait(1)
    assert ann.banners[0].table


@pytest.mark.parametrize("from_the_banner", [True, False])
def test_bots_meanwhile_is_one_game_and_costs_nothing_to_leave(site, four, from_the_banner):
    ann, bob, *_ = four
    ann.join_queue()
    tables = set()
    for _ in range(2):
        ann.open("/")
        if from_the_banner:
            ann.press("Play bots meanwhile")
        else:
            ann.post("/play/", variant="go-fish")
        tables.add(ann.at)
    assert (len(tables), ann.view()["rated"]) == (1, False)
    assert "Play bots meanwhile" not in ann.buttons
    bob.join_queue()
    site.wait(21)
    assert ann.banners[0].table
    site.skip(days=8)
    cleanup.expire_idle_tables()
    result = Game.objects.get(pk__in=tables).results.get(user=ann.pk)
    assert (result.outcome, result.leaver, Rating.objects.count()) == ("tie", False, 0)


@pytest.mark.parametrize("how", ["at the table", "from another page"])
def test_whoever_gives_up_waiting_is_not_the_no_show(site, four, how):
    ann, bob, *_ = four
    table_id = called(site, ann, bob)
    ann.go_to(table_id)
    view = ann.view()
    assert view["appear_by"] == bob.banners[0].as_json()["until"]
    site.wait(10)
    ann.command("leave") if how == "at the table" else ann.open("/").press("Not now")
    site.wait(1)
    assert bob.told == ["That game was called off before you came. Are you still there?"]
    assert (struck(), ann.told) == (set(), [])
    site.wait(30)
    assert (struck(), Ticket.objects.count()) == ({"bob"}, 0)
    assert "did not take your seat" not in ann.browser.get("/queue/").text
    assert "did not take your seat" in bob.browser.get("/queue/").text


@pytest.mark.parametrize("how", ["button", "table", "api"])
def test_whoever_was_on_their_way_keeps_their_place(site, four, how):
    ann, bob, *_ = four
    table_id = called(site, ann, bob)
    ann.go_to(table_id).command("leave")
    site.wait(2)
    {
        "button": lambda: bob.press("Keep my place"),
        "table": lambda: bob.go_to(table_id),
        "api": lambda: bob.browser.get("/api/v1/queue/"),
    }[how]()
    site.wait(60)
    assert (struck(), Ticket.objects.get(table=None).user_id) == (set(), bob.pk)


def test_coming_and_then_leaving_the_others_waiting_is_a_no_show(site, four):
    ann, bob, *_ = four
    table_id = called(site, ann, bob)
    ann.go_to(table_id).open("/")
    bob.go_to(table_id)
    ann.press("Not now")
    assert struck() == {"ann"}


def test_stopping_just_as_the_call_comes_is_no_strike(site, four):
    ann, bob, cat, _ = four
    ann.join_queue()
    stop = ann.buttons["Stop waiting"]
    called(site, bob, cat, ann)
    ann.press(stop)
    assert (struck(), ann.told, Ticket.objects.filter(table=None).count()) == (set(), [], 2)


def test_closing_the_page_just_before_the_call_is_no_strike(site, four):
    ann, bob, cat, _ = four
    ann.join_queue()
    bob.join_queue()
    ann.open(None)
    cat.join_queue()
    for person in (bob, cat):
        person.press("Take your seat")
    site.wait(40)
    assert (Table.objects.filter(status=Status.ABANDONED).count(), struck()) == (1, set())


def test_a_ban_that_is_lifted_leaves_no_strike(site, four):
    ann, bob, cat, dan = four
    table_id = called(site, ann, bob, cat)
    for person in (ann, bob, cat):
        person.go_to(table_id)
    User.objects.filter(pk=dan.pk).update(is_moderator=True)
    sanctions.ban(dan.user, ann.user)
    sanctions.lift_ban(dan.user, ann.user)
    play_on(loading.load(table_id))
    assert struck() == set()


def test_a_host_cannot_deal_in_someone_whom_the_queue_has_taken(site, four):
    ann, bob, cat, _ = four
    room = bob.open_table()
    ann.sit(room)
    ann.open("/")
    site.wait(11)
    table_id = called(site, ann, cat)
    assert bob.command("start").json()["code"] == "player_busy", "Asked again at the deal."
    for person in (ann, cat):
        person.go_to(table_id)
    site.wait(10)
    assert "start" not in bob.view()["can"]
    assert [player["busy"] for player in bob.view()["players"]] == [False, True]
    play_on(loading.load(table_id))
    site.wait(10)
    assert "start" in bob.view()["can"]
    assert bob.command("start").status_code == 200


def test_someone_who_stays_at_two_tables_of_their_own_choosing_plays_both(site, four):
    ann, bob, cat, _ = four
    friendly_game(bob, ann)
    room = cat.open_table()
    ann.sit(room)
    assert cat.command("start").status_code == 200
    assert games_of(ann) == ["person", "person"]


def test_waiting_at_the_old_table_for_a_rematch_is_staying_too(site, four):
    ann, bob, cat, _ = four
    friendly_game(cat, ann)
    play_on(loading.load(friendly_game(ann, bob)))
    ann.command("rematch")
    assert bob.command("rematch").status_code == 200
    assert games_of(ann) == ["person", "person"]


def test_a_rematch_waits_for_someone_who_has_gone_to_another_game(site, four):
    ann, bob, cat, _ = four
    old = friendly_game(ann, bob)
    play_on(loading.load(old))
    ann.command("rematch")
    second_tab = type(ann)(site, ann.browser)
    site.people.append(second_tab)
    cat.challenge(second_tab)
    second_tab.press("Accept")
    cat.press("Take your seat")
    assert bob.command("rematch").status_code == 200
    site.wait(10)
    assert games_of(ann) == ["challenge"]
    play_on(loading.load(cat.at))
    bob.go_to(bob.view()["rematch"])
    assert games_of(ann) == games_of(bob) == ["person"]


def test_a_round_leaves_out_someone_in_another_game_and_says_so(site, four):
    ann, bob, cat, dan = four
    other_game = friendly_game(cat, dan)
    boss, night = night_of(ann, bob, cat)
    assert "Left out until their other game is over" in ann.browser.get(f"/events/{night.pk}/").text
    assert "Finish your other game" in cat.browser.get(f"/events/{night.pk}/").text
    (table,) = seat(boss, night)
    assert {person.user_id for person in table.people} == {ann.pk, bob.pk}
    page = f"/events/{night.pk}/"
    assert "Finish your other game" in cat.browser.get(page).text
    assert cat.offers(page, f"/tables/{other_game}/")
    play_on(loading.load(other_game))
    assert "You are in the next round" in cat.browser.get(page).text


def test_the_queue_leaves_people_at_their_club_night(site, four):
    ann, bob, cat, _ = four
    ann.join_queue()
    boss, night = night_of(ann, bob)
    cat.join_queue()
    site.wait(60)
    assert ann.told == ["You keep your place in the queue until you leave your club night."]
    attendance.check_out(boss, night)
    site.wait(1)
    assert ann.banners[0].table


def test_a_round_that_takes_someone_calls_their_other_tables_off_at_no_cost(site, four):
    ann, bob, cat, dan = four
    table_id = called(site, ann, cat)
    cat.go_to(table_id)
    dan.challenge(bob)
    bob.press("Accept")
    seat(*night_of(ann, bob))
    site.wait(1)
    assert Table.objects.filter(status=Status.ABANDONED).count() == 2
    bob.go_to(Table.objects.get(origin="event").pk)  # Or it would pause, and free them both.
    site.wait(60)
    assert (games_of(ann), games_of(bob), struck()) == (["event"], ["event"], set())
    assert Ticket.objects.filter(table=None).count() == 2


def test_a_challenge_s_answer_waits_for_a_challenger_who_was_away(site, four):
    ann, bob, cat, _ = four
    ann.challenge(bob)
    ann.challenge(cat)
    ann.open(None)
    bob.press("Decline")
    site.skip(hours=3)
    ann.open("/")
    assert ann.told == [
        "bob could not take up your challenge.",
        "cat did not answer your challenge.",
    ]
    ann.press("OK")
    assert ann.told == ["cat did not answer your challenge."]
    ann.challenge(cat)
    assert ann.told == ["Waiting for cat to answer your challenge."]


def test_the_queue_is_not_offered_to_someone_who_must_wait(site, four):
    ann, bob, *_ = four
    for _ in range(2):
        called(site, ann, bob)
        bob.press("Not now")
    for page in ("/", "/queue/"):
        assert "You can join again in 2 minutes" in bob.browser.get(page).text
        assert not bob.offers(page, "/queue/")
        assert ann.offers(page, "/queue/")
