"""A table's page through every kind of trouble on the line, with no reload."""

import pytest
from playwright.sync_api import expect

from games.models import Action
from games.tables.state import loading
from tests.browser.playing import Player, a_miss
from tests.factories import make_users, play_on, started_table, waiting_table
from tests.harness.browser import assert_accessible
from tests.harness.waiting import wait_until
from tests.tables.leaving import time_out

# Real sockets, with a switch for each way in which a network fails.
FAULTY_LINE = """
window.line = { sockets: [], down: false, deaf: false, mute: false, gone: false };
window.WebSocket = class extends WebSocket {
  constructor(url) {
    super(line.gone ? url.replace(/tables\\/\\w+/, "tables/nosuchtable0") : url);
    if (!url.includes("/tables/")) return;
    line.sockets.push(this);
    this.addEventListener("message", (event) => {
      if (line.down) this.close();
      if (line.down || line.deaf) event.stopImmediatePropagation();
      line.heard = JSON.parse(event.data).seq ?? line.heard;
    });
  }
  send(text) {
    if (!line.mute) super.send(text);
  }
};
"""


@pytest.fixture
def game(new_page):
    ann, ben = make_users("ann", "ben")
    table = started_table([ann, ben], turn_seconds=300)
    page = new_page(ann, phone=True)
    page.add_init_script(FAULTY_LINE)
    page.clock.install()
    return table, Player(page, table), Player(new_page(ben), table)


def set_line(player, **faults):
    player.page.evaluate("(faults) => { Object.assign(line, faults) }", faults)


def cut_line(player):
    player.page.evaluate("line.sockets.at(-1).close()")


def sockets_opened(player):
    return player.page.evaluate("line.sockets.length")


def miss(player, table):
    player.wait_for(table)
    player.make(a_miss(table.state), table.rules)


def after_one_move(table):
    return wait_until(lambda: (now := loading.load(table.id)).moves > table.moves and now)


def test_a_dropped_connection_shows_and_mends_itself_unless_it_is_refused(game):
    table, ann, ben = game
    set_line(ann, down=True)
    cut_line(ann)
    expect(ann.page.locator("#connection")).to_have_text("Reconnecting…")
    expect(ann.page.locator("[data-note=connection]")).to_be_visible()
    assert_accessible(ann.page)
    table = play_on(table, moves=5)

    set_line(ann, down=False)

    ann.wait_until_live()
    ann.wait_for(table)
    expect(ann.page.locator("[data-note=connection]")).to_be_hidden()
    assert ann.hand() == list(table.state.hands[0])
    expect(ann.page.locator('#log [data-event="asked"]')).to_have_count(5)
    expect(ben.seat(0)).not_to_contain_text("away")

    set_line(ann, gone=True)
    cut_line(ann)
    expect(ann.page.locator("#connection")).to_have_text("Disconnected")
    expect(ann.page.locator(".banner")).to_contain_text("no such table")
    expect(ann.page.get_by_role("button", name="Reload")).to_be_visible()
    expect(ann.dock).to_be_hidden()


def test_a_move_is_played_exactly_once_whichever_half_of_it_is_lost(game):
    table, ann, ben = game
    set_line(ann, mute=True)
    miss(ann, table)
    expect(ann.prompt).to_have_text("Sending your move…")
    assert not Action.objects.exists()
    set_line(ann, mute=False)
    ann.page.clock.fast_forward(9000)  # No answer has come, so the page tries a new socket.
    table = after_one_move(table)
    miss(ben, table)
    table = after_one_move(table)
    ann.wait_for(table)

    set_line(ann, deaf=True)
    miss(ann, table)
    table = after_one_move(table)
    ann.page.wait_for_function("(seq) => line.heard === seq", arg=table.seq)
    cut_line(ann)
    set_line(ann, deaf=False)

    ann.wait_for(table)
    expect(ann.prompt).to_contain_text("ben")
    expect(ann.page.locator("#warnings")).to_be_empty()
    expect(ann.page.locator(".banner[data-kind=game]")).to_have_count(0)
    assert Action.objects.count() == 3


def test_a_move_made_while_cut_off_is_made_after_a_reload_or_its_loss_is_told(game):
    table, ann, ben = game
    set_line(ann, mute=True)
    miss(ann, table)
    expect(ann.prompt).to_have_text("Sending your move…")
    ann.page.reload()
    table = after_one_move(table)
    miss(ben, table)
    table = after_one_move(table)
    ann.wait_for(table)

    set_line(ann, down=True, mute=True)
    cut_line(ann)
    miss(ann, table)
    table = time_out(table)
    set_line(ann, down=False, mute=False)

    ann.wait_for(table)
    told = ann.page.locator(".banner", has_text="Your move did not arrive in time")
    expect(told).to_be_visible()
    ann.page.clock.fast_forward(7000)  # Longer than a passing warning lasts.
    ann.button("Got it", told).click()
    expect(told).to_have_count(0)
    assert list(Action.objects.order_by("seq").values_list("made_by", flat=True)) == [
        "person",
        "person",
        "timeout",
    ]


def test_settings_saved_while_their_form_is_on_its_way_are_not_dropped(new_page):
    (ann,) = make_users("ann")
    table = waiting_table([ann, None, None])
    page, held = Player(new_page(ann), table).page, []
    page.locator("#arrange-button").click()
    page.route("**/settings/?*", lambda route: held.append(route))
    page.locator("#id_variant").select_option("authors")
    page.locator("#arrange-body .button--primary").click()
    held.pop().continue_()
    expect(page.locator("h1")).to_have_text("Authors")


def test_a_missed_update_and_a_silent_line_are_both_noticed(game):
    table, ann, ben = game
    miss(ann, table)
    table = after_one_move(table)
    ann.wait_for(table)
    set_line(ann, deaf=True)
    miss(ben, table)
    table = after_one_move(table)
    ann.page.wait_for_function("(seq) => line.heard === seq", arg=table.seq)
    set_line(ann, deaf=False)

    elsewhere = Player(ann.page.context.new_page(), table)
    miss(elsewhere, table)
    table = after_one_move(table)
    ann.wait_for(table)
    expect(ann.log).to_have_count(4)

    before = sockets_opened(ann)
    set_line(ann, deaf=True)
    ann.page.clock.fast_forward(26_000)
    set_line(ann, deaf=False)
    wait_until(lambda: sockets_opened(ann) > before)
    ann.wait_until_live()


def test_two_tabs_both_work_and_closing_one_leaves_the_player_present(game):
    table, ann, ben = game
    second = Player(ann.page.context.new_page(), table)
    miss(second, table)
    table = after_one_move(table)
    ann.wait_for(table)

    second.page.close()
    miss(ben, table)
    table = after_one_move(table)
    miss(ann, table)
    ben.wait_for(after_one_move(table))
    expect(ben.seat(0)).not_to_contain_text("away")

    ann.page.close()
    expect(ben.seat(0)).to_contain_text("away")


def test_logging_out_in_another_tab_takes_the_cards_off_the_page(game):
    _, ann, _ = game
    other_tab = ann.page.context.new_page()
    other_tab.goto("/accounts/logout/")

    other_tab.locator("main").get_by_role("button", name="Log out").click()

    expect(ann.page.locator("#standing")).to_have_text("Watching")
    expect(ann.page.locator(".hand .card")).to_have_count(0)
    expect(ann.dock.get_by_role("button")).to_have_count(0)
