"""What a small screen cuts short, covers or scrolls away is never what the player needs."""

from playwright.sync_api import expect

from games import engine
from games.tables import commands
from games.tables.state import loading
from tests.browser.playing import Player, a_miss, late_table
from tests.browser.test_table_look import MISFITS, hoarding_table
from tests.factories import make_move, make_users, play_on, started_table

# The letters of each name that are in sight, found by measuring them.
IN_SIGHT = """(names) => names.map((name) => {
    const ruler = document.createElement("canvas").getContext("2d");
    const cut = name.querySelector(".short-name");
    const { fontWeight, fontSize, fontFamily } = getComputedStyle(name);
    ruler.font = `${fontWeight} ${fontSize} ${fontFamily}`;
    const room = parseFloat(cut ? getComputedStyle(cut, "::before").width : name.offsetWidth) + 1;
    let start = cut?.dataset.start ?? name.textContent;
    while (ruler.measureText(start).width > room) start = start.slice(0, -1);
    const endShows = cut && cut.scrollWidth <= name.offsetWidth + 1;
    return start + (endShows ? `…${cut.dataset.end}` : "");
})"""
COVERED_SEATS = """() => {
    const notice = document.querySelector(".banner").getBoundingClientRect();
    return [...document.querySelectorAll(".seat__face, .seat__label")].filter((part) => {
        const { left, right, top, bottom } = part.getBoundingClientRect();
        return left < notice.right && notice.left < right
            && top < notice.bottom && notice.top < bottom;
    }).map((part) => part.closest(".seat").dataset.seat);
}"""
# A family's name lies between 82% and 92% of the way down its card.
COVERED_FAMILIES = """(groups) => groups.filter((group) => {
    const { x, y, width, height } = [...group.querySelectorAll(".card")].pop()
        .getBoundingClientRect();
    return !group.contains(document.elementFromPoint(x + width / 2, y + height * 0.92));
}).map((group) => group.dataset.group)"""
OUT_OF_VIEW = """() => {
    const over = document.querySelector("#panel, .transport").getBoundingClientRect();
    const parts = ".seat__face, .seat__label, .team-score, .exchange, .hand__rows";
    return [...document.querySelectorAll(parts)].filter((part) => {
        const { left, right, top, bottom, height } = part.getBoundingClientRect();
        return !height || left < -1 || top < -1 || right > innerWidth + 1 || bottom > innerHeight
            || (left < over.right && over.left < right && top < over.bottom && over.top < bottom);
    }).map((part) => part.className);
}"""


def resize(page, width, height):
    page.set_viewport_size({"width": width, "height": height})
    # The board measures itself, and even with reduced motion a size takes a frame to arrive.
    page.evaluate("""async () => {
        do await new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)));
        while (document.getAnimations().some(({ playState }) => playState === "running"));
    }""")


def test_eight_seats_are_told_apart_uncovered_and_can_leave_their_result(new_page):
    endings = ("_Jones", "_A_Smith", "_Brown", "_B_Smith", "_Green", "_C_Smith", "_White")
    users = make_users("ann", *(f"Wilhelmina{ending}" for ending in endings))
    page = new_page(users[0], phone=True)
    ann = Player(page, started_table(users, "literature", turn_seconds=300))

    def assert_told_apart(selector, count):
        names = page.locator(selector).evaluate_all(IN_SIGHT)
        assert len(set(names)) == count, names

    expect(page.locator(".banner")).to_be_visible()
    for size in ((320, 568), (640, 360), (1366, 650), (360, 640)):
        resize(page, *size)
        assert page.evaluate(COVERED_SEATS) == [], size
        assert page.evaluate(MISFITS) == [], size
    assert_told_apart(".seat__name bdi", 8)
    ann.button("Claim").click()
    ann.sheet.locator('[data-key="group-high-spades"]').click()
    assert_told_apart(".claim-row .segmented >> nth=0 >> bdi", 3)
    expect(
        ann.sheet.get_by_role("radio", name="Wilhelmina_A_Smith", exact=True).first
    ).to_be_visible()

    for user in users:  # Nobody is dealt into two games with people.
        if loading.load(ann.table_id).playing:
            commands.perform(ann.table_id, user.pk, "leave")
    table = play_on(late_table(users, "literature"))
    ann = Player(page, table)
    for size in ((320, 568), (640, 360), (360, 640)):
        resize(page, *size)
        for action in ann.sheet.locator(".dialog__actions > :visible").all():
            expect(action).to_be_in_viewport(ratio=1)

    page.goto(f"/replays/{table.id}/")
    page.locator('#replay-tabs [value="known"]').click()
    expect(page.locator(".known__table thead bdi")).to_have_count(8)
    assert_told_apart(".known__table thead bdi", 8)


def test_no_row_of_a_hand_covers_the_family_names_of_another(new_page):
    ann, ben = make_users("ann", "ben")
    page = new_page(ann, phone=True)
    Player(page, hoarding_table([ann, ben, "easy"], "happy-families", 18))
    groups = page.locator(".hand__group:visible")
    for size in ((320, 568), (360, 640), (740, 360), (390, 664)):
        resize(page, *size)
        groups.last.scroll_into_view_if_needed()
        assert len({group.bounding_box()["y"] for group in groups.all()}) > 1
        assert groups.evaluate_all(COVERED_FAMILIES) == [], size
        assert page.evaluate(COVERED_SEATS) == [], size


def test_eight_cards_are_a_row_and_the_panel_and_a_replay_leave_the_table_in_view(new_page):
    (ann,) = make_users("ann")
    cards = engine.VARIANTS["russian-fish"].deck.cards
    one_of_each_set = engine.Deal(tuple(cards[seat::6] for seat in range(6)), (), 1)
    table = started_table([ann, *["easy"] * 5], "russian-fish", deal=one_of_each_set)
    table = make_move(table, a_miss(table.state, target=0))
    page = new_page(ann, phone=True)
    Player(page, table).wait_for(table)
    groups = page.locator(".hand__group:visible")
    expect(groups).to_have_count(8)
    assert len({group.bounding_box()["y"] for group in groups.all()}) == 1
    assert page.evaluate(MISFITS) == []

    page.locator("#log-button").press("Enter")
    expect(page.locator("#panel [data-tab=log]")).to_be_focused()
    for size in ((640, 360), (844, 390), (768, 1024), (360, 640)):
        resize(page, *size)
        assert page.evaluate(MISFITS) == [], size
        assert page.evaluate(OUT_OF_VIEW) == [], size
    page.keyboard.press("Escape")
    expect(page.locator("#panel")).to_be_hidden()
    expect(page.locator("#log-button")).to_be_focused()

    page.goto(f"/replays/{play_on(table).id}/")
    page.locator("#replay-view").select_option("all")
    page.locator("#replay-scrubber").fill("1")
    expect(page.locator(".exchange__ask")).to_be_visible()
    for size in ((640, 360), (844, 390)):
        resize(page, *size)
        assert page.evaluate(OUT_OF_VIEW) == [], size
