"""A finished game's stored result, as JSON. `verdicts` puts it into words."""

from collections.abc import Iterable, Mapping
from typing import Any

from games.engine.messages import gettext as _
from games.models import Ending, Game, Outcome, RatingChange, Result
from games.tables.wire.types import SeatOutcome


def stored(
    game: Game, results: Iterable[Result], changes: Mapping[int, tuple[float, float]] | None = None
) -> dict[str, Any]:
    """`results` is in seat order, and `changes` has each rated user's (before, after)."""
    ratings: dict[int | None, dict[str, int]] = {
        user_id: {"before": round(before), "after": round(after)}
        for user_id, (before, after) in (changes or {}).items()
    }
    players = [{**seat_fields(each), "rating": ratings.get(each.user_id)} for each in results]
    return game_fields(game) | {"players": players}


def game_fields(game: Game) -> dict[str, Any]:
    return {"ending": game.ending, "cause": game.cause or None, "voided": game.voided}


def seat_fields(result: Result) -> SeatOutcome:
    return {
        "score": result.score,
        "outcome": result.outcome,
        "leaver": result.leaver,
        "departure": result.departure or None,
        "left_order": result.left_order,
        "capped": result.capped,
        "took_over": result.took_over,
        "forfeited": result.forfeited,
    }


def winners(result: Mapping[str, Any]) -> list[int]:
    """The seats that won, or share the win. A tie in an abandoned game crowns nobody."""
    crowned = {Outcome.WIN} if result["ending"] == Ending.ABANDONED else {Outcome.WIN, Outcome.TIE}
    return [seat for seat, player in enumerate(result["players"]) if player["outcome"] in crowned]


VOIDED = _("The site’s operator voided this game, and its ratings were taken back.")


def changes_in(game_id: str) -> dict[int, tuple[float, float]]:
    """Each rated player's (before, after), unrounded, by user id."""
    rows = RatingChange.objects.filter(game=game_id).values_list("rating__user", "before", "after")
    return {user_id: (before, after) for user_id, before, after in rows}
