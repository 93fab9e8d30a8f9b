"""A player's page."""

from typing import Any

from django.contrib.humanize.templatetags.humanize import intcomma
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import path
from django.utils.formats import date_format
from django.utils.functional import lazy
from django.utils.timezone import localtime
from django.utils.translation import gettext as _
from django.utils.translation import pgettext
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
    figures = players.figures_of(player, asked[0] if asked[0] in VARIANTS else None)
    context = {
        "subject": player,
        "is_own": viewer == player,
        "boards": [_board(standing) for standing in standings],
        "shown": shown and _board(shown) | _history(shown),
        "recent": archive.find_games(archive.Filters(player), viewer, size=RECENT_GAMES).games,
        "between_us": viewer and viewer != player and players.record_against(viewer, player),
        "voided": [
            (game, VARIANTS[game.variant].title)
            for game in players.lately_voided(player, viewer)
            if game.variant in VARIANTS
        ],
        "unlisted": player.is_bot and players.has_unlisted_ratings(player),
        "rivals": players.rivals_of(player),
        "partners": players.partners_of(player),
        "company_games": players.has_older_company(player) and players.COMPANY_GAMES,
        "figures": figures,
        "graded": VARIANTS.get(figures.accuracy_variant or ""),
        "memory": _trend(figures, "memory_percent", "{}%"),
        "accuracy": _trend(figures, "accuracy", "{}%"),
        "luck": _trend(figures, "unread_per_hundred", "{:+}"),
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
    samples = [Sample(0, elo.START, _("At the start: %(rating)d") % {"rating": elo.START})]
    for point in players.rating_history(standing.user, standing.variant, standing.pool):
        samples.append(Sample(point.number, point.rating, _lazy_label(point)))
    return {
        "chart": line_chart(samples, least_step=10),
        "last": _("Game %(number)s") % {"number": intcomma(standing.games)},
        "summary": _("The rating after each game, from %(first)d to %(last)d.")
        % {"first": elo.START, "last": standing.rating},
    }


def _label(point: players.Point) -> str:
    when = date_format(localtime(point.played_at), pgettext("date format", "j M Y, H:i"))
    words = {"number": point.number, "when": when, "rating": point.rating}
    return _("Game %(number)s, %(when)s: %(rating)s") % words


_lazy_label = lazy(_label, str)  # Of a long history's points, only the last is shown.


def _trend(figures: players.Figures, measure: str, label: str) -> dict[str, Any] | None:
    known = [period for period in figures.periods if getattr(period, measure) is not None]
    if len(known) < 2:
        return None
    shape = pgettext("date format", "M Y") if figures.unit == "month" else "DATE_FORMAT"
    names = [date_format(period.start, shape) for period in known]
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
