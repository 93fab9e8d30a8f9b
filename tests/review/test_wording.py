import re

import pytest

from games.review import in_parts, in_words
from games.review.wording import SENTENCES, say

SAMPLES = {
    "mover": 0,
    "player": 1,
    "other": 2,
    "move": 7,
    "moves": [3, 5],
    "group": "bun",
    "wanted": "K",
    "holding": "bun-mrs",
    "cards": ["2D", "RJ"],
    "held": 2,
    "chance": 0.4,
    "before": 0.2,
}


@pytest.mark.parametrize("count", [1, 2])
def test_every_sentence_is_whole_and_says_nothing_of_gender(count):
    for code in SENTENCES:
        text = in_words([say(code, count=count, **SAMPLES)])
        assert re.fullmatch(r"[A-Z{\d].*\.", text), code
        assert not re.search(r"%\(|\b(he|she|him|her|his|hers)\b", text, re.IGNORECASE), code


def test_a_page_can_draw_the_cards_and_players_of_a_sentence():
    sentence = say("hint_holder", player=3, cards=["2D", "TD"])
    assert in_parts([sentence]) == [
        {"seat": 3},
        {"text": " has "},
        {"card": "2D", "text": "the 2 of diamonds"},
        {"text": " and "},
        {"card": "TD", "text": "the 10 of diamonds"},
        {"text": "."},
    ]


def test_a_translator_is_given_the_template_and_not_the_finished_sentence():
    sentence = say("asked", player=1, group="K", count=3, move=9)
    assert in_words([sentence], lambda message: message.plural) == SENTENCES["asked"][1]
