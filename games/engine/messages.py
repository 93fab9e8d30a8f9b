"""Sentences made without Django: a code and its parameters, which read as English meanwhile.

The functions have gettext's names so that `makemessages` finds what they are given, and
`games.common.wording.translated` says the result in the reader's language.
"""

from collections.abc import Iterable, Mapping
from functools import reduce


class Message(str):
    """A parameter may be a message too."""

    code: str  # the English, with its `%(name)s` placeholders
    params: Mapping[str, object]
    plural = ""  # the code for when `params["count"]` is not one
    context = ""


def gettext(code: str, /, **params: object) -> Message:
    return _message(code, code, params)


def pgettext(context: str, code: str, /, **params: object) -> Message:
    message = _message(code, code, params)
    message.context = context
    return message


def ngettext(code: str, plural: str, count: int, /, **params: object) -> Message:
    message = _message(code if count == 1 else plural, code, {"count": count, **params})
    message.plural = plural
    return message


def all_of(items: Iterable[object]) -> str:
    """Such as "Ann, Ben and Cleo"."""
    *others, last = map(_text, items)
    return gettext("%(others)s and %(last)s", others=_commas(others), last=last) if others else last


def any_of(items: Iterable[object]) -> str:
    """Such as "7, 6 or 5"."""
    *others, last = map(_text, items)
    return gettext("%(others)s or %(last)s", others=_commas(others), last=last) if others else last


def _commas(items: list[str]) -> str:
    return reduce(lambda one, other: gettext("%(one)s, %(other)s", one=one, other=other), items)


def _text(item: object) -> str:
    return item if isinstance(item, str) else str(item)


def _message(english: str, code: str, params: Mapping[str, object]) -> Message:
    message = Message(english % params if params else english)
    message.code, message.params = code, params
    return message
