"""`{% game_list games focus=player %}`: finished games, as the archive finds them."""

from collections import defaultdict
from collections.abc import Iterable
from functools import partial
from typing import Any

from django import template
from django.utils.functional import SimpleLazyObject
from django.utils.timezone import get_current_timezone_name
from django.utils.translation import get_language

from accounts.models import User
from games.models import Game, Outcome
from games.replays.replays import players_of, verdict_of
from games.tables.outcome.verdicts import outcome_word

register = template.Library()

_TONES: dict[str, str] = {Outcome.WIN: "good", Outcome.TIE: "warn", Outcome.LOSS: "bad"}


@register.inclusion_tag("replays/game_list.html")
def game_list(games: Iterable[Game], focus: User | None = None) -> dict[str, Any]:
    """With a `focus`, each row says how the game went for that player."""
    reader = get_language(), get_current_timezone_name()
    return {
        "rows": [
            ((reader, _facts(game, focus)), SimpleLazyObject(partial(_row, game, focus)))
            for game in games
        ]
    }


def _facts(game: Game, focus: User | None) -> list[object]:
    """All that a row is made from. Its markup is kept for as long as these stay the same."""
    own = [result.seat for result in game.seats if focus and result.user_id == focus.pk]
    columns = [getattr(game, field.attname) for field in Game._meta.concrete_fields]
    return [columns, players_of(game), own]


def _sides(game: Game, notes: list[str]) -> list[dict[str, Any]]:
    """Each team, or each player who is alone, with its score."""
    sides = defaultdict(list)
    for result, player in zip(game.seats, players_of(game), strict=True):
        sides[result.side].append(player | {"note": notes[result.seat]})
    return [
        {
            "players": players,
            "score": players[0]["score"],
            "won": any(player["outcome"] == Outcome.WIN for player in players),
        }
        for players in sides.values()
    ]


def _row(game: Game, focus: User | None) -> dict[str, Any]:
    own = next((r for r in game.seats if focus and r.user_id == focus.pk), None)
    outcome = own.outcome if own else Outcome.TIE if game.tied else ""
    verdict = verdict_of(game)
    return {
        "game": game,
        "rules": game.table.rules,
        "sides": _sides(game, verdict["notes"]),
        "verdict": outcome and outcome_word(outcome),
        "tone": _TONES.get(outcome),
        "why": "" if verdict["by_cards"] else verdict["text"],
        "seat": own and own.seat,
    }
