"""What is on top never covers a control, a seat or the last move, and never swallows another."""

import re
from pathlib import Path

from django.conf import settings
from playwright.sync_api import expect

from accounts.models import User
from games.friends import challenges
from tests.browser.layers import LAYERS, every_banner
from tests.browser.playing import Player, a_miss, late_table, team_table
from tests.clubs.helpers import make_club, make_night, seat
from tests.factories import make_move, make_users, play_on, started_table, waiting_table
from tests.harness.browser import assert_accessible, resize
from tests.harness.clients import Http, session_key
from tests.tables.leaving import time_out

PHONES = ({"width": 320, "height": 568}, {"width": 390, "height": 664})
NAMES = ("ann", "ben", "cat", "dan", "eve", "fay", "gil", "hal")
LONG_WARNING = "Quelque chose s’est passé juste avant votre coup, il n’a donc pas été joué."

# Each banner alone, then all of them with a warning, and then all of them put off.
SWEEP = """async ([banners, warning, scrolling]) => {
  const faults = [];
  const look = async (what, mostOfScreen) => {
    const sheet = document.querySelector("dialog[open]");
    if (!sheet) await drawn(); // A board takes a frame to make room.
    hurry();
    const found = [...(sheet ? [] : covered()), ...unreachable(scrolling)];
    const share = document.getElementById("shelf").offsetHeight / innerHeight;
    if (share > mostOfScreen) found.push(`the shelf takes ${share} of the screen`);
    if (document.documentElement.scrollWidth > innerWidth) found.push("the page is too wide");
    faults.push(...found.map((fault) => `${what}: ${fault}`));
  };
  const shows = (text) => document.getElementById("shelf").innerText.includes(text);
  for (const banner of banners) {
    hear([banner]);
    await look(banner.text, 0.22);
    // A sheet has no room for how things are going. It has for all else.
    if (banner.urgency > 0 && !shows(banner.text)) faults.push(`${banner.text}: not shown`);
  }
  if (banners.length > 0) {
    hear(banners);
    await look("all", 0.22);
  }
  if (scrolling) {
    (await load("layers/shelf")).warn(warning);
    await look("a warning", 0.32);
    if (!shows(warning)) faults.push("the warning is not shown");
    document.getElementById("warnings").replaceChildren();
  }
  for (let later; (later = document.querySelector(".banner__later")); ) later.click();
  await look("put off", document.querySelector(".banner") ? 0.22 : 0.1);
  if (banners.length > 0) hear([]);
  return faults;
}"""


def declared_sheets():
    """The id of every dialog that a template or a script makes."""
    root = Path(settings.BASE_DIR)
    found = set()
    for path in (root / "templates").rglob("*.html"):
        tags = re.findall(r"<dialog\b[^>]*", path.read_text())
        found |= {re.search(r'\bid="([^"]+)"', tag)[1] for tag in tags}
    for path in (root / "games/static/games/js").rglob("*.js"):
        found |= set(
            re.findall(r'(?:el|Element)\(\s*"dialog".*?\bid\W+([\w-]+)', path.read_text(), re.S)
        )
    return found


def open_page(new_page, user=None, **options):
    page = new_page(user, phone=True, **options)
    page.add_init_script(LAYERS)
    page.add_init_script("delete window.AudioContext")
    return page


def newcomers(page, count):
    """People with no other game. The page becomes the first one's."""
    start = User.objects.count()
    users = make_users(*(f"{NAMES[at]}{start}" for at in range(count)))
    cookie = {"name": settings.SESSION_COOKIE_NAME, "value": session_key(users[0])}
    page.context.add_cookies([cookie | {"domain": "127.0.0.1", "path": "/"}])
    return users


def faults_under(page, banners, scrolling=True):
    faults = []
    for size in PHONES:
        resize(page, size)
        found = page.evaluate(SWEEP, [banners, LONG_WARNING, scrolling])
        faults += [f"{size['width']} px, {fault}" for fault in found]
    return faults


