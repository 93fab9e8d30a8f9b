"""A made-up language in which no translated word has a plain letter, so that English shows.

Its catalogues are built from the source, so a sentence that extraction misses stays English too.
"""

import io
import re
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from string import ascii_letters

from babel.messages import Catalog
from babel.messages.extract import DEFAULT_KEYWORDS, extract
from babel.messages.mofile import read_mo, write_mo
from django.conf import settings
from django.utils.translation.template import templatize

LANGUAGE = "xx"
ROOT = Path(__file__).resolve().parents[2]
DOMAINS = ("django", "djangojs")
PACKAGES = ("accounts", "fishsite", "games")
# Libraries whose sentences reach readers. Their Spanish catalogues say which can be translated.
LIBRARIES = (
    "allauth",
    "django.conf",
    "django.contrib.auth",
    "django.contrib.humanize",
    "rest_framework",
)
KEYWORDS = DEFAULT_KEYWORDS | {
    "gettext_lazy": None,
    "gettext_noop": None,
    "ngettext_lazy": (1, 2),
    "pgettext_lazy": ((1, "c"), 2),
}

_LETTERS = str.maketrans(ascii_letters, "áƀçďéƒĝĥíĵķĺɱñóþǫŕšţúṽŵẋýžÁƁÇĎÉƑĜĤÍĴĶĹṀÑÓÞǪŔŠŢÚṼŴẊÝŽ")
_NOT_WORDS = re.compile(r"(%(?:\(\w+\))?[.\d]*[sdfr%]|\{\w*\}|<[^>]*>|&#?\w+;)")


def pseudo(english):
    """The translation of a sentence. Placeholders and markup stay as they are."""
    parts = _NOT_WORDS.split(english)
    parts[::2] = (part.translate(_LETTERS) for part in parts[::2])
    return "".join(parts)


def left_behind(text, names=()):
    """The English words in `text`, apart from `names`. A lone letter is a card's or an initial."""
    for name in sorted((name for name in names if name in text), key=len, reverse=True):
        text = re.sub(rf"(?<![A-Za-z]){re.escape(name)}(?![A-Za-z])", " ", text)
    return re.findall(r"[A-Za-z]{2,}", text)


def build(folder):
    """Write the catalogues into `folder`, and return the settings that offer the language."""
    messages = folder / LANGUAGE / "LC_MESSAGES"
    messages.mkdir(parents=True)
    _write(messages / "django.mo", [*_in_libraries(), *in_source("django")])
    _write(messages / "djangojs.mo", in_source("djangojs"))
    return {"LANGUAGES": [*settings.LANGUAGES, (LANGUAGE, "Pseudo")], "LOCALE_PATHS": [str(folder)]}


@cache
def in_source(domain):
    """The context and the English of each of our own messages."""
    return [*_in_scripts()] if domain == "djangojs" else [*_in_python(), *_in_templates()]


def _write(path, messages):
    catalogue = Catalog(fuzzy=False)
    for context, english in messages:
        if context == "date format":
            continue
        said = pseudo(english) if isinstance(english, str) else tuple(map(pseudo, english))
        message = catalogue.add(english, said, context=context)
        if not isinstance(english, str):  # Babel would keep the string of an earlier singular.
            message.string = said
    with path.open("wb") as file:
        write_mo(file, catalogue)


def _marked(method, source):
    if re.search(r"gettext|\b_\(", source):
        for _, english, _, context in extract(method, io.BytesIO(source.encode()), KEYWORDS):
            yield context, english


def _sources(pattern, folders=PACKAGES):
    return (path.read_text() for folder in folders for path in (ROOT / folder).rglob(pattern))


def _in_python():
    for source in _sources("*.py"):
        yield from _marked("python", source)


def _in_templates():
    # Django blanks out all but the calls. What it leaves between them need not be Python.
    text = r"""u?(?:'(?:\\.|[^'\\])*'|"(?:\\.|[^"\\])*")"""
    call = re.compile(rf"(?:\b[np]*gettext|_)\({text}(?:, ?(?:{text}|count))*\)")
    for source in _sources("*.*", ["templates"]):
        yield from _marked("python", "\n".join(call.findall(templatize(source))))


def _in_scripts():
    # Babel's own reader of JavaScript loses its way in nested template strings.
    text = r"""(?:"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*')"""
    whole = rf"{text}(?:\s*\+\s*{text})*"
    call = re.compile(rf"\b(gettext)\(\s*({whole})|\b([np]gettext)\(\s*({whole},\s*{whole})")
    for source in _sources("*.js"):
        calls = (f"{a or c}({b or d}, 1)" for a, b, c, d in call.findall(source))
        yield from _marked("javascript", ";\n".join(calls))


def _in_libraries():
    for library in LIBRARIES:
        folder = Path(find_spec(library).origin).parent
        with (folder / "locale/es/LC_MESSAGES/django.mo").open("rb") as file:
            for message in read_mo(file):
                context = message.context
                if message.id:
                    yield context.decode() if isinstance(context, bytes) else context, message.id
