"""A tap presses only what the person saw, on every page and in every sheet."""

from collections import deque

import pytest
from playwright.sync_api import expect

from games import engine
from games.tables import commands
from games.tables.state import loading
from tests.browser.playing import Player, TouchPlayer, a_miss, late_table, team_table
from tests.factories import make_move, make_users, play_on, started_table, waiting_table
from tests.harness.browser import PHONE, assert_accessible, resize
from tests.harness.finger import LOOK, Finger

# Clicks are noted before the page's guard and after it. Links, forms and commands lead nowhere,
# so that one page serves for every control.
WATCH = """
const CONTROLS = "a[href], button, input, select, textarea, summary";
const noteIn = (list) => ({ target, detail }) => {
  const control = target.closest("label") ?? target.closest(`${CONTROLS}, dialog`);
  if (!detail || !control) return;
  // "Copy link" is still itself when it says "Copied".
  control.firstName ??= (control.ariaLabel ?? control.textContent).trim();
  list.push(control.matches("dialog") ? `#${control.id}` : control.firstName);
};
Object.assign(window, { landed: [], pressed: [] });
addEventListener("click", noteIn(landed), true);
document.addEventListener("click", noteIn(pressed), true);
addEventListener("click", (event) => event.target.closest("a") && event.preventDefault());
addEventListener("submit", (event) => event.preventDefault());
const send = WebSocket.prototype.send;
WebSocket.prototype.send = function (text) {
  const { type, ref } = JSON.parse(text);
  if (!ref || type === "action") return send.call(this, text);
  const data = JSON.stringify({ type: "error", ref, code: "test", detail: "Not now." });
  setTimeout(() => this.onmessage({ data }));
};
// Some sheets are fetched before they open.
const frame = () => new Promise(requestAnimationFrame);
const pending = [];
for (const [owner, name] of [[window, "fetch"], [Response.prototype, "text"]]) {
  const original = owner[name];
  owner[name] = function (...given) {
    pending.push(original.apply(this, given));
    return pending.at(-1);
  };
}
window.settled = async () => {
  for (; pending.length; await frame()) await Promise.allSettled(pending.splice(0));
};
window.sheet = () => [...document.querySelectorAll("dialog[open]")].pop();
window.controls = (outside) => [...(sheet() ?? document).querySelectorAll(
  sheet() ? CONTROLS : outside)].filter((control) => control.offsetWidth && !control.disabled);
window.follow = async (path, outside) => {
  document.activeElement.blur();
  // The last try's warning would time out at any moment, and move what the finger is aimed at.
  document.getElementById("warnings").replaceChildren();
  for (; sheet(); await frame()) sheet().close();
  for (const step of path) {
    const all = step.length ? document.querySelectorAll(step) : [controls(outside)[step]];
    for (const control of all) control.click();
    await frame();
    await settled();
  }
  landed.length = pressed.length = 0;
  return controls(outside).length;
};
"""
NOW = "(performance.timeOrigin + performance.now()) / 1000"
WHERE = """async (control) => {
    await new Promise(requestAnimationFrame);
    const { x, y, width, height } = control.getBoundingClientRect();
    return { x: x + width / 2, y: y + height / 2 };
}"""


def double_tap_everything(page, outside, paths=()):
    """Double-taps the controls that match `outside`, and all those of each sheet that is reached.

    A path leads to a sheet by selectors and by numbers of controls. `paths` are for the later
    steps of a sheet. Returns the sheets reached, and the controls saved from a second tap.
    """
    finger, reached, saved = Finger(page), set(), set()

    def follow(path):
        return page.evaluate("([path, outside]) => follow(path, outside)", [path, outside])

    queue = deque([[], *paths])
    while queue:
        path = queue.popleft()
        for number in range(follow(path)):
            follow(path)
            control = page.wait_for_function("([of, n]) => controls(of)[n]", arg=[outside, number])
            finger.tap(control, times=2)
            outcome = "settled().then(() => [landed, pressed, sheet()?.id])"
            landed, pressed, sheet = page.evaluate(outcome)
            assert set(pressed) == set(landed[:1]), f"A double tap pressed {pressed}"
            saved |= set(landed) - set(pressed)
            if sheet and sheet not in reached:
                reached.add(sheet)
                queue.appendleft([*path, number])
    follow([])
    return reached, saved


