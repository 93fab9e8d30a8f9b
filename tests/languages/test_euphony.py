"""Words that change with the sound after them: Spanish "y" and "o", and French "de" and "que"."""

import re

import pytest
from django.utils import translation

from games.common.wording import translated
from games.engine import VARIANTS
from games.engine.messages import all_of, any_of, pgettext
from tests.languages.test_catalogues import forms, messages

# The scripts are held to these too, in tests/browser/test_lists.py.
AND = {
    "e": ["Inés", "Íñigo", "isabel", "Hilda", "Yves", "_Iker"],
    "y": ["Ben", "Hielo", "Yolanda", "Óscar", "8"],
}
OR = {"u": ["Olga", "Óscar", "Homero", "8", "80", "11"], "o": ["Inés", "Hugo", "110", "18"]}


@pytest.mark.parametrize(("join", "cases"), [(all_of, AND), (any_of, OR)])
def test_a_spanish_list_follows_the_sound_of_its_last_item(join, cases):
    with translation.override("es"):
        for word, names in cases.items():
            for name in names:
                assert (
                    translated(join(["Ana y Iván", "Leo", name]))
                    == f"Ana y Iván, Leo {word} {name}"
                )


def test_it_is_the_sound_of_the_translation_under_any_markup():
    with translation.override("es"):
        assert translated(any_of(["Ana", pgettext("a player's name", "Bear")])) == "Ana u Oso"
        assert translated(all_of(["Ana", '<bdi class="a">Inés</bdi>'])).startswith("Ana e <")
    with translation.override("fr"):
        assert translated(all_of(["Ana", "Inès"])) == "Ana et Inès"


# Placeholders that people fill, and those that bring their own article. A Spanish `the_group` is
# never "el", so it contracts with nothing.
NAME = r"names?|player|other|mover|reporter|moderator|heir|host|winners?|club|site|target"
CARD = r"cards?|wanted|holding"
TRAPS = {
    "es": rf"\b(?:[yo] {{0}}(?:{NAME})|(?:a|de) {{0}}(?:{CARD}))\)",
    "fr": rf"\b(?:(?:de|le|la|\w*que) {{0}}(?:{NAME}|group)|(?:à|de) {{0}}(?:the_group|{CARD}))\)",
}


@pytest.mark.parametrize("domain", ["django", "djangojs"])
@pytest.mark.parametrize("locale", TRAPS)
def test_no_translation_has_a_word_that_a_name_would_change(locale, domain):
    """As in "de Alice" or "a el rey", which must be run together. Word the sentence another way."""
    trap = re.compile(TRAPS[locale].format(r"(?:<[^>]*>)*%\("), re.IGNORECASE)
    said = [text for message in messages(locale, domain) for text in forms(message.string)]
    assert [text for text in said if trap.search(text)] == []


def test_no_french_title_of_a_game_needs_the_de_before_it_elided():
    with translation.override("fr"):
        titles = [translated(variant.title) for variant in VARIANTS.values()]
    assert [title for title in titles if title[0] in "AÀÂEÉÈÊHIÎOÔUY"] == []
