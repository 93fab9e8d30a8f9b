"""Each catalogue translates exactly what the source says. `make messages` brings them up to date.

The source is read by the pseudo-locale's extractor: that needs no gettext tools, and also finds a
sentence that xgettext misses.
"""

import re
from collections import Counter
from functools import cache
from gettext import GNUTranslations

import pytest
from babel.messages import Message
from babel.messages.pofile import read_po
from django.conf import settings
from django.utils.translation import to_locale

from tests.harness import pseudo

FOLDER = pseudo.ROOT / "games/locale"
LOCALES = {to_locale(code) for code, _ in settings.LANGUAGES if code != settings.LANGUAGE_CODE}
LOCALES |= {path.name for path in FOLDER.iterdir() if path.is_dir()}
PLACEHOLDER = re.compile(r"%\(\w+\)[.\d]*[sdfr]|%[sd]|\{\w*\}")
# Translations are not escaped, so a straight quotation mark could end an attribute.
MARKUP = re.compile(r'<[^<>]*>|["<]')

each_catalogue = pytest.mark.parametrize(
    ("locale", "domain"), [(name, domain) for name in sorted(LOCALES) for domain in pseudo.DOMAINS]
)


@cache
def catalogue(locale, domain):
    with (FOLDER / locale / f"LC_MESSAGES/{domain}.po").open("rb") as file:
        return read_po(file, abort_invalid=True)


def messages(locale, domain):
    return [message for message in catalogue(locale, domain) if message.id]


def forms(text):
    return [text] if isinstance(text, str) else list(text)


def has_lone_per_cent(text):
    return "%" in PLACEHOLDER.sub("", text.replace("%%", ""))


def faults(message, plural_forms):
    english, said = forms(message.id), forms(message.string)
    if message.fuzzy:
        yield "fuzzy"
    if not all(said) or len(said) != (plural_forms if message.pluralizable else 1):
        yield "missing"
        return
    names = [set(PLACEHOLDER.findall(text)) for text in english]
    for at, text in enumerate(said):
        # Any form may give the count, though English says "a minute".
        needed = names[-1] if at else names[0] & names[-1]
        if not needed <= set(PLACEHOLDER.findall(text)) <= names[0] | names[-1]:
            yield "placeholders differ"
        if has_lone_per_cent(text) and not has_lone_per_cent(english[-1]):
            yield "a per cent sign must be doubled"
        if Counter(MARKUP.findall(text)) not in [Counter(MARKUP.findall(e)) for e in english]:
            yield "tags or straight quotation marks differ"


@each_catalogue
def test_no_message_is_absent_or_stale(locale, domain):
    # Of two messages that share a singular, gettext keeps the one with a plural.
    def keyed(pairs):
        pairs = sorted(pairs, key=lambda pair: len(forms(pair[1])))
        return set({(context, forms(text)[0]): (context, text) for context, text in pairs}.values())

    source = keyed(pseudo.in_source(domain))
    held = keyed((message.context, message.id) for message in messages(locale, domain))
    assert {"absent": source - held, "stale": held - source} == {"absent": set(), "stale": set()}
    assert not catalogue(locale, domain).obsolete


@each_catalogue
def test_every_message_is_translated_with_the_same_parts(locale, domain):
    plural_forms = catalogue(locale, domain).num_plurals
    found = [
        f"{fault}: {message.id!r}"
        for message in messages(locale, domain)
        for fault in faults(message, plural_forms)
    ]
    assert not found, "\n".join([f"{len(found)} faults", *found[:40]])


@each_catalogue
def test_the_compiled_file_says_the_same(locale, domain):
    with (FOLDER / locale / f"LC_MESSAGES/{domain}.mo").open("rb") as file:
        compiled = GNUTranslations(file)
    written = {}
    for message in messages(locale, domain):
        key = "\x04".join(filter(None, [message.context, forms(message.id)[0]]))
        for at, text in enumerate(filter(None, forms(message.string))):
            written[(key, at) if message.pluralizable else key] = text
    assert {key: text for key, text in compiled._catalog.items() if key} == written
    assert f"nplurals={catalogue(locale, domain).num_plurals};" in compiled.info()["plural-forms"]


@pytest.mark.parametrize(
    ("english", "said", "fault"),
    [
        ("Hi", "", "missing"),
        (("a set", "%(n)s sets"), ("un lot",), "missing"),
        (("a set", "%(n)s sets"), ("%(n)s lot", "%(n)s lots"), None),
        (("a set", "%(n)s sets"), ("un lot", "des lots"), "placeholders differ"),
        ("Hi %(name)s", "Salut %(nom)s", "placeholders differ"),
        ("%(n)s%%", "%(n)s %", "a per cent sign must be doubled"),
        ('<a href="/">Hi</a>', '<a href="/x">Salut</a>', "tags or straight quotation marks differ"),
        ("Hi", '"Salut"', "tags or straight quotation marks differ"),
    ],
)
def test_a_fault_is_found(english, said, fault):
    assert list(faults(Message(english, said), 2)) == ([fault] if fault else [])
    assert "fuzzy" in faults(Message(english, said, flags=["fuzzy"]), 2)
