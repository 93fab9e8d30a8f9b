"""`{% game_list games focus=player %}`: finished games, as the archive finds them."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Any

from django import template

from accounts.models import User
from games.models import Ending, Game, Outcome, Result
from games.services.replays import players_of

register = template.Library()

_FOR_ONE_PLAYER: dict[str, tuple[str, str]] = {
    Outcome.WIN: ("Won", "good"),
    Outcome.TIE: ("Tied", "warn"),
    Outcome.LOSS: ("Lost", "bad"),
}


@register.inclusion_tag("games/game_list.html")
def game_list(games: Iterable[Game], focus: User | None = None) -> dict[str, Any]:
    """With a `focus`, each row says how the game went for that player."""
    return {"rows": [_row(game, focus) for game in games]}


def sides_of(game: Game) -> list[dict[str, Any]]:
    """Each team, or each player who is alone, with its score."""
    sides = defaultdict(list)
    for result, player in zip(game.results.all(), players_of(game), strict=True):
        sides[result.side].append(player)
    return [
        {
            "players": players,
            "score": players[0]["score"],
            "won": any(player["outcome"] == Outcome.WIN for player in players),
        }
        for players in sides.values()
    ]


def _row(game: Game, focus: User | None) -> dict[str, Any]:
    own = next((r for r in game.results.all() if focus and r.user_id == focus.pk), None)
    rules = game.table.rules
    verdict, tone = _verdict(game, own)
    return {
        "game": game,
        "rules": rules,
        "sides": sides_of(game),
        "verdict": verdict,
        "tone": tone,
        "seat": own and own.seat,
    }


def _verdict(game: Game, own: Result | None) -> tuple[str, str]:
    if game.ending == Ending.ABANDONED:
        return "Abandoned", ""
    if own:
        return _FOR_ONE_PLAYER[own.outcome]
    return ("Tie", "warn") if game.tied else ("", "")
