"""A game under the pseudo-locale cannot reach every branch, so the scripts are also read."""

import re

from tests.harness.pseudo import ROOT

STRING = r'"(?:\\.|[^"\\\n])*"'
TOKEN = re.compile(
    rf"""//.*|/\*(?s:.*?)\*/
    |\b(?:[np]gettext\(\s*{STRING},|gettext\(|new\ Error\()\s*(?:{STRING}|`[^`]*`)
    |(?P<bare>{STRING}|`[^`]*`|'[^'\n]*')""",
    re.VERBOSE,
)
# It starts as a sentence does, or ends as one.
SENTENCE = re.compile(r".[A-Z][a-z’]* [a-z$]|.*[a-z][.?!…].$")
# It labels Swagger UI, which is all in English.
IN_ENGLISH = {"api-reference.js"}


def bare_sentences(source):
    strings = (token["bare"] for token in TOKEN.finditer(source))
    return [text for text in strings if text and SENTENCE.match(text)]


def test_the_search_tells_bare_sentences_from_messages_and_code():
    source = """warn("It broke."); say(`${name} is back.`); // "A comment."
        el("p", { class: "muted small" }, ngettext("One card.", "More cards.", 2), "Try again");"""
    assert bare_sentences(source) == ['"It broke."', "`${name} is back.`", '"Try again"']


def test_no_script_has_a_sentence_outside_a_message():
    scripts = [path for path in ROOT.glob("*/static/**/*.js") if path.name not in IN_ENGLISH]
    assert scripts
    found = {path.name: bare_sentences(path.read_text()) for path in scripts}
    assert {name: sentences for name, sentences in found.items() if sentences} == {}
