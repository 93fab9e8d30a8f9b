import json
import re
from datetime import UTC, datetime

from playwright.sync_api import expect

from games.engine import replay_from_json
from games.models import ClubTable, Figures, Game, Table
from games.tables import commands
from games.tables.state import loading
from tests.clubs.helpers import make_club
from tests.factories import finished_table, make_move, make_users, started_table
from tests.harness.browser import DESKTOP, PHONE, assert_accessible, assert_no_sideways_scroll
from tests.harness.waiting import wait_until
from tests.replays.helpers import short_game
from tests.review.games import constructed


def open_hands(page):
    return page.locator(".seat__open:visible, .hand:visible")


def test_filter_open_step_change_seat_share_and_play_on(new_page):
    ann, ben, cy = make_users("ann", "ben", "cy")
    table = finished_table([ann, ben, "easy"], rated=True)
    finished_table([cy, "easy"], options={"book": 2})
    page = new_page(permissions=["clipboard-read", "clipboard-write"])

    page.goto("/replays/")
    expect(page.locator(".game-of-the-day")).to_contain_text("ann")
    expect(page.locator("main > .game-list .game-row")).to_have_count(2)
    page.get_by_role("link", name="Closest").click()
    page.get_by_text("Filter the games").click()
    page.get_by_label("Player").fill("Ben")
    page.get_by_label("Rated").select_option("Rated")
    page.get_by_role("button", name="Show games").click()
    expect(page.locator(".game-row")).to_have_count(1)
    assert_accessible(page)
    assert_no_sideways_scroll(page)
    page.locator(".game-row").click()

    def at(move):
        expect(page.locator("#replay-count")).to_have_text(f"{move} / {table.moves}")
        expect(page).to_have_url(re.compile(rf"move={move}\b"))

    expect(open_hands(page)).to_have_count(1)  # It opens in the seat of the player looked for.

    expect(page.locator("#tab-story h2")).to_contain_text("won with")
    expect(page.locator("#story-strip li")).to_have_count(13)
    points = page.request.get(f"/api/v1/games/{table.id}/review/").json()["turning_points"]
    expect(page.locator(".turning-point")).to_have_count(len(points))
    expect(page.locator(".score-chart__mark")).to_have_count(len(points))
    assert_accessible(page)
    point = min(points, key=lambda each: each["move"] - each["first"])
    told = page.locator(".turning-point").nth(points.index(point))
    told.get_by_role("button", name="Watch").click()
    at(point["move"])
    expect(page.get_by_role("button", name="Play", exact=True)).to_be_visible()  # It stops there.
    reading = page.locator(".score-chart figcaption b").nth(point["side"]).inner_text()
    expect(told).to_contain_text(f"to {reading}.")
    at_a_club = ClubTable.objects.create(table_id=table.id, club=make_club(0)[0].club)
    Game.objects.update(private=True)
    page.set_viewport_size(PHONE)
    page.get_by_role("button", name="Add to your favourites").click()
    expect(page.locator(".notice--error")).to_contain_text("can be kept only by its members")
    expect(page.locator(".turning-point")).to_have_count(len(points))
    expect(page.locator(".notice--error")).to_be_in_viewport()
    page.set_viewport_size(DESKTOP)
    at_a_club.delete()
    Game.objects.update(private=False)
    page.get_by_role("button", name="Add to your favourites").click()
    expect(page.get_by_role("button", name="Remove from your favourites")).to_be_visible()
    at(point["move"])
    page.get_by_role("button", name="Go to the deal").click()
    page.get_by_role("button", name="Moves", exact=True).click()

    page.get_by_label("Watch as").select_option("All hands")
    expect(open_hands(page)).to_have_count(3)
    page.get_by_role("button", name="Next move").click()
    page.get_by_label("Watch as").focus()
    for key in ("ArrowRight", "ArrowRight", "ArrowRight", "ArrowLeft"):
        page.keyboard.press(key)
    at(3)
    expect(page.get_by_label("Watch as")).to_have_value("all")
    page.keyboard.press("End")
    at(table.moves)
    expect(page.locator("#replay-caption")).to_contain_text("The game is over")
    expect(page.locator(".move__books .book")).to_have_count(13)
    page.get_by_role("slider").fill("5")
    at(5)
    page.get_by_role("button", name="Speed").click(click_count=2)
    page.get_by_role("button", name="Play", exact=True).click()
    page.wait_for_function("() => document.getElementById('replay-scrubber').value >= 8")
    page.get_by_role("button", name="Pause").click()
    page.get_by_role("link", name=re.compile(r"^Move 9 ")).click()
    at(9)

    # A draw is told only to those who saw it.
    moves = page.locator(".move-list")
    expect(moves).not_to_contain_text("drew a card")
    page.get_by_label("Watch as").select_option("As a spectator")
    expect(open_hands(page)).to_have_count(0)
    expect(moves).to_contain_text("ben drew a card")
    page.get_by_label("Watch as").select_option("As ben")
    expect(open_hands(page)).to_have_count(1)
    expect(moves).to_contain_text("ann drew a card")
    expect(moves).not_to_contain_text("ben drew a card")
    assert_accessible(page)

    with page.expect_download() as download:
        page.get_by_role("link", name="Download").click()
    replay = replay_from_json(json.loads(download.value.path().read_text()))
    position = list(replay.steps())[9].state

    page.get_by_role("button", name="Share").click()
    expect(page.get_by_text("Link copied")).to_be_visible()
    page.get_by_role("button", name="Done").click()
    friend = new_page(phone=True)
    friend.goto(page.evaluate("navigator.clipboard.readText()"))
    expect(friend.locator("#replay-count")).to_have_text(f"9 / {table.moves}")
    expect(friend.locator(".move[aria-current]")).to_contain_text("Move 9")

    def hand():
        return friend.locator(".hand .card").evaluate_all("all => all.map(c => c.dataset.card)")

    assert hand() == list(position.hands[1])

    friend.get_by_role("button", name="Play from here").click()
    friend.get_by_role("button", name="Cancel").click()
    friend.get_by_role("button", name="Play from here").click()
    friend.get_by_label("Whose seat").select_option(str(position.turn))
    friend.get_by_role("button", name="Start playing").click()
    friend.wait_for_url("**/tables/*/")
    expect(friend.locator(".hand .card")).to_have_count(len(position.hands[position.turn]))
    assert hand() == list(position.hands[position.turn])
    assert loading.load(Table.objects.get(practice=True).pk).state == position

    friend.get_by_role("button", name="Coach").first.click()
    expect(friend.locator("td .square.is-certain").first).to_be_visible()
    friend.get_by_role("button", name="Give me a hint").click()
    expect(friend.locator(".coach__hint")).to_contain_text(re.compile(r"^Ask \w+ for"))
    assert_accessible(friend)
    assert Table.objects.get(practice=True).coached
    wait_until(lambda: Figures.objects.filter(user=cy).exists())  # though nobody opened that game


