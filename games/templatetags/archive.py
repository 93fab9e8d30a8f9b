"""`{% game_list games focus=player %}`: finished games, as the archive finds them."""

from collections import defaultdict
from collections.abc import Iterable
from functools import partial
from typing import Any

from django import template
from django.utils.functional import SimpleLazyObject
from django.utils.timezone import get_current_timezone_name
from django.utils.translation import get_language, gettext_lazy

from accounts.models import User
from games.featured.choosing import best_of_the_day
from games.models import Game, Outcome
from games.replays import archive
from games.replays.replays import players_of, verdict_of
from games.tables.outcome import shapes
from games.tables.outcome.verdicts import outcome_word

register = template.Library()

_TONES: dict[str, str] = {Outcome.WIN: "good", Outcome.TIE: "warn", Outcome.LOSS: "bad"}
_BOTS = {
    "easy": gettext_lazy("easy bot"),
    "medium": gettext_lazy("medium bot"),
    "hard": gettext_lazy("hard bot"),
}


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


@register.simple_tag
def game_of_the_day() -> list[Game]:
    """The one that is featured while nobody is playing, as a list of it or of nothing."""
    best = best_of_the_day()
    return archive.games_of([best]) if best else []


def _facts(game: Game, focus: User | None) -> list[object]:
    """All that a row is made from. Its markup is kept for as long as these stay the same."""
    own = [result.seat for result in game.seats if focus and result.user_id == focus.pk]
    columns = [getattr(game, field.attname) for field in Game._meta.concrete_fields]
    return [columns, players_of(game), archive.ratings_in(game), own]


def _sides(game: Game, notes: list[str]) -> list[dict[str, Any]]:
    """Each team, or each player who is alone, with its score."""
    sides = defaultdict(list)
    seats = zip(game.seats, players_of(game), archive.ratings_in(game), notes, strict=True)
    for result, player, rating, note in seats:
        shown = {
            "note": note,
            "bot": _BOTS.get(player["level"]),
            "rating": rating and round(rating),
        }
        sides[result.side].append(player | shown)
    return [
        {
            "players": players,
            "score": players[0]["score"],
            "won": any(player["outcome"] == Outcome.WIN for player in players),
        }
        for players in sides.values()
    ]


def _outline(leads: list[int]) -> str:
    """An SVG path of the lead in steps, in a box 100 wide that is level at 0 and 10 either way."""
    scale, width = 10 / max(3, *map(abs, leads)), 100 / len(leads)
    steps = (f"V{-lead * scale:.1f}H{width * n:.0f}" for n, lead in enumerate(leads, 1))
    return f"M0 0{''.join(steps)}V0"


def _row(game: Game, focus: User | None) -> dict[str, Any]:
    own = next((r for r in game.seats if focus and r.user_id == focus.pk), None)
    outcome = own.outcome if own else Outcome.TIE if game.tied else ""
    verdict, leads = verdict_of(game), game.leads or []
    return {
        "game": game,
        "rules": game.table.rules,
        "sides": _sides(game, verdict["notes"]),
        "verdict": outcome and outcome_word(outcome),
        "tone": _TONES.get(outcome),
        "why": "" if verdict["by_cards"] else verdict["text"],
        "outline": _outline(leads) if len(leads) > 1 else "",
        "shape": shapes.in_words(game.table.rules, leads) if leads and verdict["by_cards"] else "",
        "seat": own and own.seat,
    }
