"""The words of the rules and FAQ pages, one module a game. Numbers in them come from the code."""

from collections.abc import Mapping

from games.guide import (
    authors,
    canadian_fish,
    go_fish,
    happy_families,
    literature,
    russian_fish,
)
from games.guide.parts import Guide

_MODULES = (go_fish, authors, happy_families, russian_fish, literature, canadian_fish)

GUIDES: Mapping[str, Guide] = {module.GUIDE.variant.name: module.GUIDE for module in _MODULES}
