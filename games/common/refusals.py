"""How a service says no."""

from typing import NamedTuple


class Refusal(Exception):
    """Nothing changed. `detail` is a sentence for the user, and `status` its HTTP status."""

    def __init__(self, code: str, detail: str, status: int = 400, *, retry_after: int = 0) -> None:
        super().__init__(code, detail, status)
        self.code, self.detail, self.status, self.retry_after = code, detail, status, retry_after

    def __str__(self) -> str:
        return self.detail


class Reason(NamedTuple):
    """A refusal that has not been raised: `raise Refusal(*reason)`."""

    code: str
    detail: str
    status: int = 400


NO_SUCH_TABLE = Reason("not_found", "There is no such table. Check the link.", 404)
NOT_SEATED = Reason("not_seated", "You are watching this table, not playing at it.", 403)
NOT_STARTED = Reason("not_started", "The game has not started yet.", 409)
GAME_OVER = Reason("game_over", "The game is over.", 409)
RESIGNED = Reason("resigned", "You have left this game, so you can only watch.", 403)
NEWER_RULES = Reason("newer_rules", "This game needs a newer release of the site. Try later.", 503)
UNAVAILABLE = Reason("unavailable", "The site could not save that just now. Try again.", 503)

BAD_CURSOR = Reason("bad_cursor", "That is not a page of this list. Start from the first page.")
