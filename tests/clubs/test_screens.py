"""What a night's page and its projector say, and how they are kept up to date."""

import json
import re
import time
from contextlib import ExitStack

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.utils.html import strip_tags
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from accounts.models import User
from games.clubs import attendance, by_hand, clubs, members, news, nights, rounds, standings
from games.clubs.screens import parts, publishing, watching
from games.clubs.screens.watching import Reader, Watch
from games.models import CheckIn, ClubGame, Night, Table
from games.tables import commands
from tests.accounts.helpers import become_guest, client_of
from tests.clubs.helpers import make_club, make_night, play_round, seat, time_passes
from tests.factories import play_on
from tests.harness.clients import Http, credentials
from tests.harness.waiting import PATIENCE

pytestmark = pytest.mark.django_db


def words(markup):
    return " ".join(strip_tags(markup.replace("><", "> <")).split())


def page_of(visit, night, **headers):
    return words(client_of(visit.me.user).get(f"/events/{night.pk}/", headers=headers).text)


def projector_of(night):
    return words(Client().get(f"/tv/{night.projector_key}/").text)


def join_as_guest(club, name):
    return members.join(club, become_guest(Client(), name), club.invite)


def test_any_screen_opens_a_guest_owner_s_projector_and_joins_nobody():
    phone, laptop = Client(), Client()
    boss = clubs.found(become_guest(phone, "Jo"), "Pond Life")
    night = make_night(boss, [boss, join_as_guest(boss.club, "Kit")], "happy-families", 3)
    [table] = seat(boss, night)
    page = f"/events/{night.pk}/projector/"
    link = phone.get(page).context["link"]
    shown = laptop.get(link)
    assert "Table 1 In play" in words(shown.text)
    assert laptop.get(link.replace(night.projector_key, night.projector_key.upper())).text
    assert laptop.get(f"{link}qr.svg").status_code == 200
    assert (User.objects.count(), CheckIn.objects.count()) == (2, 2)
    assert "sessionid" not in laptop.cookies
    assert laptop.get(f"/events/{night.pk}/").status_code == 404
    # Not even where a player is signed in: a call to their seat would show their hand to the room.
    for text in (shown.text, phone.get(link).text):
        assert not re.search("|".join([*table.rules.deck.cards, table.id, "own-socket"]), text)

    phone.post(page, {"do": "renew"})
    assert [laptop.get(link + end).status_code for end in ("", "qr.svg")] == [404, 404]
    link = phone.get(page).context["link"]
    assert boss.club.invite in laptop.get(link).text
    nights.end(boss, night)
    assert boss.club.invite not in laptop.get(link).text
    assert laptop.get(f"{link}qr.svg").status_code == 404


def test_a_link_that_no_phone_could_open_says_so():
    boss, _ = make_club(0)
    night, browser = make_night(boss), client_of(boss.me.user)
    pages = f"/events/{night.pk}/", f"/events/{night.pk}/projector/", f"/clubs/{boss.club.pk}/"
    for page in (*pages, f"/tv/{night.projector_key}/"):
        for host, warned in (("127.0.0.1:8000", True), ("192.168.1.5:8000", False)):
            text = browser.get(page, headers={"Host": host}).text
            assert ("works only on this computer" in text) == warned, (page, host)


def test_namesakes_keep_their_numbers_at_tables_that_lead_back_to_the_night():
    boss, _ = make_club(0)
    first, second = (join_as_guest(boss.club, "Mary") for _ in range(2))
    night = make_night(boss, [boss, second])
    [table] = seat(boss, night)
    assert {person.name for person in table.people} == {"p-owner", "Mary (2)"}
    assert "Mary (2)" in projector_of(night)
    assert "Mary (2)" in page_of(first, night)
    shown = client_of(second.me.user).get(f"/tables/{table.id}/").text
    assert f'class="live-bar__home live-bar__home--back" href="/events/{night.pk}/"' in shown


def test_taking_over_says_that_the_game_will_not_count():
    boss, (ann, ben, late) = make_club(3)
    night = make_night(boss, [ann, ben], seats=3)
    seat(boss, night)
    attendance.check_in(late, night)
    assert "Take over from a bot now That game will not count for you" in page_of(late, night)
    assert "Take over" not in page_of(ann, night)


