"""The manual's links lead somewhere."""

import re
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from django.conf import settings
from markdown_it import MarkdownIt
from markdown_it.token import Token

ROOT = settings.BASE_DIR
PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/*.md"), ROOT / "training/README.md"])


def tokens_of(page: Path) -> list[Token]:
    return MarkdownIt().enable("table").parse(page.read_text(encoding="utf-8"))


def links_in(page: Path) -> Iterator[str]:
    for block in tokens_of(page):
        for token in block.children or []:
            if address := token.attrGet("href") or token.attrGet("src"):
                yield str(address)


def anchors_in(page: Path) -> set[str]:
    """As GitHub makes them from the headings."""
    return {
        re.sub(r"[^\w -]", "", title.content.lower()).replace(" ", "-")
        for token, title in pairwise(tokens_of(page))
        if token.type == "heading_open"
    }


def resolves(link: str, page: Path) -> bool:
    address = urlsplit(link)
    if address.scheme:
        return True
    target = page.parent / address.path if address.path else page
    return target.exists() and (not address.fragment or address.fragment in anchors_in(target))


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_every_link_and_anchor_resolves(page):
    assert [link for link in links_in(page) if not resolves(link, page)] == []


def test_the_readme_leads_to_every_page():
    linked = {ROOT / urlsplit(link).path for link in links_in(ROOT / "README.md")}
    assert set(PAGES) - linked == {ROOT / "README.md"}
