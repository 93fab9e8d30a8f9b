"""What is told, to whom and how often, as a push service of our own decrypts it."""

from datetime import timedelta
from random import Random

import pytest
from django.utils import timezone

from accounts.languages import save_language
from games import engine
from games.clubs import attendance, members
from games.friends import challenges
from games.matchmaking import lookouts, matcher, tickets
from games.models import Delivery, Night, Notification, Table
from games.moderation import blocking
from games.notifications import deciding, deliveries
from games.online import sightings
from games.online.banners import banners_for
from games.tables import commands
from games.tables.commands import perform
from games.tables.presence.connections import Connection
from games.tables.setup import starting
from tests.clubs.helpers import make_club, make_night, seat
from tests.factories import connect, make_move, make_users, started_table, waiting_table
from tests.notifications.helpers import DAY, look, pass_the_turn, run, subscribe, told

TURN = "It’s your turn."


@pytest.mark.parametrize("turn_seconds", [60, None, DAY])
def test_each_turn_is_told_once_on_each_device(service, ann, bob, turn_seconds):
    phone, laptop = subscribe(service, bob), subscribe(service, bob)
    table = started_table([ann, bob], turn_seconds=turn_seconds)
    assert told(phone) == []
    for _ in range(2):
        table = pass_the_turn(table)
        expected = [(TURN, "Go Fish with ann", f"/tables/{table.id}/")]
        assert (told(phone), told(laptop)) == (expected, expected)
        deciding.decide()  # As after a restart.
        assert told(phone) == []
        table = pass_the_turn(table)
    assert (turn_seconds or DAY) - 50 < int(phone.headers[0]["TTL"]) <= (turn_seconds or DAY)
    assert table.id not in str(phone.headers[0])


def test_going_again_and_another_s_claim_are_no_new_turn(service, six):
    phone = subscribe(service, six[0])
    table = started_table(six, "canadian-fish", turn_seconds=DAY)
    assert len(told(phone)) == 1
    group = next(iter(table.rules.deck.groups.values()))
    table = make_move(table, engine.Claim.of(1, dict.fromkeys(group.cards, 1)))
    assert (table.state.turn, told(phone)) == (0, [])
    asks = engine.legal_asks(engine.view_of(table.state, 0))
    table = make_move(table, next(a for a in asks if a.wanted in table.state.hands[a.target]))
    assert (table.state.turn, told(phone)) == (0, [])


def test_a_shared_device_is_told_whose_turn_it_is(service, ann, bob):
    tablet = subscribe(service, ann)
    table = waiting_table([ann, bob, None], turn_seconds=DAY)
    table = commands.perform(table.id, ann.pk, "add-player", {"name": "Mia"})
    starting.begin(table.id, engine.shuffled_deal(table.rules, Random(1), 2))
    assert told(tablet) == [("It’s Mia’s turn.", "Go Fish with bob", f"/tables/{table.id}/")]


def test_a_paused_turn_waits_and_one_soon_resumed_is_not_told_again(service, ann, bob):
    phone = subscribe(service, ann)
    table = started_table([ann, bob], turn_seconds=None)
    for expected in (1, 0):
        commands.perform(table.id, bob.pk, "pause")
        assert told(phone) == []
        commands.perform(table.id, bob.pk, "resume")
        assert len(told(phone)) == expected


@pytest.mark.parametrize("goes_again", [False, True])
def test_a_turn_is_told_again_when_another_ends_a_long_pause(
    service, ann, bob, monkeypatch, goes_again
):
    monkeypatch.setattr(deciding, "LONG_PAUSE", timedelta())
    phone = subscribe(service, ann)
    table = started_table([ann, bob], turn_seconds=DAY)
    if goes_again:
        held = {card[0] for card in table.state.hands[1]}
        asks = engine.legal_asks(engine.view_of(table.state, 0))
        table = make_move(table, next(ask for ask in asks if ask.wanted in held))
    assert table.state.turn == 0
    look(ann, f"/tables/{table.id}/")
    assert told(phone) == []
    ann.looks.update(until=timezone.now())
    for resumer, expected in ((ann, 0), (bob, 1)):
        commands.perform(table.id, ann.pk, "pause")
        commands.perform(table.id, resumer.pk, "resume")
        assert (len(told(phone)), told(phone)) == (expected, [])