def test_a_swiss_at_go_fish_is_for_two_whatever_the_house_rules_say():
    boss, _ = make_club(0)
    browser = client_of(boss.me.user)
    fields = {"variant": "go-fish", "format": "swiss"}
    browser.post(f"/clubs/{boss.club.pk}/events/new/", fields | {"seats": 3})
    route = f"/api/v1/clubs/{boss.club.pk}/events/"
    assert browser.post(route, fields, content_type="application/json").status_code == 201
    assert [night.settings["seats"] for night in Night.objects.all()] == [2, 2]
    refused = browser.post(route, fields | {"seats": 3}, content_type="application/json")
    assert refused.json()["code"] == "bad_format"


def test_the_page_and_the_projector_name_all_that_befell_a_swiss():
    boss, people = make_club(7)
    night = make_night(boss, people, format="swiss", round_count=2)

    def assert_both_say(*phrases):
        for text in (page_of(boss, night), projector_of(night)):
            for phrase in phrases:
                assert phrase in text

    resigned, struck, played = seat(boss, night)
    for person, command in zip(resigned.people, ("leave", "take-win"), strict=True):
        commands.perform(resigned.id, person.user_id, command)
    scores = play_on(struck).state.scores
    played = play_on(played, moves=20)
    assert_both_say("Round 1 of 2", "Table 1 Forfeit", "(resigned)", "Table 3 In play", "Bye p")
    assert_both_say(f"{struck.seats[0].name} {scores[0]}", "1 forfeit", "1 bye")
    assert_both_say(f"{played.seats[1].name} {played.state.scores[1]}")
    play_on(played)
    by_hand.strike(boss, ClubGame.objects.get(table=struck.id).pk)
    assert_both_say(f"Struck out {struck.seats[0].name} {struck.seats[1].name} Table 3")
    assert "Round 2 of 2" in page_of(boss, night)

    tables = seat(boss, night)
    [idle] = (p for p in people if not any(table.seat_of(p.me.user_id) for table in tables))
    assert "a bye in this round, which is the last" in page_of(idle, night)
    for table in tables:
        play_on(table)
    account = standings.account(night)
    assert_both_say("The podium", *(row.why for row in account.rows if row.decided_by != "level"))
    assert any(row.why for row in account.rows)
    assert "Seat everyone" not in page_of(boss, night)
    assert "Le podium" in page_of(boss, night, **{"Accept-Language": "fr"})
    client_of(boss.me.user).post(f"/events/{night.pk}/", {"do": "add-round"})
    assert "Round 3 of 3" in page_of(boss, night)
    assert "The podium" not in projector_of(night)


@pytest.fixture
def editions(monkeypatch):
    """Runs the pages process's job for these readers, and gives what it sends to each."""
    sent = []
    monkeypatch.setattr(news.notices, "send", sent.append)
    monkeypatch.setattr(publishing, "REST", 0)

    def publish(night, readers):
        watching.write({night.pk: Watch(len(sent), frozenset(readers))})
        publishing.publish()
        views, copies = sent[-1]["views"], sent[-1]["readers"]
        return {Reader(*reader): views[view] | own for reader, view, _frame, own in copies}

    yield publish
    watching.write({})
    publishing.publish()


def test_a_room_costs_no_more_queries_than_one_phone_and_shares_what_is_drawn(
    editions, monkeypatch
):
    monkeypatch.setattr(parts, "PLAYERS_ROWS", 3)
    boss, people = make_club(6)
    night = make_night(boss, people, format="swiss")
    play_round(boss, night)
    readers = [Reader(language, each.me.user_id) for each in people for language in ("en", "fr")]
    with CaptureQueriesContext(connection) as for_one:
        editions(night, readers[:1])
    play_round(boss, night)
    editions(night, readers)
    with CaptureQueriesContext(connection) as for_all:
        copies = editions(night, readers)
    assert len(for_all) == len(for_one)

    assert len({id(copy["rows"]) for copy in copies.values()}) == 2
    for reader, visit in zip(readers[::2], people, strict=True):
        rows = copies[reader]["rows"] + copies[reader]["own_row"]
        assert rows.count(f'data-members="{visit.me.pk}"') == 1
        assert rows.count("<tr") <= 4
    browser = client_of(people[0].me.user)
    assert browser.get(f"/events/{night.pk}/standings/").text.count("<tr data-members") == 6

    # A phone that opens the page meanwhile reads no result, and still sees its own checking out.
    with CaptureQueriesContext(connection) as opening:
        assert "You are checked in" in browser.get(f"/events/{night.pk}/").text
    assert not [query for query in opening if "games_clubresult" in query["sql"]]
    pressed = browser.post(f"/events/{night.pk}/", {"do": "check-out"}, follow=True)
    assert "Are you here?" in pressed.text


