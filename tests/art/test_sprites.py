import gzip
import re
from xml.etree import ElementTree

import pytest
from django.template import Context, Template

from games import art
from games.art.creatures import CREATURES
from games.common.identities import BOT_NAMES
from games.engine import VARIANTS, card_name
from games.engine.cards import RANKS, SUITS, TRADES
from games.models import Face

EVERY_CARD = sorted({card for variant in VARIANTS.values() for card in variant.deck.cards})


def render(source, **context):
    return Template("{% load cards %}" + source).render(Context(context))


def drawing_behind(markup):
    """The part of a sprite that the markup points at."""
    sprite, name = re.search(r'href="[^"]*/(\w+)[^"/]*\.svg#([\w-]+)"', markup).groups()
    symbol = ElementTree.parse(art.DIRECTORY / f"{sprite}.svg").find(f"*[@id='{name}']")
    return b"".join(map(ElementTree.tostring, symbol))


def test_the_sprites_are_current_and_whole():
    sprites = art.sprites()
    assert set(art.DIRECTORY.glob("*/*.svg")) <= set(sprites)
    for path, drawing in sprites.items():
        assert path.read_text(encoding="utf-8") == drawing, "Run `python -m games.art`."
        names = re.findall(r' id="([^"]+)"', drawing)
        assert len(names) == len(set(names))
        assert set(re.findall(r'href="#([^"]+)"', drawing)) <= set(names)


def test_every_card_has_its_name_and_a_picture_of_its_own():
    pictures = set()
    for code in EVERY_CARD:
        markup = render("{% card code %}", code=code)
        assert f'aria-label="{card_name(code)}"' in markup
        pictures.add(drawing_behind(markup))
    assert len(pictures) == 52 + 2 + 44


@pytest.mark.parametrize(("rank", "pips"), [*zip("23456789T", range(2, 11), strict=True)])
def test_a_number_card_shows_that_many_pips_besides_its_two_indices(rank, pips):
    assert drawing_behind(render("{% card code %}", code=rank + "H")).count(b"#suit-H") == pips + 2


def test_a_card_with_no_code_lies_face_down():
    markup = render("{% card %}")
    assert 'aria-label="face-down card"' in markup
    assert b"#fish" in drawing_behind(markup)


def test_every_suit_and_family_has_its_own_emblem():
    keys = [*SUITS, *TRADES]
    assert len({drawing_behind(render("{% emblem key %}", key=key)) for key in keys}) == len(keys)


def test_every_bot_has_a_face_of_its_own():
    faces = {drawing_behind(f'href="/cards.svg#bot-{name}"') for name in BOT_NAMES}
    assert len(faces) == len(BOT_NAMES)


def test_every_face_and_every_rank_has_a_drawing_of_its_own():
    faces = {drawing_behind(f'href="/cards.svg#face-{face}"') for face in Face.values}
    assert len(faces) == len(Face.values)
    assert len({CREATURES[rank] for rank in RANKS}) == 13


def test_the_art_and_the_site_wide_styles_stay_light():
    styles = ("tokens", "base", "forms", "components")
    files = [*art.DIRECTORY.glob("*.*"), *(art.DIRECTORY.parent / f"css/{s}.css" for s in styles)]
    assert sum(len(gzip.compress(file.read_bytes())) for file in files) < 45_000
