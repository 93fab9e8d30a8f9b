"""The first screen of an empty site, for its first visitor, its second, and one who comes back."""

import re
from datetime import timedelta

from django.db.models import F
from django.utils import timezone
from playwright.sync_api import expect

from games.models import DailyResult, Rating, Result, Table, Ticket
from games.models.tables import DAY
from games.puzzles.choosing import today
from tests.clubs.helpers import make_club, make_night
from tests.factories import finished_table, started_table
from tests.harness.browser import assert_accessible
from tests.harness.finger import Finger
from tests.harness.waiting import wait_until
from tests.lobby.helpers import record_games

SMALL_PHONE = {"width": 360, "height": 640}
AT_A_TABLE = re.compile(r"/tables/[a-z0-9]{12}/$")
LEADS = "background-color", "rgb(255, 162, 62)"
WINNING_SEED = 16


def button(page, name):
    return page.get_by_role("button", name=name)


def places(page):
    return [way.bounding_box() for way in page.locator(".way:visible").all()]


def assert_on_the_first_screen(page, selector, count):
    found = page.locator(selector).locator("visible=true")
    expect(found).to_have_count(count)
    for each in found.all():
        expect(each).to_be_in_viewport(ratio=1)
    assert page.evaluate("[scrollY, document.documentElement.scrollWidth]") == [0, 360]


def test_the_first_visitor_plays_at_once_and_the_second_finds_them(new_page):
    first, second = (new_page(phone=True, viewport=SMALL_PHONE) for _ in range(2))
    for page in (first, second):
        page.goto("/")
        expect(button(page, "Play with bots")).to_have_css(*LEADS)
    expect(button(first, "Play with people")).to_contain_text("Nobody else is online")
    assert_on_the_first_screen(first, ".way, .pick", 10)
    before = places(second)
    assert len({(place["width"], place["height"]) for place in before}) == 1

    first.get_by_role("radio", name="Happy Families").check()
    friends = first.get_by_role("link", name="Play with friends")
    expect(friends).to_have_attribute("href", re.compile("variant=happy-families$"))
    expect(first.get_by_text("Gather Mr, Mrs")).to_be_visible()
    first.get_by_label("Hard").check()
    sent = button(first, "Play with bots").evaluate("""(button) => {
        const sent = [];
        addEventListener("submit", (event) => sent.push(!event.defaultPrevented));
        button.click();
        button.click();
        return sent;
    }""")
    assert sent == [True, False], "A double tap should send the form once."
    expect(first).to_have_url(AT_A_TABLE)
    assert Table.objects.get(variant="happy-families").seats.filter(bot_level="hard").count() == 3

    # The lead passes to people, under no finger. The first visitor is not company for themselves.
    expect(button(second, "Play with people")).to_have_css(*LEADS)
    expect(button(second, "Play with bots")).not_to_have_css(*LEADS)
    assert places(second) == before
    first.go_back()
    expect(first.get_by_role("region", name="Your tables")).to_contain_text("Happy Families")
    expect(button(first, "Play with people")).to_contain_text("Nobody else is online")
    before = places(first)

    Finger(second).tap(button(second, "Play with people"))
    expect(second.locator(".board")).to_be_visible()  # a warm-up
    expect(button(first, "Join")).to_be_in_viewport(ratio=1)
    assert places(first) == before
    Finger(first).tap(button(first, "Join"))
    wait_until(lambda: Ticket.objects.count() == 2)
    Ticket.objects.update(since=F("since") - timedelta(hours=1))
    second.get_by_role("link", name="Take your seat").click()
    table = wait_until(lambda: Table.objects.filter(origin="queue", status="playing").first())
    for page in (first, second):
        expect(page).to_have_url(re.compile(table.pk))


def test_a_regular_has_everything_on_a_small_screen_in_french_and_moves_up(new_page):
    boss, (member,) = make_club(1, "Les Pêcheurs du jeudi soir")
    ann, bob = member.me.user, boss.me.user
    make_night(boss, starts_at=timezone.now() + timedelta(days=3))
    DailyResult.objects.create(user=ann, day=today() - timedelta(days=1), correct=True)
    Rating.objects.create(user=ann, variant="go-fish", pool="bots", value=1612, games=3)
    record_games([ann, "easy", "easy"], "WW")
    won = finished_table([ann, "easy", "easy"], seed=WINNING_SEED)
    assert Result.objects.get(game=won.id, user=ann).outcome == "win"
    page = new_page(ann, viewport=SMALL_PHONE, locale="fr")
    page.goto(f"/tables/{won.id}/")
    expect(button(page, "Essayez les robots moyens")).to_be_in_viewport()

    page.goto("/")
    expect(button(page, "Rejouer")).to_have_css(*LEADS)
    page.get_by_label("Difficile").check()  # Then it would not be the same again.
    expect(button(page, "Jouer avec des robots")).to_have_css(*LEADS)
    expect(button(page, "Rejouer")).to_be_hidden()
    page.get_by_label("Facile").check()

    for first in (0, 1, 0, 1, 0):
        started_table([ann, bob], first=first, turn_seconds=DAY)
    page.evaluate("document.dispatchEvent(new Event('visibilitychange')); scrollTo(0, 0)")
    expect(page.locator(".resume--turn")).to_have_count(3)
    page.reload()
    expect(page.locator(".banner")).to_be_visible()
    page.evaluate("scrollTo(0, 0)")
    assert_on_the_first_screen(page, ".resume, .way, .step-up, .today a", 12)
    assert_accessible(page, ".start")
    button(page, "Essayez les robots moyens").click()
    expect(page).to_have_url(AT_A_TABLE)
    assert ann.seats.filter(table__seats__bot_level="medium").count() == 2
