"""How a service says no."""

from collections.abc import Mapping
from typing import NamedTuple

from games.common.wording import translated
from games.engine.messages import gettext as _


class Refusal(Exception):
    """Nothing changed. `detail` is a sentence for the user, and `status` its HTTP status.

    A message from `games.engine.messages` is put into the active language when `detail` is read.
    """

    def __init__(
        self,
        code: str,
        detail: str,
        status: int = 400,
        *,
        retry_after: int = 0,
        about: Mapping[str, object] | None = None,
    ) -> None:
        super().__init__(code, detail, status)
        self.code, self.message, self.status, self.retry_after = code, detail, status, retry_after
        self.about = about or {}  # more fields for the API's answer

    @property
    def detail(self) -> str:
        return translated(self.message)

    def __str__(self) -> str:
        return self.detail


class Reason(NamedTuple):
    """A refusal that has not been raised: `raise Refusal(*reason)`."""

    code: str
    detail: str
    status: int = 400


NO_SUCH_TABLE = Reason("not_found", _("There is no such table. Check the link."), 404)
NOT_SEATED = Reason("not_seated", _("You are watching this table, not playing at it."), 403)
NOT_STARTED = Reason("not_started", _("The game has not started yet."), 409)
GAME_OVER = Reason("game_over", _("The game is over."), 409)
RESIGNED = Reason("resigned", _("You have left this game, so you can only watch."), 403)
NEWER_RULES = Reason(
    "newer_rules", _("This game needs a newer release of the site. Try later."), 503
)
UNAVAILABLE = Reason("unavailable", _("The site could not save that just now. Try again."), 503)
OVERLOADED = Reason("unavailable", _("The site is busy just now. Try again."), 503)

CHANGED = Reason(
    "changed",
    _("That has changed since you opened the page, so nothing was done. Look again."),
    409,
)
BAD_CURSOR = Reason("bad_cursor", _("That is not a page of this list. Start from the first page."))