@pytest.mark.parametrize("turn_seconds", [60, DAY])
def test_a_request_to_pause_a_game_by_days_is_told_once_to_whoever_must_agree(
    service, ann, bob, turn_seconds
):
    hers, his = subscribe(service, ann), subscribe(service, bob)
    table = started_table([ann, bob], rated=True, turn_seconds=turn_seconds)
    words = ("Fish", "You are asked to pause your game of Go Fish.", f"/tables/{table.id}/")
    once = [words] if turn_seconds == DAY else []
    told(hers)
    for expected in (once, []):
        commands.perform(table.id, ann.pk, "pause")
        assert (told(his), told(his), told(hers)) == (expected, [], [])
        table = commands.perform(table.id, ann.pk, "resume")
    table = pass_the_turn(pass_the_turn(table))
    commands.perform(table.id, ann.pk, "pause")
    assert told(his) == once


def test_whoever_sees_the_table_is_not_told_then_or_later(service, ann, bob):
    phone = subscribe(service, ann)
    table = started_table([ann, bob], turn_seconds=DAY)
    look(ann, f"/tables/{table.id}/", seconds_ago=5)
    assert told(phone) == []
    look(ann, f"/tables/{table.id}/pictures/")
    assert told(phone) == []
    ann.looks.all().delete()
    assert told(phone) == []


def test_a_page_that_went_silent_before_the_turn_has_not_seen_it(service, ann, bob):
    phone = subscribe(service, ann)
    table = started_table([ann, bob], turn_seconds=60)
    look(ann, f"/tables/{table.id}/", seconds_ago=5)
    assert told(phone) == []
    look(ann, f"/tables/{table.id}/", seconds_ago=30)
    assert len(told(phone)) == 1


def test_on_another_page_only_a_live_turn_is_told_at_once(service, ann, bob):
    phone = subscribe(service, ann)
    slow, live = (started_table([ann, bob], turn_seconds=each) for each in (DAY, 60))
    look(ann, "/puzzles/")
    assert [url for *_, url in told(phone)] == [f"/tables/{live.id}/"]
    look(ann, "/puzzles/", seconds_ago=30)
    assert [url for *_, url in told(phone)] == [f"/tables/{slow.id}/"]


def test_a_turn_that_someone_waits_for_is_a_banner_on_any_other_page(service, ann, bob):
    phone, table = subscribe(service, ann), started_table([ann, bob], turn_seconds=60)
    connect(Connection("his", table.id, bob.pk))
    [banner] = banners_for([ann.pk, bob.pk]).pop(ann.pk)
    assert (banner.text, banner.table) == ("It’s your turn at Go Fish.", table.id)
    look(ann, "/puzzles/")
    assert told(phone) == []
    connect(Connection("hers", table.id, ann.pk))
    assert banners_for([ann.pk, bob.pk]) == {}


def test_with_no_page_open_such_a_turn_is_told_once(service, ann, bob):
    phone, table = subscribe(service, ann), started_table([ann, bob], turn_seconds=60)
    connect(Connection("his", table.id, bob.pk))
    assert [title for title, *_ in told(phone)] == ["It’s your turn."]


def test_a_paused_game_warns_on_its_last_day(service, ann, bob):
    phone, table = subscribe(service, ann), started_table([ann, bob])
    perform(table.id, bob.pk, "pause")

    def told_after(days):
        Table.objects.update(moved_at=timezone.now() - timedelta(days=days))
        deciding.warn_of_expiry()
        return [(body, url) for _title, body, url in told(phone)]

    assert told_after(5.9) == []
    warning = "Your paused game of Go Fish will soon expire. Play on to keep it."
    assert told_after(6.1) == [(warning, f"/tables/{table.id}/")]
    deciding.warn_of_expiry()
    assert told(phone) == []
    assert [each.text for each in banners_for([bob.pk])[bob.pk]] == [warning]


def test_a_turn_that_has_run_out_is_not_told(service, ann, bob):
    phone = subscribe(service, ann)
    started_table([ann, bob], turn_seconds=60)
    Table.objects.update(deadline=timezone.now())
    assert told(phone) == []