def test_with_each_banner_over_each_sheet_every_control_can_be_hit(new_page):
    banners = every_banner("fr")
    assert {banner["urgency"] for banner in banners} == {0, 1, 2, 3}
    boss, people = make_club(2, prefix="night")
    page = open_page(new_page, boss.me.user, locale="fr")
    swept = set()

    def sweep(*openers, banners=banners):
        for opener in openers:
            page.locator(opener).first.click()
        sheet = page.locator("dialog[open]:has(> #shelf)")
        expect(sheet).to_be_visible()
        swept.add(name := sheet.get_attribute("id"))
        assert faults_under(page, banners) == [], name
        sheet.evaluate("(sheet) => sheet.close()")

    night = make_night(boss, [boss, *people[:1]])
    seat(boss, night)
    page.goto(f"/events/{night.pk}/")
    assert faults_under(page, banners) == []
    sweep("[value=play-out]")
    sweep("[value=check-out]")

    page.evaluate("(banners) => (hear(banners), hurry())", banners)
    page.locator(".banner__more").click()
    expect(page.locator("#messages-sheet li .banner")).to_have_count(len(banners))
    for size in PHONES:
        resize(page, size)
        assert page.evaluate("unreachable(true)") == []
    swept.add("messages-sheet")

    page.goto("/tables/new/")  # Its button sticks to the foot of the screen.
    assert faults_under(page, banners) == []

    Player(page, waiting_table([*newcomers(page, 2), None]))
    sweep("#arrange-button")
    sweep("#add-player-button")

    Player(page, team_table(newcomers(page, 6), "russian-fish"))
    sweep("#claim-button", '.claim [data-key="group-high-clubs"]')
    sweep("#talk-button")
    sweep("[data-opens=settings-sheet]")

    Player(page, started_table([newcomers(page, 2)[1], "easy"], late_arrivals=True))
    sweep("#late-button")

    table = started_table(newcomers(page, 2), first=1, turn_seconds=86400)
    Player(page, make_move(table, a_miss(table.state, target=0)))
    sweep()

    table = play_on(late_table(newcomers(page, 2)))
    Player(page, table)
    sweep()

    page.goto(f"/replays/{table.id}/")
    page.evaluate("delete Navigator.prototype.clipboard")  # As over plain HTTP.
    assert faults_under(page, banners) == []
    sweep("#replay-share")
    sweep("#replay-practise")

    page.goto("/puzzles/lesson-3/")
    sweep("#rules-button")
    page.locator("#read-button").click()
    sweep(*(f"#choices [data-key='{key}']" for key in ("group-low-hearts", "card-7H", "seat-3")))

    # No banner may lead a child away from the game, so that page has only warnings.
    page.goto(f"/tables/{started_table(newcomers(page, 2)).id}/pictures/")
    page.locator("#faces button").first.click()
    expect(page.locator("#hand button").first).to_be_visible()
    assert faults_under(page, []) == []
    sweep("#gate-button", banners=[])
    page.locator("#gate-button").click()
    one, other = map(int, re.findall(r"\d+", page.locator("#gate-sum").inner_text()))
    page.locator("#gate-answer").fill(str(one * other))
    sweep("#gate-form button:not([type])", banners=[])

    assert swept == declared_sheets(), "Open each new sheet in this test."


def test_a_game_stays_whole_under_its_pointers_warnings_bubbles_and_calls(new_page, server):
    banners = every_banner("fr")
    page = open_page(new_page, locale="fr")

    def assert_whole():
        """With no scrolling: a player on the clock must see it all."""
        for size in PHONES:
            resize(page, size)
            page.evaluate("hurry(), drawn()")
            assert page.evaluate("[...covered(), ...unreachable(false)]") == [], size

    for variant, seats in (("go-fish", 4), ("russian-fish", 6), ("literature", 8)):
        table = started_table(newcomers(page, seats), variant, first=1, turn_seconds=300)
        table = make_move(table, a_miss(table.state, target=0))
        Player(page, table).wait_for(table)
        expect(page.locator(".banner[data-kind=tip]")).to_be_visible()
        assert_whole()
        assert faults_under(page, banners, scrolling=False) == [], variant

    table = started_table(newcomers(page, 6), "russian-fish", rated=True, turn_seconds=300)
    table = time_out(table)
    Player(page, table).wait_for(table)
    expect(page.locator(".banner")).to_contain_text("équipe")
    assert_whole()

    # Each frame of a neighbour's talk is watched, while a move is made.
    users = newcomers(page, 6)
    table = team_table(users, "russian-fish")
    page.emulate_media(reduced_motion="no-preference")
    ann = Player(page, table)
    ann.wait_for(table)
    page.evaluate("""async () => {
        Object.assign(window, { faults: new Set(), said: new Set() });
        (async () => {
            for (;; await drawn()) {
                for (const fault of covered()) faults.add(fault);
                const shown = document.querySelectorAll(".bubble:not([hidden])");
                for (const bubble of shown) said.add(bubble.textContent);
            }
        })();
    }""")
    Http(server, users[1]).post(f"/api/v1/tables/{table.id}/say/", json={"phrase": "hello"})
    ann.make(a_miss(table.state, target=1), table.rules)
    expect(page.locator("#dock")).to_have_attribute("data-moves", "1")
    assert page.evaluate("said.size") == 1
    assert page.evaluate("[...faults]") == []


