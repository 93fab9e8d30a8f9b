"""Words that change with the sound after them. `listOf`, in js/lib/messages.js, has the same rule.

Only Spanish lists need this. Other sentences are translated so that no such word comes before a
name, which tests/languages/test_euphony.py holds them to.
"""

import re
from collections.abc import Mapping

_CONJUNCTION = re.compile(r"\b([yo])(?= %\((\w+)\)s)")
_BEFORE_THE_WORD = re.compile(r"(?:<[^>]*>|[\W_])*")
# "Ana e Inés", but "agua y hielo"; "Ana u Óscar", and "7 u 8", since that is read "ocho".
_CHANGES = {
    "y": ("e", re.compile(r"[ií]|h[ií](?![aeoáéó])|y[^\W\d_aeiouáéíóú]", re.IGNORECASE)),
    "o": ("u", re.compile(r"h?[oó]|8|11(?!\d)", re.IGNORECASE)),
}


def fitted(sentence: str, values: Mapping[str, object], language: str | None) -> str:
    """A translated sentence, made ready for the values of its placeholders, which may be markup."""

    def conjunction(found: re.Match[str]) -> str:
        other, sound = _CHANGES[found[1]]
        word = _BEFORE_THE_WORD.sub("", str(values[found[2]]), count=1)
        return other if sound.match(word) else found[1]

    return _CONJUNCTION.sub(conjunction, sentence) if language == "es" else sentence