def sheets_of(page):
    return set(page.locator("dialog").evaluate_all("(all) => all.map((sheet) => sheet.id)"))


@pytest.fixture
def users(server):
    return make_users("ann", "ben", "cat", "dan", "eve", "fay")


def test_a_double_tap_on_any_control_of_any_sheet_presses_only_that_control(new_page, users):
    page = new_page(users[0], phone=True)
    page.add_init_script(WATCH)
    sheets, reached, saved = set(), set(), set()

    def visit(outside, paths=()):
        sheets.update(sheets_of(page))
        more_reached, more_saved = double_tap_everything(page, outside, paths)
        reached.update(more_reached)
        saved.update(more_saved)

    Player(page, waiting_table([users[0], users[1]]))
    visit("#live button")
    Player(page, waiting_table([users[0], None]))
    visit("#add-player-button")

    table = team_table(users, "russian-fish")
    ann = Player(page, table)
    naming = ["#claim-button", '.claim [data-key="back"]', '.claim [data-key="group-high-clubs"]']
    checking = [*naming, '.claim input[value="2"]', '[data-key="check"]']
    visit("#claim-button, [data-opens]", [naming, checking])
    expect(ann.log.first).to_contain_text("You claimed")
    assert loading.load(table.id).moves == 1
    assert loading.load(table.id).playing

    host, rival = make_users("gil", "hal")
    Player(page, started_table([host, "easy"], late_arrivals=True))
    visit("#late-button")

    commands.perform(table.id, users[0].pk, "leave")
    table = play_on(late_table([users[0], rival]))
    Player(page, table)
    visit("#ending button, [data-opens]")

    page.goto(f"/replays/{table.id}/")
    page.evaluate("delete Navigator.prototype.clipboard")  # As over plain HTTP.
    visit("#replay-share, #replay-practise")

    # Last, since every later page would have its banner.
    by_days = started_table([users[0], rival], first=1, turn_seconds=86400)
    Player(page, make_move(by_days, a_miss(by_days.state, target=0)))
    expect(page.locator("#catch-up-sheet")).to_be_visible()
    page.evaluate("""() => document.getElementById("dock").prepend(Object.assign(
        document.createElement("button"), { id: "again", textContent: "It opens by itself",
        onclick: () => document.getElementById("catch-up-sheet").showModal() }))""")
    visit("#again")

    assert reached >= sheets | {"confirm-sheet"}
    assert "Yes, resign" in saved


def test_a_double_tap_skips_no_result_and_passes_no_turn(new_page, users):
    table = team_table(users, "russian-fish")
    ann = TouchPlayer(new_page(users[0], phone=True), table)
    for group in ("low-clubs", "high-clubs"):
        holders = dict.fromkeys(table.rules.deck.groups[group].cards, 2)
        ann.draft_claim(engine.Claim.of(0, holders), table.rules)
        ann.press(ann.button("Check"))
        point = ann.finger.aim(ann.button("Claim it"))
        at = ann.finger.after_a_look()
        ann.finger.touch(point, at)
        expect(ann.button("Carry on")).to_be_visible()
        ann.finger.touch(point, at + 0.3)
        expect(ann.button("Carry on")).to_be_visible()
        ann.wait_for(loading.load(table.id))
        ann.finger.tap(ann.button("Carry on"), times=3)

    expect(ann.prompt).to_contain_text("You have no cards")
    assert loading.load(table.id).moves == 2

    ann.open_settings()
    ann.press(ann.button("Resign"))
    assert_accessible(ann.page)
    expect(ann.button("Keep playing")).to_be_focused()
    ann.page.keyboard.press("Escape")
    expect(ann.button("Rules and settings")).to_be_focused()
    assert not loading.load(table.id).seats[0].resigned


