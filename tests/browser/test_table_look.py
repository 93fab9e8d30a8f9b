"""How a table fits the screen, moves, sounds, and how much it weighs."""

import pytest
from django.conf import settings
from playwright.sync_api import expect

from accounts.models import User
from games import engine
from games.tables import commands
from tests.browser.playing import Player, a_miss, play, table_at
from tests.factories import any_move, make_users, started_table
from tests.harness.browser import assert_accessible, resize
from tests.harness.clients import Http
from tests.harness.waiting import wait_until

SCREENS = ((360, 640), (740, 360), (768, 1024), (1024, 768), (1366, 650))
LARGEST_PHONE_CARD = 62
MISFITS = """() => {
    const page = document.documentElement;
    const misfits = [];
    if (page.scrollWidth > innerWidth || page.scrollHeight > innerHeight) {
        misfits.push(`the page is ${page.scrollWidth} by ${page.scrollHeight}`);
    }
    for (const button of document.querySelectorAll("#live button")) {
        const { width, height, left, right } = button.getBoundingClientRect();
        if (width && (width < 43.5 || height < 43.5 || left < 0 || right > innerWidth)) {
            misfits.push(button.ariaLabel ?? button.textContent);
        }
    }
    const parts = [...document.querySelectorAll(
        ".seat__face, .seat__label, .seat__books, .pond, .exchange, .team-score, .hand__rows, #dock"
    )].filter((part) => part.offsetHeight);
    parts.forEach((part, at) => parts.slice(at + 1).forEach((other) => {
        const [a, b] = [part, other].map((each) => each.getBoundingClientRect());
        const across = Math.min(a.right, b.right) - Math.max(a.left, b.left);
        const down = Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top);
        if (across > 1 && down > 1) misfits.push(`${part.className} meets ${other.className}`);
    }));
    const strip = innerHeight - document.querySelector("#dock").getBoundingClientRect().bottom;
    if (strip > 1) misfits.push(`${strip} px are empty under the dock`);
    return misfits;
}"""
WATCH = """
window.seen = [];
new MutationObserver((changes) => {
  for (const { target, addedNodes } of changes) {
    if (!target.matches?.(".board__motion")) continue;
    for (const node of addedNodes) seen.push(node.dataset.card ?? node.textContent);
  }
}).observe(document, { childList: true, subtree: true });
window.tones = 0;
const start = OscillatorNode.prototype.start;
OscillatorNode.prototype.start = function (...when) { tones += 1; start.apply(this, when); };
"""


def hoarding_table(seats, variant, cards):
    """Seat 0 has asked its way to so many cards, spread over as many groups as can be."""

    def widening_hit(state, random):
        def held(ask):
            group = state.rules.deck.group_of[ask.card]
            return sum(state.rules.deck.group_of[card] == group for card in state.hands[0])

        asks = engine.legal_asks(engine.view_of(state, 0))
        hits = [ask for ask in asks if ask.card in state.hands[ask.target]]
        return min(hits, key=held) if hits else any_move(state, random)

    def full(state, _):
        return len(state.hands[0]) == cards and engine.legal_asks(engine.view_of(state, 0))

    return table_at(seats, variant, full, choose=widening_hit, turn_seconds=300)


def test_the_fullest_tables_fill_every_screen_with_no_scrolling_or_overlap(new_page):
    ann, ben = make_users("ann", "Wilhelmina_Montgomery-Williams")
    page = new_page(ann)
    for variant, seats, cards in (
        ("literature", 8, 21),
        ("russian-fish", 6, 22),
        ("authors", 6, 12),
        ("happy-families", 3, 24),
    ):
        table = hoarding_table([ann, ben, *["easy"] * (seats - 2)], variant, cards)
        player = Player(page, table)
        ask = engine.legal_asks(engine.view_of(table.state, 0))[0]
        player.choose_wanted(ask.wanted, table.rules)
        for step in ("player", "card", "group"):
            for width, height in SCREENS if step == "card" else SCREENS[:1]:
                resize(page, {"width": width, "height": height})
                assert page.evaluate(MISFITS) == [], (variant, cards, step, width)
                if min(width, height) > 600:
                    card = page.locator(".hand .card").first.bounding_box()
                    assert card["width"] > LARGEST_PHONE_CARD, (variant, width)
            page.keyboard.press("Escape")
        for person in (ann, ben):  # Nobody is dealt into two games with people.
            commands.perform(table.id, person.pk, "leave")


