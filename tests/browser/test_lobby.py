import re

from playwright.sync_api import expect

from games.models import Table
from games.tables.setup import eligibility
from tests.factories import make_users
from tests.harness.clients import Http

AT_A_TABLE = re.compile(r"/tables/[a-z0-9]{12}/$")


def test_the_lobby_follows_tables_keeps_the_focus_and_outlives_a_restart(server, page):
    (ann,) = make_users("ann")
    host = Http(server, user=ann)
    page.expected_errors.append("WebSocket|ERR_CONNECTION")
    page.goto("/lobby/")
    waiting = page.get_by_role("region", name="Waiting for players")
    expect(waiting).to_contain_text("No table needs players")

    host.post("/api/v1/tables/", json={"variant": "go-fish", "seats": 2, "bots": ["easy"]})
    table = Table.objects.get()
    expect(waiting).to_contain_text("ann and 1 bot")
    waiting.get_by_role("link").focus()
    host.post(f"/api/v1/tables/{table.id}/start/")
    watch = page.get_by_role("region", name="Being played").get_by_role("link", name="Watch")
    expect(watch).to_have_attribute("href", f"/tables/{table.id}/")
    expect(watch).to_be_focused()

    server.kill()
    expect(page.locator("#notes")).to_contain_text("Reconnecting")
    server.start()
    host.post("/api/v1/tables/", json={"variant": "authors", "seats": 3})
    expect(waiting).to_contain_text("2 free seats")
    expect(page.locator("#notes")).to_be_empty()


def test_the_form_says_why_a_game_is_unrated_and_offers_only_bots_that_fit(new_page):
    page = new_page(*make_users("ann"))
    page.goto("/tables/new/?variant=authors")
    page.get_by_text("More settings").click()
    expect(page.get_by_label("Private")).to_be_checked()
    page.get_by_label("Private").uncheck()
    page.get_by_label("Time for each turn").select_option("30")
    page.get_by_role("link", name="Go Fish").first.click()
    expect(page).to_have_title(re.compile("Go Fish"))
    expect(page.get_by_label("Private")).not_to_be_checked()
    expect(page.get_by_label("Time for each turn")).to_have_value("30")

    exact, no_extra_turn = page.locator("[value=card]"), page.locator("[name=extra_turn]").last
    exact.check()
    expect(no_extra_turn).to_be_disabled()
    expect(page.locator("#conflict-note")).to_contain_text("needs the extra turn")
    page.locator("[value=rank]").check()
    expect(no_extra_turn).to_be_enabled()

    bots = page.get_by_role("group", name="How many are bots")
    expect(bots.get_by_role("radio")).to_have_count(3)
    bots.get_by_label("2").check()
    page.get_by_role("group", name="Players, counting you").get_by_label("2").check()
    expect(bots.get_by_label("1")).to_be_checked()

    page.get_by_label("Rated").check()
    page.get_by_label("Pairs").check()
    expect(page.get_by_label("Rated")).not_to_be_checked()
    expect(page.get_by_text(eligibility.HOUSE_RULES)).to_be_visible()
    page.get_by_label("Four of a kind").check()
    page.get_by_label("Rated").check()
    page.get_by_role("button", name="Open the table").click()
    expect(page).to_have_url(AT_A_TABLE)
    assert Table.objects.values_list("status", "unrated_reason").get() == ("playing", "")


def test_the_menu_and_the_form_work_without_javascript(new_page):
    page = new_page(phone=True, java_script_enabled=False)
    page.goto("/lobby/")
    expect(page.get_by_role("link", name="Leaderboards")).to_be_hidden()
    page.get_by_role("button", name="Menu").click()
    expect(page.get_by_role("link", name="Leaderboards")).to_be_visible()
    page.keyboard.press("Escape")

    page.get_by_role("link", name="Open a table").click()
    page.get_by_role("link", name="Literature").click()
    page.get_by_label("Your name").fill("Granny Jo")
    page.get_by_text("More settings").click()
    page.get_by_label("At any time").check()
    page.get_by_role("button", name="Open the table").click()
    expect(page).to_have_url(AT_A_TABLE)
    table = Table.objects.get()
    assert (table.variant, table.options["claim_anytime"]) == ("literature", True)
    assert table.host.display_name == "Granny Jo"
