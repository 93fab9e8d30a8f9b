"""English, Spanish and French at one table. Words come from the catalogues, so a correction to
a translation breaks nothing here."""

from django.utils import translation
from django.utils.translation.trans_real import DjangoTranslation
from playwright.sync_api import expect

from games import engine
from games.common.wording import translated
from tests.browser.playing import Player, a_miss, play, settled, table_at
from tests.factories import make_users
from tests.harness.browser import assert_accessible, assert_no_sideways_scroll

LOCALES = ["fr-FR", "es-MX", "fr-CA"]  # The first player goes on to choose English.
# The page offers only legal asks, so one is spoilt on its way out for the server to refuse.
ASK_YOURSELF_ONCE = """(seat) => {
  const { send } = WebSocket.prototype;
  WebSocket.prototype.send = function (text) {
    const message = JSON.parse(text);
    if (message.type === "action") {
      message.action.target = seat;
      WebSocket.prototype.send = send;
    }
    send.call(this, JSON.stringify(message));
  };
}"""


class Speaker(Player):
    def __init__(self, page, table, language):
        super().__init__(page, table)
        self.language = language

    def words(self, english, domain="djangojs", **values):
        catalogue = DjangoTranslation(self.language, domain)
        sentence = catalogue.gettext(english)
        if sentence == english:  # It may be a plural's singular.
            sentence = catalogue.ngettext(english, english, 1)
        assert (sentence == english) == (self.language == "en-gb")
        with translation.override(self.language):
            return sentence % {name: translated(value) for name, value in values.items()}

    def sees(self, locator, english, domain="djangojs", **values):
        expect(locator).to_contain_text(self.words(english, domain, **values))

    def switch_to(self, language):
        self.page.click("[data-opens=settings-sheet]")
        with self.page.expect_navigation():
            self.sheet.locator(f"button[name=language][value={language}]").click()
        self.wait_until_live()
        self.language = language


def all_hold_two_ranks(state, _moves_left):
    return all(len({card[0] for card in hand}) > 1 for hand in state.hands)


def a_hit(state, _random):
    asks = engine.legal_asks(engine.view_of(state, state.turn))
    hits = (ask for ask in asks if any(card[0] == ask.rank for card in state.hands[ask.target]))
    return next(hits, asks[0])


def see_the_miss(players, names, ask, rules):
    values = {
        "name": names[ask.seat],
        "other": names[ask.target],
        "ranks": rules.deck.groups[ask.rank].name,
        "answer": rules.variant.miss_phrase,
    }
    sentences = {
        ask.seat: "You asked %(other)s for %(ranks)s: “%(answer)s”",
        ask.target: "%(name)s asked you for %(ranks)s: “%(answer)s”",
    }
    for seat, player in players.items():
        english = sentences.get(seat, "%(name)s asked %(other)s for %(ranks)s: “%(answer)s”")
        player.sees(player.log.first, english, **values)


def test_one_switches_and_each_plays_in_their_own_language(new_page):
    names = ["ann", "beto", "cleo"]
    users = make_users(*names)
    table = table_at(users, "go-fish", all_hold_two_ranks, seed=25, turn_seconds=300)
    players = {
        seat: Speaker(new_page(users[seat], phone=True, locale=locale), table, locale[:2])
        for seat, locale in enumerate(LOCALES)
    }

    ann, deal = players[0], "The cards are dealt. You go first."
    ann.sees(ann.log.last, deal)
    hand = ann.hand()
    ann.switch_to("en-gb")
    ann.sees(ann.log.last, deal)
    assert ann.hand() == hand

    waiting = set(players)
    while waiting:
        turn, ask = table.state.turn, a_miss(table.state)
        waiting.discard(turn)
        mover = players[turn]
        for player in players.values():
            if player is mover:
                player.sees(player.prompt, "Your turn! Pick from your cards.")
            else:
                player.sees(player.prompt, "%(name)s’s turn", name=names[turn])
        mover.page.evaluate(ASK_YOURSELF_ONCE, turn)
        mover.make(ask, table.rules)
        refusal = "Ask one of the other players at the table."
        mover.sees(mover.page.locator("#warnings"), refusal, "django")
        mover.press(mover.choice(f"seat-{ask.target}"))
        table = settled(table.id, players, after=table.moves)
        see_the_miss(players, names, ask, table.rules)

    for player in (players[1], players[2]):
        assert_accessible(player.page)
        assert_no_sideways_scroll(player.page)

    table = play(players, moves=3, choose=a_hit)
    assert (table.playing, tuple(table.state.scores)) == (False, (4, 2, 7))
    for seat, player in players.items():
        title = player.sheet.locator("#result-title")
        if seat == 2:
            player.sees(title, "You won!", "django")
        else:
            player.sees(title, "%(names)s won", "django", names="cleo")
        player.sees(player.log.first, "The game is over.")
        assert_no_sideways_scroll(player.page)

    # The choice is the account's, so it holds on another French device too.
    for page in (ann.page, new_page(users[0], locale=LOCALES[0])):
        page.goto("/rules/")
        ann.sees(page.get_by_role("heading", level=1), "The rules", "django")
