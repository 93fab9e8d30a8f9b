"""The pages that a device keeps. No caller's request goes into them, so nothing of theirs can."""

import re
from functools import cache
from hashlib import sha256
from typing import NamedTuple

import orjson
from django.contrib.auth.models import AnonymousUser
from django.http import HttpRequest
from django.urls import resolve, reverse
from django.utils import translation

from games.engine import VARIANTS

# A token would work for nobody, and would make each process's copies differ.
_CSRF_FIELD = re.compile(r'<input type="hidden" name="csrfmiddlewaretoken"[^>]*>')


class Copies(NamedTuple):
    json: bytes  # each page's HTML, by its path
    version: str  # The pages name their files by content, so this follows those too.


class _RequestForCopy(HttpRequest):
    is_for_copy = True

    def __init__(self, path: str) -> None:
        super().__init__()
        self.method, self.path, self.user = "GET", path, AnonymousUser()


@cache
def copies_in(language: str) -> Copies:
    """Rendered once a process, since every device asks for them after a release."""
    paths = [reverse(name) for name in ("offline", "rules", "faq", "recorder")]
    paths += [reverse("variant-rules", args=[name]) for name in VARIANTS]
    with translation.override(language):
        json = orjson.dumps({path: _render(path) for path in paths})
    return Copies(json, sha256(json).hexdigest()[:12])


def _render(path: str) -> str:
    view, args, kwargs = resolve(path)
    return _CSRF_FIELD.sub("", view(_RequestForCopy(path), *args, **kwargs).text)