def test_events_are_acted_out_in_order_and_a_secret_draw_stays_face_down(new_page):
    ann, ben = make_users("ann", "ben")
    table = started_table([ann, ben], turn_seconds=300, pace="fast")
    still, page = new_page(ann), new_page(ben, reduced_motion="no-preference")
    for each in (still, page):
        each.add_init_script(WATCH)
    asker, watcher = Player(still, table), Player(page, table)
    expect(watcher.prompt).to_contain_text("ann")
    expect(page.locator(".board__motion .card")).to_have_count(0)
    assert set(page.evaluate("seen.splice(0)")) == {"back"}
    ask = a_miss(table.state)

    asker.make(ask, table.rules)

    expect(watcher.prompt).to_contain_text("Your turn")
    ranks = table.rules.deck.groups[ask.rank].name
    assert page.evaluate("seen") == ["back"]
    expect(page.locator(".exchange__ask")).to_contain_text(f"ann asked you for {ranks}Go Fish!")
    expect(watcher.log.first).to_contain_text("ann drew a card.")
    expect(asker.log.first).to_contain_text(f"You drew {engine.the_card(table.state.pond[0])}")
    assert still.evaluate("seen") == []


def test_sound_can_be_muted_and_the_choice_is_kept(new_page):
    (ann,) = make_users("ann")
    page = new_page(ann, phone=True)
    page.add_init_script(WATCH)
    player = Player(page, started_table([ann, "easy"], pace="instant"), sound=True)
    while not page.evaluate("tones"):
        table = play({0: player}, moves=1)
        assert table.playing
        player.wait_for(table)

    with page.expect_response("**/preferences/"):
        player.button("Sound").click()
    page.reload()
    expect(player.button("Sound")).to_have_attribute("aria-pressed", "false")
    player.wait_for(play({0: player}, moves=1))
    assert page.evaluate("tones") == 0

    player.button("Moves").click()
    expect(player.log.first).to_be_visible()
    assert_accessible(page)


def test_a_name_is_only_ever_text(new_page):
    ann, ben = make_users("ann", "ben")
    markup = "</script><img src=x>"
    User.objects.filter(pk=ben.pk).update(is_guest=True, nickname=markup)
    table = started_table([ann, ben], turn_seconds=300)
    player = Player(new_page(ann), table)

    player.make(a_miss(table.state), table.rules)

    expect(player.log.first).to_contain_text(f"You asked {markup} for")
    expect(player.seat(1)).to_contain_text(markup)
    expect(player.page.locator('img[src="x"]')).to_have_count(0)


HEADERS = 300  # What a browser counts for them in `transferSize`.
SPRITES = r"""performance.getEntriesByType("resource")
    .map(({ name }) => name.match(/(\w+)\.\w+\.svg/)?.[1] ?? "")"""


class TestAsServed:
    @pytest.fixture
    def server(self, make_server):
        return make_server({"FISH_COLLECT_STATIC": "true"}).start()

    def test_a_table_loads_in_under_150_kb_or_170_with_gzip(self, new_page, server):
        (ann,) = make_users("ann")
        heaviest = [("happy-families", language) for language, _ in settings.LANGUAGES]
        for variant, language in [("russian-fish", "en-gb"), *heaviest]:
            page = new_page(ann, phone=True, locale=language, service_workers="block")
            page.goto(f"/tables/{started_table([ann, *['easy'] * 5], variant).id}/")
            expect(page.locator("html")).to_have_attribute("lang", language)
            expect(page.locator("#connection")).to_have_attribute("data-state", "live")
            # The sprites come last. Playwright's "networkidle" is never reached here.
            sprites = {"cards", "families"} if variant == "happy-families" else {"cards"}
            wait_until(lambda page=page, sprites=sprites: sprites <= set(page.evaluate(SPRITES)))
            sizes = page.evaluate("""Object.fromEntries(performance.getEntries()
                .filter((entry) => entry.transferSize).map((e) => [e.name, e.transferSize]))""")
            print(f"{variant}, {language}: {sum(sizes.values())} bytes in {len(sizes)} requests")
            assert any("/board/board." in name for name in sizes)
            assert sum(sizes.values()) < 150_000

            # Plain HTTP, as on a home network, has no Brotli.
            http = Http(server, ann)
            http.headers.update({"Accept-Encoding": "gzip", "Accept-Language": language})
            answers = (http.get(name.removeprefix(server.url), stream=True) for name in sizes)
            gzipped = sum(len(answer.raw.read()) + HEADERS for answer in answers)
            print(f"With gzip: {gzipped} bytes")
            assert sum(sizes.values()) < gzipped < 170_000
