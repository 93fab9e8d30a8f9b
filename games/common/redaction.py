"""Taking cards out of text that is to be logged. Worker processes use this, so no Django."""

import re
import traceback
from collections.abc import Callable
from typing import TypeVar

from games.engine.cards import FAMILY_DECK, NINE_SET_DECK, RANKS, TRADES, card_name

T = TypeVar("T")

BLANK = "***"

_CODE = r"(?:[2-9TJQKA][CDHS]|[RB]J)"
_NAMES = [
    *map(card_name, NINE_SET_DECK.cards + FAMILY_DECK.cards),
    *FAMILY_DECK.cards,
    *(word for group in NINE_SET_DECK.groups.values() for word in (group.id, group.name)),
]
_CARDS = re.compile(
    rf"""\b{_CODE}(?: {_CODE})*\b"""
    rf"""|\b(?:{"|".join(_NAMES)})\b"""
    rf"""|(?<==')(?:[{RANKS}]|{"|".join(TRADES)})(?=')"""  # As in Ask(rank='K').
    rf"""|(?<=KeyError: ')(?:[{RANKS}]|{"|".join(TRADES)})(?=')"""
)
_SQL_BEFORE_AS = re.compile(r"""(?:\b(?:SELECT|CAST|CREATE|WITH)\b.*\S|["`)]) $|\bnear "$""")


def without_cards(text: str) -> str:
    def blank(found: re.Match[str]) -> str:
        line_so_far = text[text.rfind("\n", 0, found.start()) + 1 : found.start()]
        is_sql = found[0] == "AS" and _SQL_BEFORE_AS.search(line_so_far)
        return found[0] if is_sql else BLANK

    return _CARDS.sub(blank, text)


def describe_failure(error: BaseException) -> str:
    message = without_cards("".join(traceback.format_exception_only(error)).strip())
    return f"{message} at\n{''.join(traceback.format_tb(error.__traceback__))}"


class RedactedError(Exception):
    """What was raised, and where, with any card in its text blanked."""


def redacting_errors(function: Callable[..., T], *args: object) -> T:
    """Call a function that sees hidden cards, so that its failure is safe to log."""
    try:
        return function(*args)
    except Exception as error:
        summary = describe_failure(error)
    raise RedactedError(summary)
