"""How large things may grow."""

from django.utils.translation import ngettext

from accounts.limits import RateLimit
from games.common.refusals import Refusal

MAX_MEMBERS = 500
MAX_AT_A_NIGHT = 150
MAX_CLUBS_A_PERSON = 30
MAX_NIGHTS_TO_COME = 20
MAX_ROUNDS = 50
MAX_UNCONFIRMED = 20
MAX_GAMES_A_SEASON = 10_000  # By hand. It bounds a recount.

#: Founding a club, planning a night, starting a season, and entering or changing a game.
CHANGES = RateLimit("club-changes", uses=120, seconds=600)


def spend(user_id: int) -> None:
    if wait := CHANGES.spend(str(user_id)):
        detail = ngettext(
            "That is a great many changes. Try again in %(count)s second.",
            "That is a great many changes. Try again in %(count)s seconds.",
            wait,
        )
        raise Refusal("rate_limited", detail % {"count": wait}, 429, retry_after=wait)
