"""Putting the pure code's messages into the reader's language."""

from collections.abc import Mapping
from typing import TypeVar, cast
from urllib.parse import parse_qsl

from django.conf import settings
from django.utils import translation

from games.common.euphony import fitted
from games.engine.messages import Message
from games.models.tables import DAY

T = TypeVar("T")
_WORDLESS = frozenset((str, int, float, bool, type(None)))


def language_asked_for(query_string: str) -> str:
    """The site's nearest to the address's `language`, and otherwise English."""
    try:
        return translation.get_supported_language_variant(
            dict(parse_qsl(query_string))["language"].lower()
        )
    except LookupError:
        return settings.LANGUAGE_CODE


def translated(text: object) -> str:
    """Anything but a message, such as a player's name, is left as it is."""
    if not isinstance(text, Message):
        return str(text)
    if text.plural:
        sentence = translation.ngettext(text.code, text.plural, int(str(text.params["count"])))
    elif text.context:
        sentence = translation.pgettext(text.context, text.code)
    else:
        sentence = translation.gettext(text.code)
    if not text.params:
        return sentence
    values = {name: translated(v) if isinstance(v, str) else v for name, v in text.params.items()}
    return fitted(sentence, values, translation.get_language()) % values


def turn_length(seconds: int) -> str:
    if days := seconds // DAY:
        length = translation.ngettext("%(count)s day a turn", "%(count)s days a turn", days)
    else:
        length = translation.ngettext(
            "%(count)s second a turn", "%(count)s seconds a turn", seconds
        )
    return length % {"count": days or seconds}


def all_translated(data: T) -> T:
    """JSON's kinds of value, with each message in them translated."""
    if translation.get_language() == settings.LANGUAGE_CODE:
        return data
    return cast(T, _all_translated(data))


def _all_translated(data: object) -> object:
    if type(data) in _WORDLESS:
        return data
    if isinstance(data, Mapping):
        return {key: _all_translated(value) for key, value in data.items()}
    if isinstance(data, list | tuple):
        return list(map(_all_translated, data))
    return translated(data) if isinstance(data, Message) else data
