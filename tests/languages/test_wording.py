"""What a catalogue alone cannot promise: articles, the cards' own lettering, others' sentences."""

import re

import pytest
from django.utils import translation

from games import art
from games.art.pack import STROKES
from games.common.wording import translated
from games.review import in_words
from games.review.wording import say
from games.templatetags.cards import sprite


@pytest.mark.parametrize(
    ("language", "sentence", "said"),
    [
        ("en-gb", say("hint_finish", group="7"), "A hit lets you finish the 7s."),
        ("es", say("hint_finish", group="7"), "los sietes"),
        ("es", say("hint_finish", group="Q"), "las reinas"),
        ("es", say("hint_finish", group="bun"), "la familia Miga"),
        ("es", say("hint_claim", group="low-spades"), "las picas bajas"),
        ("es", say("hint_ask", player=1, wanted="bun-mrs"), "la señora Miga"),
        ("fr", say("hint_ask", player=1, wanted="K"), "des rois"),
    ],
)
def test_a_name_brings_its_own_article(language, sentence, said):
    with translation.override(language):
        assert said in in_words([sentence], translated)


@pytest.mark.parametrize(
    ("language", "king", "baker"),
    [("en-gb", "K", "Bun"), ("es", "K", "Miga"), ("fr", "R", "Brioche")],
)
def test_the_cards_are_printed_in_the_readers_language(language, king, baker):
    with translation.override(language):
        cards, families = (
            (art.DIRECTORY / sprite(name).partition("/art/")[2]).read_text("utf-8")
            for name in ("cards", "families")
        )
    assert re.search(r'id="rank-K"><path d="([^"]+)"', cards)[1] == STROKES[king]
    assert f">{baker}</text>" in families


@pytest.mark.django_db
def test_a_librarys_form_errors_are_in_our_words(client):
    form = {"username": "ann", "password1": "one fish", "password2": "two fish", "email": "ann"}
    page = client.post("/accounts/signup/", form, HTTP_ACCEPT_LANGUAGE="es").text
    assert "Escribe una dirección de correo válida." in page
    assert "Las dos contraseñas deben ser iguales." in page