def test_an_edition_has_only_what_each_reader_may_see_and_keeps_them_checked_in(editions):
    boss, (ann, ben, gone) = make_club(3)
    night = make_night(boss, [ann, ben])
    rounds.draft(boss, night)
    members.leave(gone)
    organiser, player, outsider = (Reader("en", each.me.user_id) for each in (boss, ann, gone))
    projector, guessed = Reader("en", None, night.projector_key), Reader("en", None, "a" * 12)
    readers = [organiser, player, outsider, Reader("en"), projector, guessed]
    time_passes(night, 3000)
    copies = editions(night, readers)
    assert copies.keys() == {organiser, player, projector}
    assert [reader for reader, copy in copies.items() if "seating-0" in copy] == [organiser]
    time_passes(night, 3000)
    assert [row.member for row in attendance.present(night)] == [ann.me]

    clubs.set_public(boss, True)
    copies = editions(night, readers)
    assert copies.keys() == set(readers) - {guessed}
    assert boss.club.invite not in str(copies[outsider])
    clubs.disband(boss)
    assert editions(night, readers) == {}


class Screen:
    """A night's socket, and the page that its parts add up to."""

    def __init__(self, stack, server, night, visit=None, query=""):
        address = f"ws://127.0.0.1:{server.port}/ws/events/{night.pk}/?{query}"
        headers = credentials(visit and visit.me.user) | {"Origin": server.url}
        self.socket = stack.enter_context(connect(address, additional_headers=headers, proxy=None))
        self.parts = {}

    def until(self, phrase):
        """Returns the names of the parts that were sent meanwhile."""
        sent, deadline = {}, time.monotonic() + PATIENCE
        while phrase not in words("".join((self.parts | sent).values())):
            sent |= json.loads(self.socket.recv(deadline - time.monotonic())).get("parts", {})
        self.parts |= sent
        return set(sent)

    def close_code(self):
        with pytest.raises(ConnectionClosed) as closed:
            self.until("The end of time")
        return closed.value.rcvd.code


def test_sockets_are_sent_what_changes_and_closed_when_they_may_see_no_more(server):
    boss, (ann, ben, cleo, dev) = make_club(4)
    night = make_night(boss, [ann, ben, cleo, dev], format="swiss", round_count=1)
    organiser, page = Http(server, boss.me.user), f"/events/{night.pk}/"
    with ExitStack() as stack:
        phone, french, stranger, projector, guessed = (
            Screen(stack, server, night, *who)
            for who in (
                (ann,),
                (ben, "language=fr"),
                (),
                (ann, f"key={night.projector_key}"),
                (boss, "key=guess"),
            )
        )
        assert (stranger.close_code(), guessed.close_code()) == (4404, 4404)
        phone.until("4 people are here")
        organiser.post(page, {"do": "seat"})
        assert "here" not in phone.until("You are at table")
        french.until("Manche 1 sur 1")
        assert "own" not in projector.until("2 tables are still playing")

        table = Table.objects.get(of_club__number=1)
        for each, command in zip(table.seats.all(), ("leave", "take-win"), strict=True):
            Http(server, each.user).post(f"/api/v1/tables/{table.pk}/{command}/", json={})
        assert {"seating-0", "seating-1"} & phone.until("Table 1 Forfeit") == {"seating-0"}

        organiser.post(f"{page}projector/", {"do": "renew"})
        assert projector.close_code() == 4404
        removal = {"do": "role", "member": ann.me.pk, "role": "removed"}
        organiser.post(f"/clubs/{boss.club.pk}/members/", removal)
        assert phone.close_code() == 4404