def test_a_call_that_is_more_urgent_comes_first_and_the_rest_wait_one_tap_away(new_page):
    ann, ben, cat = make_users("ann", "ben", "cat")
    page = new_page(ann, phone=True)
    page.goto("/rules/")
    banner, more = page.locator("#banners .banner"), page.locator(".banner__more")
    from_ben = challenges.make(ben, ann, "go-fish")
    challenges.make(cat, ann, "authors")
    page.reload()
    expect(banner).to_contain_text("ben challenges you")
    expect(more).to_have_accessible_name("1 more message")
    assert_accessible(page)

    # By keyboard: put off, which outlasts the page, and found again.
    banner.get_by_role("button", name="Accept").focus()
    page.keyboard.press("Escape")
    expect(banner).to_contain_text("cat challenges you")
    expect(page.locator("#shelf")).to_be_focused()
    banner.get_by_role("button", name="Later").press("Enter")
    page.goto("/faq/")
    page.get_by_role("button", name="ben challenges you").press("Enter")
    rows = page.get_by_role("dialog", name="Messages").get_by_role("listitem")
    expect(rows).to_have_count(2)
    assert_accessible(page)

    # When one goes from the list, the other's buttons stay where they were.
    accept = rows.last.get_by_role("button", name="Accept")
    place = accept.bounding_box()
    challenges.refuse(from_ben.pk, ben)
    expect(rows.first.get_by_role("button")).to_have_count(0)
    assert accept.bounding_box() == place
    accept.click()
    page.wait_for_url("/tables/*/")


def test_no_button_comes_where_another_has_just_been(new_page):
    banners = every_banner("en")
    to_a_seat, question = (next(c for c in banners if c["urgency"] == n) for n in (3, 2))
    page = open_page(new_page, *make_users("ann"))
    page.goto("/rules/")
    page.clock.install()
    page.clock.pause_at(page.evaluate("Date.now() / 1000") + 10)
    shelf = page.locator("#shelf")

    def hear(*current):
        page.evaluate("(banners) => hear(banners)", list(current))

    link = to_a_seat["buttons"][0]
    ways = [link | {"label": "Here", "url": "/rules/"}, link | {"label": "There"}]
    hear(question | {"id": "ways", "buttons": ways})
    page.clock.run_for(1000)
    expect(shelf.get_by_role("link")).to_have_text(["There"])

    hear(question)
    page.clock.run_for(1000)
    hear(to_a_seat, question)
    expect(shelf.locator(".banner")).to_contain_text(to_a_seat["text"])
    assert page.locator("#shelf :is(a, button):visible").count() == 0
    hear(to_a_seat)
    page.clock.run_for(1000)
    place = shelf.get_by_role("link", name="Take your seat").bounding_box()
    hear(to_a_seat, question)
    assert shelf.get_by_role("link", name="Take your seat").bounding_box() == place
    expect(page.locator("#announcer")).to_contain_text(question["text"])

    hear(question)
    page.clock.run_for(800)
    expect(shelf).to_contain_text(question["text"])
    assert page.locator("#shelf :is(a, button):visible").count() == 0
    page.clock.run_for(200)
    expect(shelf.get_by_role("button", name=question["buttons"][0]["label"])).to_be_visible()

    # Nor does the page come up under a finger that was on its way to that button.
    height = shelf.bounding_box()["height"]
    hear()
    page.clock.run_for(800)
    assert page.locator("#shelf :is(a, button):visible").count() == 0
    assert shelf.bounding_box()["height"] == height
    page.clock.run_for(200)
    expect(page.locator(".banner")).to_have_count(0)