def test_what_comes_under_a_falling_finger_or_a_held_key_is_not_pressed(new_page, users):
    table = team_table(users, "russian-fish")
    ann, ben = Player(new_page(users[0]), table), TouchPlayer(new_page(users[1], phone=True), table)
    ben.page.evaluate("""() => new MutationObserver(() => (window.cameAt ??= Date.now() / 1000))
        .observe(document.getElementById("choices"), { childList: true })""")

    ann.make(a_miss(table.state, target=1), table.rules)

    point = ben.finger.aim(ben.choice("group-low-hearts"))
    came_at = ben.page.evaluate("cameAt")
    ben.finger.touch(point, came_at + 0.1)
    expect(ben.prompt).to_contain_text("Pick a set")
    ben.finger.touch(point, came_at + 1)
    expect(ben.prompt).to_contain_text("which card")

    for _ in range(4):
        ben.page.keyboard.down("Enter")
    expect(ben.prompt).to_contain_text("Who has")
    assert loading.load(table.id).moves == 1


def test_quick_taps_on_a_control_that_stays_all_count(new_page, users):
    table = play_on(late_table(users[:2]))
    page = new_page(phone=True)
    page.goto(f"/replays/{table.id}/")
    expect(page.locator("#replay-count")).to_have_text(f"0 / {table.moves}")

    Finger(page).tap(page.locator("#replay-on"), times=5)
    page.locator("#replay-on").dblclick()

    expect(page.locator("#replay-count")).to_have_text(f"7 / {table.moves}")


def test_nothing_that_the_person_moves_or_has_had_time_to_see_costs_them_a_tap(new_page):
    page = new_page(phone=True)
    page.add_init_script(WATCH)
    page.goto("/tables/new/")
    finger, send = Finger(page), page.get_by_role("button", name="Open the table")

    def presses(control):
        """Taps 0.1 s after a harmless change, which must not get the blame for any movement."""
        page.evaluate("pressed.length = 0; document.body.dataset.changed = performance.now()")
        point = control.evaluate(WHERE)
        finger.touch(point, page.evaluate(NOW) + 0.1)
        return page.evaluate("pressed")

    def at_rest():
        since = page.evaluate(NOW)
        page.wait_for_function(f"() => {NOW} > {since + LOOK}")

    page.get_by_label("Your name").fill("Zoë")
    for move in (
        lambda: (page.evaluate("scrollBy(0, 40)"), at_rest()),
        lambda: page.evaluate("scrollBy(0, 40)"),
        lambda: resize(page, {"width": 360, "height": 560}),  # The keyboard opens,
        lambda: resize(page, PHONE),  # and closes.
        lambda: resize(page, {"width": 740, "height": 560}),
    ):
        at_rest()
        move()
        assert presses(send) == ["Open the table"], page.viewport_size
    resize(page, PHONE)

    # The menu opens with no change to the document.
    at_rest()
    page.evaluate("scrollTo(0, 0); document.getElementById('site-nav').showPopover()")
    at_rest()
    assert presses(page.locator("#site-nav a").first) == ["Learn"]
    page.keyboard.press("Escape")

    # Two boxes are ticked in quick succession, either side of the line between them.
    boxes = page.locator(".segmented:visible").first.locator("label")
    first, second = (finger.aim(boxes.nth(at)) for at in (0, 1))
    line = boxes.nth(1).bounding_box()["x"]
    at_rest()
    page.evaluate("pressed.length = 0")
    start = finger.after_a_look()
    finger.touch(first | {"x": line - 12}, start)
    finger.touch(second | {"x": line + 12}, start + 0.3)
    assert len(set(page.evaluate("pressed"))) == 2
