from django.template import Context, Template

from games.engine import card_name
from tests.art.test_sprites import EVERY_CARD

SUIT_COLOURS = """() => new Set([..."CDHS"].map((suit) =>
    getComputedStyle(document.querySelector(`.card[data-card$="${suit}"]`)).color)).size"""


def test_script_and_template_draw_the_same_cards_in_two_colours_or_four(page):
    page.goto("/")
    codes = [*EVERY_CARD, None]
    drawn = page.evaluate(
        """async ([codes, rules]) => {
            const { cardElement } = await import("/static/games/js/cards.js");
            const cards = codes.map((code) => cardElement(code, rules));
            document.querySelector("main").replaceChildren(...cards);
            return cards.map((card) => card.outerHTML);
        }""",
        [codes, {"cards": {card: {"name": card_name(card)} for card in EVERY_CARD}}],
    )
    tag = Template("{% load cards %}{% card code %}")
    assert drawn == [tag.render(Context({"code": code})) for code in codes]
    page.wait_for_function(
        "() => [...document.querySelectorAll('.card use')].every((use) => use.getBBox().width > 20)"
    )
    assert page.evaluate(SUIT_COLOURS) == 2

    page.goto("/accounts/preferences/")
    page.get_by_label("Four colours").check()
    page.get_by_role("button", name="Save").click()
    page.goto("/")
    assert page.evaluate(SUIT_COLOURS) == 4
