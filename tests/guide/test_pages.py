import re
from collections import Counter

import pytest

from games.engine import STALL_LIMIT, VARIANTS
from games.models import Table
from tests.guide.helpers import structured_questions, words_of

GAME_PAGES = [f"/rules/{name}/" for name in VARIANTS]
SECTIONS = ["at-a-glance", "how-to-play", "example", "strategy", "variants", "history", "questions"]


def test_every_game_has_a_guide_and_the_overview_links_to_it(client, db):
    overview = client.get("/rules/").text
    assert all(f'href="{page}"' in overview for page in GAME_PAGES)
    assert client.get("/rules/snap/").status_code == 404


@pytest.mark.parametrize("page", GAME_PAGES)
def test_a_page_has_every_section_and_marks_the_sites_own_rulings(client, db, page):
    html = client.get(page).text
    assert re.findall(r'<section [^>]*id="([^"]+)"', html) == SECTIONS
    assert str(STALL_LIMIT) in re.search(r'(?s)id="rulings".*?</aside>', html)[0]


@pytest.mark.parametrize("page", [*GAME_PAGES, "/faq/"])
def test_each_question_has_one_anchor_and_structured_data_that_matches_it(client, db, page):
    html = client.get(page).text
    ids, words = Counter(re.findall(r' id="([^"]+)"', html)), words_of(html)
    assert max(ids.values()) == 1
    assert set(re.findall(r'href="#([^"]+)"', html)) <= set(ids)

    questions = structured_questions(html)
    anchors = re.findall(r'class="question" id="([^"]+)"', html)
    assert [q["url"] for q in questions] == [f"http://testserver{page}#{a}" for a in anchors]
    for question in questions:
        assert f"{question['name']} {question['acceptedAnswer']['text']}" in words


def test_the_faq_gathers_every_games_questions(client, db):
    def asked(page):
        found = structured_questions(client.get(page).text)
        return [(question["name"], question["acceptedAnswer"]) for question in found]

    of_games = [question for page in GAME_PAGES for question in asked(page)]
    assert asked("/faq/")[: len(of_games)] == of_games


@pytest.mark.parametrize("name", VARIANTS)
def test_every_card_drawn_is_in_that_games_deck(client, db, name):
    drawn = set(re.findall(r'data-card="([^"]+)"', client.get(f"/rules/{name}/").text))
    assert drawn - {"back"} <= set(VARIANTS[name].deck.cards)
    assert len(drawn) > 6


def variations(client, page):
    """The fields that each of a page's variant buttons sends."""
    section = re.search(r'(?s)id="variants".*?</section>', client.get(page).text)[0]
    fields = r'name="(?!csrf)(\w+)" value="([^"]*)"'
    return [dict(re.findall(fields, form)) for form in section.split("<form")[1:]]


def test_go_fish_offers_its_variants(client, db):
    assert variations(client, "/rules/go-fish/") == [
        {"variant": "go-fish", "ask": "card"},
        {"variant": "go-fish", "book": "2"},
        {"variant": "go-fish", "extra_turn": "false"},
        {"variant": "go-fish", "seats": "5"},
        {"variant": "authors"},
        {"variant": "happy-families"},
    ]


@pytest.mark.parametrize("page", GAME_PAGES)
def test_each_variants_button_starts_that_game(client, db, page):
    buttons = variations(client, page)
    assert buttons
    for fields in buttons:
        response = client.post("/play/", fields)
        table = Table.objects.get(pk=response.url.split("/")[2])
        played = {"variant": table.variant, "seats": table.seat_count, **table.rules.options}
        assert {name: str(played[name]).lower() for name in fields} == fields
        assert table.status == "playing"