def test_a_remark_leads_to_the_asks_that_prove_it(new_page):
    (ann,) = make_users("ann")
    hands = ["2C 9C", "TC", "3C JC", "QC", "4C KC", "7C AC", "2D", "3D"]
    asks = ["2>1 7C", "1>4 9C", "4>3 7C", "3>0 JC", "0>1 7C"]
    game = constructed("literature", hands, asks)
    table = started_table([ann, *["easy"] * 7], "literature", deal=game.deal)
    for action in game.actions:
        table = make_move(table, action)
    commands.perform(table.id, ann.pk, "leave")

    page = new_page(ann, phone=True)
    page.goto(f"/replays/{table.id}/?move=5")
    on_her_ask = page.locator("#replay-caption .remark, .move[aria-current] .badge--bad")
    expect(on_her_ask).to_have_count(2)
    for view in ("1", "spectator"):
        page.get_by_label("Watch as").select_option(view)
        expect(on_her_ask).to_have_count(0)
        expect(page.locator("#replay-caption .badge")).to_have_count(0)
        expect(page.locator("#tab-review")).not_to_contain_text("could not have the 7 of clubs")

    page.goto(f"/replays/{table.id}/?tab=review&move=99&view=nobody")
    expect(page.locator("#replay-count")).to_have_text("5 / 5")
    expect(page.get_by_role("img", name="The chance of winning over the game")).to_be_in_viewport()
    expect(page.locator(".score-chart figcaption b")).to_have_text(re.compile(r"% → (100|0)%$"))
    page.get_by_role("button", name="Score").click()
    expect(page.get_by_role("img", name="The score over the game")).to_be_visible()
    own = page.locator(".player-review").first
    expect(own).to_contain_text("0 hits from 1 ask")
    expect(own).to_contain_text("Coral could not have the 7 of clubs, as move 1 showed.")
    assert_accessible(page)
    assert_no_sideways_scroll(page)

    own.get_by_role("button", name="Show me").click()
    expect(page.get_by_role("heading", name="What ann could know after move 4")).to_be_visible()
    page.wait_for_url(re.compile("remark=1"))
    page.reload()
    expect(page.locator(".known-heading")).to_contain_text("Coral could not have the 7 of clubs")
    why = page.locator(".known__why")
    expect(why).to_contain_text("Gill asked Coral for the 7 of clubs")
    expect(why).to_be_in_viewport()
    assert_accessible(page)
    assert_no_sideways_scroll(page)
    page.get_by_role("button", name="ann certainly has the 2 of clubs").click()
    expect(why).to_contain_text("own hand")
    page.get_by_role("button", name="Pearl cannot have the 7 of clubs").click()
    why.get_by_role("link", name="Move 3").click()
    expect(page.get_by_role("heading", name="What ann could know after move 3")).to_be_visible()
    page.get_by_role("button", name="Low clubs").click()
    page.get_by_role("button", name="Previous move").click()
    expect(
        page.get_by_role("button", name=re.compile("chance that Pearl has the 7"))
    ).to_be_visible()
    page.get_by_role("button", name="All cards").click()
    expect(page.locator("td .square")).to_have_count(48 * 8)


def test_a_small_phone_far_from_greenwich(new_page):
    ann, wide = make_users("ann", "W" * 30)
    game = short_game([ann, wide])
    Game.objects.update(finished_at=datetime(2025, 2, 28, 23, 30, tzinfo=UTC))
    page = new_page(timezone_id="Asia/Kolkata", viewport={"width": 320, "height": 480})

    page.goto("/replays/")
    expect(page.locator("time")).to_have_text("1 Mar 2025, 05:00")
    page.goto("/replays/?since=2025-03-02&until=2025-03-01")
    expect(page.locator(".field__error")).to_be_in_viewport(ratio=1)
    expect(page.get_by_label("To", exact=True)).to_be_focused()

    page.goto(f"/replays/{game.pk}/?tab=review")
    expect(page.locator(".player-review")).to_have_count(2)
    assert page.evaluate("document.documentElement.scrollWidth") == 320
