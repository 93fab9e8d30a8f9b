"""A player's page."""

from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import path
from django.utils.dateformat import format as format_date
from django.utils.timezone import localtime
from django.views.decorators.http import require_safe

from accounts.models import User
from games import elo
from games.common.charts import Sample, line_chart
from games.engine import VARIANTS
from games.ratings import players
from games.ratings.board_views import PAGE_SIZE, POOL_TITLES, RATING_RULES
from games.ratings.leaderboards import Standing
from games.replays import archive

RECENT_GAMES = 8
_PERIOD_NAMES = {"day": "j M Y", "week": "j M Y", "month": "M Y"}


@require_safe
def player_page(request: HttpRequest, username: str) -> HttpResponse:
    player = User.objects.named(username).first()
    if player is None or not player.has_page:
        raise Http404
    if player.username != username:
        return redirect("player", player.username)
    viewer = request.user if request.user.is_authenticated else None

    standings = players.standings_of(player)
    asked = (request.GET.get("variant"), request.GET.get("pool"))
    shown = next((s for s in standings if (s.variant, s.pool) == asked), None)
    shown = shown or next(iter(standings), None)
    figures = players.figures_of(player)
    context = {
        "subject": player,
        "is_own": viewer == player,
        "boards": [_board(standing) for standing in standings],
        "shown": shown and _board(shown) | _history(shown),
        "recent": archive.find_games(archive.Filters(player), viewer, size=RECENT_GAMES).games,
        "between_us": viewer and viewer != player and players.record_against(viewer, player),
        "voided": players.lately_voided(player, viewer),
        "rivals": players.rivals_of(player),
        "partners": players.partners_of(player),
        "figures": figures,
        "memory": _trend(figures, "memory_percent", "{}%"),
        "luck": _trend(figures, "luck_per_hundred", "{:+}"),
        "luck_figure": round(figures.luck_per_hundred or 0),
        "rule": RATING_RULES,
    }
    return render(request, "ratings/player.html", context)


def _board(standing: Standing) -> dict[str, Any]:
    return {
        "standing": standing,
        "title": VARIANTS[standing.variant].title,
        "pool": POOL_TITLES[standing.pool],
        "page": standing.position // PAGE_SIZE + 1,
    }


def _history(standing: Standing) -> dict[str, Any]:
    """Drawn game by game, not by date: ten games in one evening would be a single stroke."""
    samples = [Sample(0, elo.START, f"At the start: {elo.START:.0f}")]
    for point in players.rating_history(standing.user, standing.variant, standing.pool):
        when = format_date(localtime(point.played_at), "j M Y, H:i")
        label = f"Game {point.number}, {when}: {point.rating}"
        samples.append(Sample(point.number, point.rating, label))
    return {
        "chart": line_chart(samples, least_step=10),
        "last": f"Game {standing.games:,}",
        "summary": f"The rating after each game, from {elo.START:.0f} to {standing.rating}.",
    }


def _trend(figures: players.Figures, measure: str, label: str) -> dict[str, Any] | None:
    known = [period for period in figures.periods if getattr(period, measure) is not None]
    if len(known) < 2:
        return None
    names = [format_date(period.start, _PERIOD_NAMES[figures.unit]) for period in known]
    values = [round(getattr(period, measure)) for period in known]
    samples = [
        Sample(period.start.toordinal(), value, f"{name}: {label.format(value)}")
        for period, name, value in zip(known, names, values, strict=True)
    ]
    return {
        "chart": line_chart(samples, least_step=5, label=label),
        "first": names[0],
        "last": names[-1],
        "summary": "; ".join(sample.label for sample in samples),
    }


urlpatterns = [path("players/<str:username>/", player_page, name="player")]
