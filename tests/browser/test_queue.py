"""Strangers meeting through the queue, and a late arrival."""

from contextlib import suppress
from datetime import timedelta

from django.db import transaction
from django.db.models import F
from playwright.sync_api import expect

from games.common.refusals import Refusal
from games.matchmaking import matcher
from games.models import Sighting, Table, Ticket
from games.online import sightings
from games.tables import commands
from games.tables.presence import connections
from games.tables.state import loading
from tests.browser.playing import Player, a_miss
from tests.browser.test_whole_games import collect_a_set
from tests.factories import make_move, make_users, started_table
from tests.harness.browser import assert_accessible, assert_no_sideways_scroll
from tests.harness.waiting import wait_until


def hurry_to_the_end(table_id):
    """Through the services, racing the server's own bots."""
    while (table := loading.load(table_id)).playing:
        with suppress(Refusal):
            make_move(table, collect_a_set(table.state, None))


def test_three_strangers_press_one_button_play_with_three_bots_and_reach_the_board(new_page):
    users = make_users("ann", "bob", "cat")
    ann, bob, cat = pages = [new_page(user, phone=user is users[0]) for user in users]
    for page, address in zip(pages, ("/queue/", "/lobby/", "/queue/"), strict=True):
        page.goto(address)
    expect(cat.locator("[data-online]")).to_have_text("2 other people are online")
    assert_accessible(ann)
    assert_no_sideways_scroll(ann)
    ann.locator(".queue-game [value=russian-fish]").click()
    expect(ann.locator(".board")).to_be_visible()
    expect(ann.get_by_text("A warm-up with bots")).to_be_visible()
    expect(cat.locator("[data-waiting=russian-fish]")).to_have_text("1 waiting")
    expect(bob.locator(".waiter:visible")).to_contain_text("ann is waiting")
    assert_accessible(bob)
    # So that the twenty seconds pass only when the test says, however slow the machine.
    Ticket.objects.update(since=F("since") + timedelta(hours=1))
    for page in (bob, cat):
        with page.expect_navigation(url="/queue/"):
            page.locator("#who-waits").get_by_role("button", name="Join").click()
        Ticket.objects.update(since=F("since") + timedelta(hours=1))
    expect(bob.locator(".banner")).to_contain_text("3 people are in for Russian Fish")
    Ticket.objects.update(since=F("since") - timedelta(hours=4))

    # Those on the queue's page are taken to the table. Ann, in her game with bots, is asked.
    ann.get_by_role("link", name="Take your seat").click()
    table = wait_until(lambda: Table.objects.filter(origin="queue", status="playing").first())
    seated = loading.load(table.pk)
    assert sorted(seat.kind for seat in seated.seats) == ["bot"] * 3 + ["person"] * 3
    for page in pages:
        page.wait_for_url(f"/tables/{table.pk}/")
        expect(page.locator(".hand .card").first).to_be_visible()
        Player(page)
    hurry_to_the_end(table.pk)

    for page in pages:
        expect(page.locator("#result-table")).to_contain_text("Rating")
        page.goto("/leaderboards/?variant=russian-fish&pool=people")
        expect(page.locator("caption")).to_contain_text("Russian Fish among people")
        expect(page.locator("#you")).to_contain_text("provisional")
        expect(page.get_by_text("A rank comes after 9 more games")).to_be_visible()


def test_the_queue_s_page_asks_someone_who_was_late_and_lets_them_stop(new_page):
    ann, bob = make_users("ann", "bob")
    Ticket.objects.bulk_create(Ticket(user=user, variant="go-fish") for user in (ann, bob))
    with transaction.atomic():  # The server never sees the table waiting.
        Ticket.objects.update(since=F("since") - timedelta(seconds=21))
        sightings.record_sockets([ann.pk, bob.pk], ())
        matcher.run_locked()
        table = Table.objects.get()
        connections.visit(table.pk, ann.pk)
        commands.perform(table.pk, ann.pk, "leave")
        Table.objects.update(created_at=F("created_at") + timedelta(hours=1))
        Sighting.objects.update(seen_at=F("seen_at") + timedelta(hours=2))
        matcher.run_locked()
    page, loads = new_page(bob, phone=True), []
    page.on("load", loads.append)
    page.goto("/queue/")
    page.get_by_role("button", name="Keep my place").click()
    expect(page.get_by_text("Nobody else is waiting for Go Fish")).to_be_visible()
    assert len(loads) == 1
    page.get_by_role("button", name="Stop waiting").click()
    expect(page.get_by_role("heading", name="Choose one game, or several")).to_be_visible()
    assert not Ticket.objects.exists()


def test_a_visitor_who_comes_late_takes_a_bot_s_seat(new_page):
    (host,) = make_users("host")
    table = started_table([host, "easy", "easy"], late_arrivals=True, turn_seconds=300)
    first, late = Player(new_page(host), table), Player(new_page(phone=True), table)
    late.button("Take a bot’s seat").click()
    late.sheet.get_by_label("Your name").fill("Gran")
    assert_accessible(late.page)
    late.sheet.get_by_role("button", name="Take Coral’s seat").click()
    expect(first.page.get_by_text("Gran took over from Coral.")).to_be_visible()
    expect(late.page.locator(".hand .card")).to_have_count(len(table.state.hands[1]))
    assert sorted(late.hand()) == sorted(table.state.hands[1])
    first.make(a_miss(table.state), table.rules)
    expect(late.prompt).to_contain_text("Your turn")
