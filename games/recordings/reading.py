"""Reading a game that someone sends, and saying what is wrong with it."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from itertools import islice
from typing import Any

from django.core.exceptions import ValidationError

from accounts.names import clean_nickname
from games.common.refusals import Reason, Refusal
from games.engine import RefusedReplay
from games.engine.files import games_in
from games.engine.messages import gettext as _
from games.recordings.limits import MAX_BYTES, MAX_KILOBYTES, MAX_MOVES
from games.sheets import Contradiction, Unplaced

TOO_LARGE = Reason("too_large", _("A game may take up %(most)s KB.", most=MAX_KILOBYTES), 413)


def one_game_in(content: bytes) -> dict[str, Any]:
    """The JSON in a file or a request, however it was saved."""
    if len(content) > MAX_BYTES:
        raise Refusal(*TOO_LARGE)
    first, *more = islice(games_in(content), 2)
    for entry in (first, *more):
        if entry.error:
            detail = _("That cannot be read as a game. %(cause)s", cause=entry.error.message)
            raise Refusal("bad_json", detail)
    if not isinstance(first.data, dict):
        raise Refusal("bad_json", _("Send a JSON object, in curly brackets."))
    if more:
        raise Refusal("bad_json", _("That holds more than one game. Send one at a time."))
    return first.data


def check_length(data: Mapping[str, Any]) -> None:
    actions = data.get("actions")
    if isinstance(actions, list) and len(actions) > MAX_MOVES:
        raise Refusal("too_large", _("A game may have %(most)s moves.", most=MAX_MOVES), 413)


def filtered(names: Sequence[str], strictly: bool = True) -> list[str]:
    """Each passes the filter for a guest's name, or stays blank.

    A downloaded replay may have names that nobody could type, such as "Robin (2)". Unless
    `strictly`, those are left out, and only a rude one is refused.
    """
    clean = []
    for seat, name in enumerate(names):
        try:
            clean.append(name and clean_nickname(name))
        except ValidationError as error:
            if not strictly and error.code != "rude":
                clean.append("")
                continue
            detail = _("Player %(number)s: %(fault)s", number=seat + 1, fault=error.messages[0])
            raise Refusal("bad_name", detail, about={"seat": seat}) from None
    return clean


@contextmanager
def refusing() -> Iterator[None]:
    """Turns what the rules refuse into a `Refusal` that names the entries."""
    try:
        yield
    except Contradiction as error:
        about = {name: getattr(error, name) for name in ("action", "other", "entries", "at_end")}
        raise Refusal(error.code, error.message, about=about) from None
    except Unplaced as error:
        about = {"action": None, "unplaced": error.cards}
        raise Refusal(error.code, error.message, about=about) from None
    except RefusedReplay as error:
        detail = error.message
        if error.action is not None:
            detail = _("Entry %(entry)s: %(fault)s", entry=error.action + 1, fault=detail)
        raise Refusal(error.code, detail, about={"action": error.action}) from None
