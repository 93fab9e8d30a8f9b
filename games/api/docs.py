"""The API's manual: the schema to browse, and two pages of docs/ as they stand."""

from functools import cache
from itertools import pairwise
from typing import NamedTuple

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.safestring import SafeString, mark_safe
from django.utils.text import slugify
from django.views.decorators.http import require_safe
from markdown_it import MarkdownIt
from markdown_it.token import Token

#: The files of docs/ that are served, and their URL names. The wheel carries these too.
SERVED = {"api.md": "api-guide", "socket.md": "api-socket"}


class Page(NamedTuple):
    title: str
    html: SafeString


@require_safe
def reference(request: HttpRequest) -> HttpResponse:
    return render(request, "api/reference.html")


@require_safe
def manual(request: HttpRequest, filename: str) -> HttpResponse:
    return render(request, "api/manual.html", {"page": _rendered(filename)})


@cache
def _rendered(filename: str) -> Page:
    markdown = MarkdownIt("commonmark", {"html": False}).enable("table")
    source = (settings.BASE_DIR / "docs" / filename).read_text(encoding="utf-8")
    _, title, _, *tokens = markdown.parse(source)
    for token, following in pairwise(tokens):
        if token.type == "heading_open":
            token.attrSet("id", slugify(following.content))
        elif token.type == "table_open":
            token.attrSet("tabindex", 0)  # It may scroll sideways, and a keyboard must reach it.
        _point_links_at_site(token.children or [])
    html = markdown.renderer.render(tokens, markdown.options, {})
    return Page(title.content, mark_safe(html.replace("<pre>", '<pre tabindex="0">')))


def _point_links_at_site(inline: list[Token]) -> None:
    """A link to a page of docs/ that the site does not serve becomes plain text."""
    for token in inline:
        if token.type == "link_open":
            filename, mark, anchor = str(token.attrs["href"]).partition("#")
            if filename in SERVED:
                token.attrs["href"] = reverse(SERVED[filename]) + mark + anchor
            elif filename.endswith(".md"):
                del token.attrs["href"]