def test_a_challenge_and_its_table_are_told_in_each_reader_s_language(service, ann, bob):
    hers, his = subscribe(service, ann, accept_language="es"), subscribe(service, bob)
    save_language(bob, "fr")
    challenge = challenges.make(ann, bob, "go-fish")
    [(title, body, url)] = told(his)
    assert (title, "ann vous" in body, url, hers.take()) == ("Fish", True, "/friends/", [])
    table_id = challenges.accept(challenge.pk, bob)
    [(_, body, url)] = told(hers)
    assert ("partida" in body, url, his.take()) == (True, f"/tables/{table_id}/", [])


def test_a_challenge_that_rang_on_a_page_is_not_pushed(service, ann, bob):
    phone = subscribe(service, bob)
    challenges.make(ann, bob, "go-fish", turn_seconds=DAY)
    look(bob, "/rules/")
    run()
    look(bob, "/rules/")
    run()
    bob.looks.all().delete()
    assert told(phone) == []


def test_a_block_stops_a_challenge_on_its_way_and_keeps_a_name_out_of_a_turn(service, ann, bob):
    phone = subscribe(service, bob)
    table = started_table([ann, bob], turn_seconds=DAY)
    challenges.make(ann, bob, "go-fish", turn_seconds=DAY)
    deciding.decide()
    assert Delivery.objects.exists()
    pass_the_turn(table)
    blocking.block(bob, ann)
    assert told(phone) == [(TURN, "Go Fish", f"/tables/{table.id}/")]


def test_a_game_from_the_queue_is_told(service):
    people = make_users("ann", "ben", "cleo", "dev")
    phone = subscribe(service, people[0])
    sightings.record_sockets([each.pk for each in people], ())
    for each in people:
        tickets.join(each, "go-fish")
    matcher.run()
    url = f"/tables/{Table.objects.get().pk}/"
    assert told(phone) == [("Fish", "Your game of Go Fish is ready!", url)]


def test_whoever_asked_is_told_once_that_somebody_has_come(service):
    ann, ben, cleo = make_users("ann", "ben", "cleo")
    phone = subscribe(service, ann)
    lookouts.begin(ann.pk, rated_only=False)
    tickets.join(ben, "go-fish")
    assert told(phone) == [("Fish", "ben is waiting for a game of Go Fish.", "/queue/")]
    tickets.leave(ben.pk)
    tickets.join(cleo, "authors")
    assert told(phone) == []


def test_a_club_night_is_told_to_members_yet_to_come_and_again_if_it_moves(service):
    boss, (here, away, gone) = make_club(3)
    devices = [subscribe(service, visit.me.user) for visit in (here, away, gone)]
    members.leave(gone)
    night = make_night(boss, name="Finals", starts_at=timezone.now() + timedelta(hours=1))
    assert told(devices[1]) == []
    Night.objects.update(opens_at=timezone.now())
    attendance.check_in(here, Night.objects.get(), attendance.PHONE_LEASE)
    for minutes in (10, 14):
        Night.objects.update(starts_at=timezone.now() + timedelta(minutes=minutes))
        words = ("Your club night is about to begin.", "Pond Life · Finals", f"/events/{night.pk}/")
        assert [told(each) for each in (*devices, devices[1])] == [[], [words], [], []]


def test_a_seat_at_a_club_night_is_told(service):
    boss, people = make_club(2)
    phone = subscribe(service, people[0].me.user)
    [table] = seat(boss, make_night(boss, people))
    assert ("Fish", "Round 1: you are at table 1.", f"/tables/{table.id}/") in told(phone)


def test_two_servers_that_read_the_same_rows_tell_it_once(service, ann, bob, monkeypatch):
    phone = subscribe(service, ann)
    started_table([ann, bob])

    def the_other_gets_there_first(to_tell):
        monkeypatch.undo()
        deciding.decide()
        posts = deliveries.take_due()
        assert (len(posts), deliveries.take_due()) == (1, [])
        deliveries.deliver(posts)
        return {}

    monkeypatch.setattr(deciding.mailing, "letters_for", the_other_gets_there_first)
    assert len(told(phone)) == 1


def test_nothing_is_stored_about_someone_with_no_subscription(service, ann, bob):
    started_table([ann, bob])
    look(ann, "/")
    run()
    assert (Notification.objects.count(), ann.looks.count()) == (0, 0)
